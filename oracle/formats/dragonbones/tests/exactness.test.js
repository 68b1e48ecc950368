// Where a rig is ill-conditioned, only the same rounding keeps two runtimes together.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fixture } from '../../../cli/tests/harness.js';

test('every fixture has the very bits of its recording', () => {
  const folder = fixture('dragonbones');
  const run = check([folder, '--traces', folder, '--tolerance', 'exact']);
  assert.equal(run.status, 0, run.output);
  assert.ok(run.report.summary.assets > 100);
});
