// Connecting a port: the protocol, and all the ways in which a process can let it down.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { check, faultyPort, fixture, parseLines, program, rigproof, scratch, write } from './harness.js';

const hero = fixture('dragonbones/hero');
const three = [
  hero,
  '--jobs',
  '1',
  '--filter',
  'hero@setup',
  '--filter',
  'hero/idle@fade*',
  '--filter',
  'hero/run',
];
const statuses = (run) => run.scenarios.map((scenario) => scenario.status);

function assertGone(pidFile) {
  const pids = readFileSync(pidFile, 'utf8').trim().split('\n');
  assert.equal(pids.length, 2);
  for (const pid of pids) assert.throws(() => process.kill(Number(pid), 0), { code: 'ESRCH' });
}

test('a right port passes, and what it leaves out is listed', () => {
  const run = check([...three, ...faultyPort('flood-stderr')]);
  assert.equal(run.status, 0, run.output);
  for (const name of ['index.html', 'junit.xml', 'summary.md', 'report.json']) {
    assert.match(readFileSync(join(run.out, name), 'utf8'), /not compared.*uvs/, name);
  }
  assert.deepEqual(check([...three, ...faultyPort('all-groups')]).report.not_compared, []);
});

test('a partial port passes only with --fields, and unseen features do not count', () => {
  assert.equal(check([...three, ...faultyPort('bones-only')]).scenarios[0].trouble, 'missing-group');
  const run = check([...three, ...faultyPort('bones-only'), '--fields', 'bones']);
  assert.equal(run.status, 0, run.output);
  const statusOf = (name) => run.report.features.find((row) => row.feature === name).status;
  assert.deepEqual(['ik', 'skinning', 'sound'].map(statusOf), [
    'passed',
    'never exercised',
    'never exercised',
  ]);
});

for (const [fault, trouble, message] of [
  ['crash', 'crash', /signal 9.* after 2 frames/],
  ['flood-frames', 'protocol', /too many frames/],
  ['flood-line', 'protocol', /longer than the limit/],
  ['flood-blank', 'protocol', /flood of blank lines/],
  ['stray', 'protocol', /line 3: a stray line.*"Loading texture..."/],
  ['short', 'protocol', /short trace: it ends after \d+ frames of \d+/],
  ['lost-group', 'protocol', /declares the group "slots"/],
  ['sparse', 'protocol', /only a recording/],
  ['error', 'refused', /no such file/],
  ['unsupported', 'unsupported', /two-bone IK/],
]) {
  test(`${fault} fails its scenario, and the run goes on`, () => {
    const run = check([...three, ...faultyPort(fault, 'hero/run')]);
    assert.equal(run.status, 1, run.output);
    assert.deepEqual(statuses(run), ['pass', 'fail', 'pass']);
    assert.equal(run.scenarios[1].trouble, trouble);
    assert.match(run.scenarios[1].message, message);
    if (fault === 'crash') assert.match(run.stdout, /stderr\| assertion failed/);
  });
}

test('a stray line after the end fails that scenario and not the next', () => {
  const run = check([...three, ...faultyPort('stray-after-end', 'hero@setup')]);
  assert.deepEqual(statuses(run), ['fail', 'pass', 'pass']);
});

test('a command that does not exist shows what the shell said', () => {
  const run = check([...three, '--port', 'no-such-adapter']);
  assert.equal(run.status, 1);
  assert.match(run.output, /exited with status 127[^]*no-such-adapter: .*not found/);
});

test('a port may open its streams by name, and leave a child that holds them', () => {
  const port = `read -r _ </dev/stdin; sleep 600 & echo '{"unsupported": "all"}' >/dev/stdout; read -r _; exit 4`;
  const run = check([...three, '--port', port]);
  assert.deepEqual(
    run.scenarios.slice(0, 2).map(({ trouble }) => trouble),
    ['unsupported', 'crash'],
  );
});

test('a hang times out and leaves no process', () => {
  const PID_FILE = join(scratch(), 'pids');
  const run = check([...three, ...faultyPort('hang', 'hero/run'), '--timeout', '5'], {
    env: { ...process.env, PID_FILE },
  });
  assert.deepEqual(statuses(run), ['pass', 'fail', 'pass']);
  assert.match(run.scenarios[1].message, /timed out/);
  assert.equal(run.scenarios[1].stderr, 'waiting for ever\n');
  assertGone(PID_FILE);
});

