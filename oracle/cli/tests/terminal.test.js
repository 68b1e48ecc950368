// What `check` prints for people.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, faultyPort, fixture, program, scratch } from './harness.js';

const assets = ['rotate', 'translate', 'ik', 'image'].map((name) => fixture(`dragonbones/${name}`));
const quickly = ['--reference', 'dragonbones=native', '--jobs', '1'];
const lines = (text, pattern) => text.split('\n').filter((line) => pattern.test(line));

test('causes come first, and assets that pass are counted unless --verbose lists them', () => {
  const args = [...assets, ...faultyPort('ik-bend'), ...quickly];
  const { stdout, stderr } = check(args);
  assert.match(stdout, /^Cause 1\. Bones are wrong: ik[^]*\nFAIL +\S*ik_ske.json[^]*\npass +3 assets passed/);
  assert.doesNotMatch(stdout, /rotate_ske/);
  assert.match(stdout, /image_ske.json: warning: .*no atlas has the region/);
  assert.equal(stderr, '');
  assert.equal(lines(check([...args, '--verbose']).stdout, /^pass\*? .*_ske\.json/).length, 3);
});

test('every cause has its command', () => {
  const { stdout, report } = check([
    fixture('dragonbones/hero'),
    ...faultyPort('each-unsupported'),
    ...quickly,
  ]);
  assert.ok(report.causes.length > 10);
  assert.equal(new Set(report.causes.map(({ id }) => id)).size, report.causes.length);
  assert.equal(lines(stdout, /^ +\$ .* check /).length, report.causes.length);
});

test('a check of all fixtures fits on a screen', () => {
  const all = fixture('');
  const { stdout } = check([all, '--traces', all, '--filter', '*@setup']);
  assert.match(stdout, /^pass +\d{3} assets passed/m);
  assert.ok(stdout.split('\n').length < 30, stdout);
});

const hasScript = spawnSync('script', ['--version']).status === 0;
test('a terminal shows progress', { skip: !hasScript && 'util-linux `script` is absent' }, () => {
  const command = `'${program}' check '${assets[0]}' --out '${join(scratch(), 'out')}'`;
  const env = { ...process.env, TERM: 'xterm' };
  const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], { encoding: 'utf8', env });
  assert.match(stdout, /\d+ of \d+ scenarios \(\d+%\)[^]*All \d+ scenarios passed/);
});
