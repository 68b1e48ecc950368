import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { readJson, rigproof, scratch } from '../../../cli/tests/harness.js';
import { relayPort } from './documents.js';

function explore(...args) {
  const out = join(scratch(), 'out');
  return {
    ...rigproof(['explore', '--format', 'openbone', '--seed', '1', '--count', '20', '--out', out, ...args]),
    out,
  };
}

test('a port is compared with our runtime, and the report says so', () => {
  const run = explore('--port', relayPort(''));
  assert.equal(run.status, 0, run.output);
  assert.match(run.output, /our native runtime is the yardstick/);
  assert.equal(explore().status, 2);
});

test("a port's mistake is found, named and shrunk", () => {
  const run = explore('--port', relayPort('hard-ik'));
  assert.equal(run.status, 1, run.output);
  assert.match(run.output, /Cause 1\. Bones are wrong: ik-(softness|two-bones)/);
  const { skeleton } = readJson(join(run.out, 'shrunk/cause-1/rig.obone'));
  assert.ok(skeleton.bones.length <= 4);
  assert.ok(skeleton.ik[0].softness > 0);
});