test('Ctrl-C leaves no process', async () => {
  const PID_FILE = join(scratch(), 'pids');
  const env = { ...process.env, PID_FILE };
  const child = spawn(program, ['check', ...three, ...faultyPort('hang')], {
    cwd: scratch(),
    env,
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  while (child.exitCode === null && !(existsSync(PID_FILE) && readFileSync(PID_FILE, 'utf8')))
    await setTimeout(20);
  child.kill('SIGINT');
  assert.deepEqual(await exited, [null, 'SIGINT']);
  assertGone(PID_FILE);
});

test('a port does not outlive a rigproof that is killed outright', async () => {
  const PID_FILE = join(scratch(), 'pids');
  const child = spawn(program, ['check', ...three, ...faultyPort('hang')], {
    cwd: scratch(),
    env: { ...process.env, PID_FILE },
    stdio: 'ignore',
  });
  while (child.exitCode === null && !(existsSync(PID_FILE) && readFileSync(PID_FILE, 'utf8')))
    await setTimeout(20);
  child.kill('SIGKILL');
  // A container may have nobody to collect the dead.
  const isAlive = (pid) =>
    /State:\s[^Z]/.test(spawnSync('cat', [`/proc/${pid}/status`], { encoding: 'utf8' }).stdout);
  const pids = readFileSync(PID_FILE, 'utf8').trim().split('\n');
  for (let waits = 0; waits < 200 && pids.some(isAlive); waits++) await setTimeout(50);
  assert.deepEqual([pids.length, pids.filter(isAlive)], [2, []]);
});

test('rigproof gives up on a port that hangs on everything', () => {
  const run = check([hero, '--jobs', '1', '--port', 'sleep 600', '--timeout', '0.1']);
  assert.equal(run.status, 2);
  assert.equal(run.scenarios.filter(({ trouble }) => trouble === 'timeout').length, 5);
  assert.ok(run.scenarios.length > 10);
  assert.match(run.stdout, /gave up early/);
  const search = rigproof(['explore', '--port', 'sleep 600', '--timeout', '0.1', '--out', scratch()]);
  assert.equal(search.status, 2);
  assert.match(search.stdout, /gave up early/);
});

test('but not on one that hangs only on the first asset', () => {
  const port = `while read -r line; do case $line in *hero_ske*) sleep 600;; esac; echo '{"unsupported": "all"}'; done`;
  const run = check([hero, fixture('dragonbones/rotate'), '--jobs', '1', '--port', port, '--timeout', '0.3']);
  assert.deepEqual([run.status, run.report.summary.errors], [1, 0]);
});

test('a port that cannot be a child process writes a file for each scenario', () => {
  const listed = rigproof(['scenarios', ...three]).stdout;
  const scenarios = parseLines(listed);
  for (const { asset, atlases, rig, format, want } of scenarios) {
    assert.ok([asset, ...atlases].every(isAbsolute));
    assert.deepEqual([atlases.length, rig, format, want.includes('bones')], [1, 'hero', 'dragonbones', true]);
  }
  const answers = spawnSync(faultyPort('none')[1], { shell: true, input: listed, encoding: 'utf8' }).stdout;
  const actual = scratch();
  const files = answers
    .split(/(?=\{"trace")/)
    .map((text, i) => write(join(actual, `${scenarios[i].id}.jsonl`), text));
  assert.equal(check([...three, '--actual', actual]).status, 0);

  rmSync(files[0]);
  write(files[2], '{"unsupported": "fades"}');
  const run = check([...three, '--actual', actual]);
  assert.deepEqual(statuses(run), ['fail', 'pass', 'fail']);
  assert.match(run.scenarios[0].message, /wrote no trace/);
});

test('a reference that dies is no fault of the port', () => {
  const build = write(join(scratch(), 'core.js'), 'this is not a core');
  const run = check([...three, ...faultyPort('crash'), '--reference', `dragonbones=${build}`]);
  assert.equal(run.status, 2);
  assert.match(run.output, /the reference exited[^]*core\.js/);
});
