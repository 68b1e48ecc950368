// scripts/skips, through which the test command and CI count what they could not check.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch, write } from './harness.js';

const script = join(root, 'scripts/skips');
const env = { ...process.env, RIGPROOF_SKIPS: undefined, NODE_TEST_CONTEXT: undefined };
const counting = (...command) => spawnSync(script, ['count', ...command], { encoding: 'utf8', env });
const lastLines = ({ stdout }, count) => stdout.trimEnd().split('\n').slice(-count);

function runTests(source) {
  const file = write(join(scratch(), 'a.mjs'), `import { test } from 'node:test';\n${source}`);
  return counting(script, 'test', 'suite', 'node', '--test-reporter=spec', file);
}

test("a test that Node skips is named, counted, and has ctest's status for a skip", () => {
  const run = runTests(`test('runs', () => {}); test('plays (live)', { skip: 'no player' }, () => {});`);
  assert.equal(run.status, 77);
  assert.deepEqual(lastLines(run, 2), ['skipped: suite: plays (live) (no player)', 'Skipped checks: 1']);
});

test('a skip hides no failure, and a pass is no skip', () => {
  assert.equal(runTests(`test('a', { skip: true }, () => {}); test('b', () => { throw 1; });`).status, 1);
  assert.equal(runTests('process.exit(77);').status, 1);
  const run = runTests(`test('runs', () => {});`);
  assert.deepEqual([run.status, lastLines(run, 1)], [0, ['Skipped checks: 0']]);
});

test('an outer count has the skips of inner ones, each once', () => {
  const inner = `"$0" count "$0" test engine echo 'SKIPPED: hooks (no QuickJS)'`;
  const run = counting('sh', '-c', `${inner}; ${inner}; "$0" note 'lint: workflows'`, script);
  assert.deepEqual(lastLines(run, 3), [
    'skipped: engine: hooks (no QuickJS)',
    'skipped: lint: workflows',
    'Skipped checks: 2',
  ]);
});

test('the gate ends with what its stages skipped, such as a corpus that is absent', () => {
  const checkout = join(scratch(), 'checkout');
  for (const file of ['scripts/skips', 'ci/gate', 'ci/corpus'])
    cpSync(join(root, file), join(checkout, file));
  for (const stage of [
    'scripts/test',
    'scripts/check',
    'ci/lint',
    'ci/package',
    'ci/platforms',
    'ci/sanitize',
  ]) {
    chmodSync(write(join(checkout, stage), '#!/bin/sh\n'), 0o755);
  }
  const run = spawnSync(join(checkout, 'ci/gate'), { encoding: 'utf8', env });
  assert.equal(run.status, 0, run.stderr);
  assert.deepEqual(lastLines(run, 2), [
    'skipped: ci/corpus: all of it (there is no corpus at ../shared/corpus)',
    'Skipped checks: 1',
  ]);
});
