import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, faultyPort, readJson, rigproof, root, scratch, write } from '../../cli/tests/harness.js';
import { contents, explore, framesOf, pickyPort } from './searching.js';

test('our runtime agrees with the reference on 300 generated cases, which cover nearly all pairs', () => {
  const { status, output, report, out } = explore(['--seed', 1, '--count', 300]);
  assert.equal(status, 0, output);
  const { cases, compared, ill_conditioned, pairs } = report.explore;
  assert.deepEqual([cases, compared + ill_conditioned, report.summary.passed], [300, 300, compared]);
  assert.ok(ill_conditioned < 6, output);
  assert.ok(pairs.covered > 0.99 * pairs.total, output);
  assert.deepEqual(
    report.features.filter((row) => row.status !== 'passed'),
    [],
  );
  for (const name of ['index.html', 'junit.xml', 'summary.md']) assert.ok(existsSync(join(out, name)));
  assert.match(readFileSync(join(out, 'summary.md'), 'utf8'), /Feature pairs: /);
});

test('a seed gives the same cases on every machine, for any --jobs, count and port', () => {
  const casesOf = (...args) => contents(join(explore(['--save-all', ...args]).out, 'cases'));
  const alone = casesOf('--seed', 7, '--count', 30, '--jobs', 1);
  const longer = casesOf('--seed', 7, '--count', 40, '--jobs', 3, ...faultyPort('none'));
  for (const [name, text] of Object.entries(alone)) assert.equal(longer[name], text, name);
  // Changing the generator, or what our runtime reports as acting, changes this.
  // Another compiler or machine must not.
  assert.equal(
    createHash('sha256').update(JSON.stringify(alone)).digest('hex').slice(0, 16),
    '94bc64e510d0ec5d',
  );
  const first = 'case-000001/case_ske.json';
  assert.notEqual(casesOf('--seed', 8, '--count', 1)[first], alone[first]);
});

test('each failure is saved, and one is shrunk for each cause', () => {
  const port = pickyPort('two-faults');
  const { status, output, report, out } = explore(['--seed', 2, '--count', 20, ...port]);
  assert.equal(status, 1, output);
  assert.deepEqual([...new Set(report.causes.map((cause) => cause.suspect))], ['blend-mode', 'ik']);
  assert.equal(readdirSync(join(out, 'failures')).length, report.summary.failed);

  const failed = report.assets.find((asset) => asset.status === 'fail');
  const saved = join(out, 'failures', failed.asset, 'scenario.json');
  assert.ok(failed.scenarios[0].reproduce.includes(saved));
  assert.deepEqual(check([saved, ...port]).scenarios[0].first, failed.scenarios[0].first);

  assert.equal(report.explore.shrunk.length, report.causes.length);
  for (const { cause, scenario } of report.explore.shrunk) {
    assert.equal(
      check([join(out, scenario), ...port]).scenarios[0].suspects[0],
      report.causes[cause].suspect,
    );
    assert.equal(check([join(out, scenario)]).status, 0);
    assert.equal(framesOf(readJson(join(out, scenario))), 1);
    assert.ok(readFileSync(join(out, scenario, '../case_ske.json')).length < 1000);
  }
});

test('a crash is a failure, and shrinks too', () => {
  const { status, report, out } = explore(['--seed', 1, '--count', 2, ...pickyPort('dies-on-meshes')]);
  assert.equal(status, 1);
  assert.equal(report.causes[0].class, 'crash');
  const text = readFileSync(join(out, 'shrunk/cause-1/case_ske.json'), 'utf8');
  assert.ok(text.includes('"mesh"') && !text.includes('"animation"'), text);
});

test('`unsupported` steers the search, and is neither a pass nor a failure', () => {
  const { status, output, report } = explore(['--seed', 3, '--count', 80, ...pickyPort('partial')]);
  assert.equal(status, 0, output);
  assert.deepEqual(Object.keys(report.explore.avoided), ['flip', 'ik', 'ik-timeline']);
  assert.ok(report.explore.unsupported > 0 && report.explore.unsupported <= 12, output);
  assert.equal(report.summary.passed, 80 - report.explore.unsupported - report.explore.ill_conditioned);
  assert.match(output, /Set aside, and not compared: \d+ generated case/);
  assert.doesNotMatch(output, /Not compared: nothing/);
  assert.equal(report.features.find((row) => row.feature === 'ik').status, 'never exercised');
});

