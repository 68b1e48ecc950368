// Files as the first release wrote them, for the asset in released-recordings/ and the fault `noise`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, faultyPort, readJson, rigproof, root, scratch, write } from './harness.js';

const assets = join(root, 'oracle/cli/tests/released-recordings');
const released = (name) => join(root, 'oracle/cli/tests/released-files', name);
const run = (fault, ...flags) => check([assets, '--traces', assets, ...faultyPort(fault), ...flags]);

test('a list of known failures excuses any failure, until an update gives it bounds', () => {
  const list = write(join(scratch(), 'known.txt'), readFileSync(released('known.txt')));
  assert.equal(run('y-up', '--expect', list).status, 0);
  assert.match(run('noise', '--expect', list, '--update-expect').stdout, /0 added, 0 loosened, 3 tightened/);
  assert.deepEqual([run('noise', '--expect', list).status, run('y-up', '--expect', list).status], [0, 1]);
});

test('shards merge, with their replays, and serve as a baseline', () => {
  const out = scratch();
  const merged = rigproof(['merge', released('shard-1'), released('shard-2'), '--out', out]);
  assert.deepEqual([merged.status, readJson(join(out, 'report.json')).summary.failed], [1, 3]);
  assert.match(readFileSync(join(out, 'index.html'), 'utf8'), /id="replay-/);
  const changes = (fault) => Object.values(run(fault, '--baseline', out).report.summary.changes);
  assert.deepEqual(['none', 'noise', 'y-up'].map(changes), [
    [3, 0, 0, 0],
    [0, 0, 0, 0],
    [0, 0, 3, 0],
  ]);
});

test('traces of both encodings hold what their scenario gives today', () => {
  const scenario = join(assets, 'fade-back-to-the-pose.scenario.json');
  const today = write(join(scratch(), 'today.jsonl'), rigproof(['dump', scenario]).stdout);
  for (const name of ['trace.jsonl', 'binary.trace']) {
    const compared = rigproof(['diff', released(name), today]);
    assert.equal(compared.status, 0, compared.output);
  }
});
