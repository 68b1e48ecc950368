// Where a rig is ill-conditioned, only the same rounding keeps two runtimes together.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fixture } from '../../../cli/tests/harness.js';

test('bones, constraints, skinning and deforms have the very bits of the recordings', () => {
  const names = [
    ...['hero', 'ik', 'ik-creep', 'path', 'flip', 'skew', 'scale', 'easing', 'all-in-one', 'inherit-scale'],
    ...['skinning', 'deform', 'nested', 'found-flat-box', 'found-nan-host', 'found-scale-rounding'],
    ...['game-bones', 'game-cache', 'game-playing'],
  ];
  const folders = names.map((name) => fixture(`dragonbones/${name}`));
  const run = check([...folders, '--traces', fixture('dragonbones'), '--tolerance', 'exact']);
  assert.equal(run.status, 0, run.output);
  assert.equal(run.report.summary.assets, names.length);
});
