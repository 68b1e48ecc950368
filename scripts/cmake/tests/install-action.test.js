import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { copyFixture, program, readJson, scratch, write } from '../../../oracle/cli/tests/harness.js';
import { PYTHON_PORT, action, runAction } from './action-runner.js';

const passing = { program, port: PYTHON_PORT, fixtures: 'dragonbones/bezier', args: '--fields bones' };
const SAVE = 'actions/cache/save@v4';
const UPLOAD = 'actions/upload-artifact@v4';

test('a gate passes, writes its summary, uploads its report, and saves the cache only when that changed', () => {
  const [workspace, temp] = [scratch(), scratch()];
  const first = runAction(passing, { workspace, temp });
  assert.equal(first.status, 0, first.log);
  assert.match(first.summary, /^# rigproof: All \d+ scenarios passed/m);
  const report = join(workspace, 'rigproof-report');
  assert.deepEqual(first.outputs, { status: '0', report });
  assert.deepEqual(first.used[UPLOAD], [{ name: 'rigproof-report', path: report }]);

  const [{ key, path }] = first.used[SAVE];
  const [restore] = first.used['actions/cache/restore@v4'];
  assert.equal(restore.path, path);
  assert.ok(key.startsWith(restore['restore-keys'].split('\n')[0]));
  const second = runAction(passing, { workspace, temp, matchedKey: key });
  assert.match(second.log, /^([1-9]\d*) of \1 reference traces came from the cache/m);
  assert.equal(second.used[SAVE], undefined);
});

test('a wrong port fails the gate, and still has its summary, report and cache', () => {
  const job = runAction({ ...passing, fixtures: 'dragonbones/ik' });
  assert.deepEqual([job.status, job.outputs.status], [1, '1']);
  assert.match(job.summary, /IK constraints/);
  assert.deepEqual([job.used[UPLOAD].length, job.used[SAVE].length], [1, 1]);
});

test('a gate that names no port fails, and rigproof.toml may name it', () => {
  const workspace = scratch();
  const inputs = { ...passing, port: '', 'working-directory': 'game' };
  write(join(workspace, 'game/rigproof.toml'), '');
  const job = runAction(inputs, { workspace });
  assert.deepEqual([job.status, job.outputs.report], [2, '']);
  assert.match(job.log, /::error.*No port was checked/);
  assert.doesNotMatch(job.summary, /passed/);
  write(join(workspace, 'game/rigproof.toml'), `port = ${JSON.stringify(PYTHON_PORT)}`);
  assert.equal(runAction(inputs, { workspace }).status, 0);
});

test("an earlier run's report is never shown as this one's", () => {
  const workspace = scratch();
  assert.equal(runAction(passing, { workspace }).status, 0);
  const job = runAction({ ...passing, args: '--no-such-flag' }, { workspace });
  assert.equal(job.status, 2);
  assert.match(job.summary, /^# rigproof could not judge/);
  assert.equal(job.used[UPLOAD], undefined);
});

test('no input is read as code', () => {
  for (const step of action.runs.steps) assert.doesNotMatch(step.run ?? '', /\$\{\{/);
  const workspace = scratch();
  const odd = '$(touch made) `touch made`; *';
  for (const folder of [odd, 'plain']) copyFixture('dragonbones/bezier', join(workspace, folder));
  const inputs = { fixtures: '', assets: `'${odd}'\r\nplain\n`, args: `--fields bones --name "${odd}"` };
  const job = runAction({ ...passing, ...inputs, out: `${odd} out` }, { workspace });
  assert.equal(job.status, 0, job.log);
  const report = readJson(join(job.outputs.report, 'report.json'));
  assert.deepEqual([report.name, report.summary.assets], [odd, 2]);
  assert.ok(!existsSync(join(workspace, 'made')));
  assert.equal(readdirSync(workspace).length, 3);
  assert.match(runAction({ ...passing, assets: "hero's" }).log, /input assets has an unmatched quote/);
});
