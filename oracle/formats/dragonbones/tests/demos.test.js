// The logic of the makers' Pixi demos, on their own assets.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, corpus, root } from '../../../cli/tests/harness.js';

const skip = !corpus('dragonbones/official') && 'there is no corpus';

test('each demo passes against the live reference', { skip }, () => {
  const run = check([join(root, 'examples/demos')]);
  assert.equal(run.status, 0, run.output);
  const passed = run.scenarios
    .filter(({ status }) => status === 'pass')
    .map(({ name }) => name.split('-')[0]);
  assert.equal(new Set(passed).size, 14);
});