test('the Python example keeps being tested on what it has', () => {
  const port = `python3 '${join(root, 'examples/python/adapter.py')}'`;
  const { output, report } = explore(['--count', 60, '--fields', 'bones', '--port', port]);
  assert.ok(report.explore.compared > 30, output);
  const avoids = (feature) => feature in report.explore.avoided;
  assert.deepEqual(['translate', 'rotate', 'scale', 'bezier', 'easing', 'fade', 'loop'].filter(avoids), []);
  assert.ok(['ik', 'surface', 'seek'].every(avoids), output);
});

test('a search that compares nothing cannot judge', () => {
  for (const args of [pickyPort('nothing'), ['--filter', 'no-such-case']]) {
    const { status, output } = explore(['--count', 3, ...args]);
    assert.equal(status, 2);
    assert.match(output, /compared nothing/);
  }
});

test('a port that only rounds differently is not blamed for ill-conditioned cases', () => {
  const args = ['--seed', 6, '--count', 124, '--filter', 'case-000124', '--filter', 'case-000001'];
  const { status, output, report, out } = explore([...args, '--save-all', ...pickyPort('rounding')]);
  assert.equal(status, 0, output);
  const { ill_conditioned, ill_conditioned_diverged } = report.explore;
  assert.deepEqual([ill_conditioned, ill_conditioned_diverged, report.summary.passed], [1, 1, 1]);
  assert.equal(check([join(out, 'cases/case-000124/scenario.json'), ...pickyPort('rounding')]).status, 1);
});

test('an ill-conditioned case excuses no more than rounding explains', () => {
  // A known failure is not shrunk, which spares time.
  const known = write(join(scratch(), 'known.txt'), 'case-*\n');
  const args = ['--seed', 6, '--count', 124, '--filter', 'case-000124', '--expect', known];
  for (const port of ['rounding-and-no-bones', 'rounding-and-far-off']) {
    const { report } = explore([...args, ...pickyPort(port)]);
    assert.deepEqual([report.summary.expected, report.explore.ill_conditioned], [1, 0]);
  }
});

test('a search that compares few of its cases cannot judge', () => {
  const { status, output } = explore(['--count', 8, ...pickyPort('one-case')]);
  assert.equal(status, 2);
  assert.match(output, /compared only 1 of 8 cases/);
});

test('a port is sent nothing that it is without', () => {
  const args = [
    '--count',
    60,
    '--without',
    'path,surface,fade:*,mask_add,mask_remove',
    ...pickyPort('basic-fades'),
  ];
  const { status, output, report } = explore(args);
  assert.equal(status, 0, output);
  assert.ok(report.explore.compared > 45, output);
  const statusOf = (name) => report.features.find((row) => row.feature === name).status;
  assert.deepEqual(['fade', 'path', 'bone-mask'].map(statusOf), [
    'passed',
    'never exercised',
    'never exercised',
  ]);
});

test('--expect covers known failures', () => {
  const known = write(join(scratch(), 'known.txt'), 'case-* # all of them\n');
  const { status, report } = explore(['--count', 3, '--expect', known, ...faultyPort('error')]);
  assert.deepEqual([status, report.summary.expected], [0, 3]);
});

test('a later search replaces only what rigproof wrote', () => {
  const { out } = explore(['--count', 2, '--save-all']);
  const notes = write(join(out, 'cases/notes.txt'), 'mine');
  assert.equal(explore(['--count', 1, '--save-all'], out).status, 0);
  assert.deepEqual(readdirSync(join(out, 'cases')), ['case-000001', 'notes.txt']);
  assert.equal(readFileSync(notes, 'utf8'), 'mine');

  write(join(out, 'cases/case-000001/case_ske.json'), 'edited');
  const before = contents(out);
  const refused = explore(['--count', 1], out);
  assert.equal(refused.status, 2);
  assert.match(refused.output, /case_ske.json: .*will not be overwritten/);
  assert.deepEqual(contents(out), before);
});

test('it leaves no temporary files, and removes those of a run that was killed', () => {
  const temporary = scratch();
  write(join(temporary, 'rigproof-killed', '.rigproof-scratch'), '');
  const env = { ...process.env, TMPDIR: temporary };
  assert.equal(rigproof(['explore', '--count', '2', '--out', scratch()], { env }).status, 0);
  assert.deepEqual(readdirSync(temporary), []);
});

test('bad usage and a missing reference are told apart from a failure', () => {
  for (const [args, message] of [
    [['--count', 0], /--count takes a whole number from 1/],
    [['--seed=-1'], /--seed takes a whole number/],
    [['--format', 'spine'], /--format: .*dragonbones/],
    [['--format', 'spriter'], /needs a live reference/],
    [['--format', 'openbone'], /compared with itself; give --port/],
  ]) {
    const { status, output } = explore(args);
    assert.equal(status, 2);
    assert.match(output, message);
  }
});
