// What a port says once about itself: `--config`, `--without`, `--ignore` and `--position-tolerance`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, faultyPort, fixture, parseLines, readJson, rigproof, scratch, write } from './harness.js';
import { moveBone, rightAnswers } from './written-traces.js';

const recorded = (...names) => [
  ...names.map((name) => fixture(`dragonbones/${name}`)),
  '--traces',
  fixture(''),
];
const walk = fixture('dragonbones/hero/walk-then-run.scenario.json');
const { checkEdited } = rightAnswers([walk]);
const allReports = (run) => [
  run.stdout,
  ...['report.json', 'summary.md', 'junit.xml', 'index.html'].map((name) =>
    readFileSync(join(run.out, name), 'utf8'),
  ),
];
function inFolderWith(config) {
  const cwd = scratch();
  write(join(cwd, 'rigproof.toml'), config);
  return { cwd };
}

test('--without skips what needs a feature, and never sends it', () => {
  const args = [...recorded('path', 'surface', 'rotate'), '--without', 'path,surface'];
  const run = check(args);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(
    run.report.assets.map(({ status }) => status),
    ['skipped', 'pass', 'skipped'],
  );
  const { skipped, passed, scenarios } = run.report.summary;
  assert.equal(skipped + passed, scenarios);
  assert.equal(run.report.features.find((row) => row.feature === 'path').status, 'never exercised');
  for (const text of allReports(run)) assert.match(text, /needs surface/);
  assert.equal(parseLines(rigproof(['scenarios', ...args]).stdout).length, passed);
});

test('a run that skips everything exits 2, but one shard of it need not', () => {
  const args = [...recorded('path'), '--without', 'path'];
  assert.equal(check(args).status, 2);
  const shards = ['1/2', '2/2'].map((shard) => check([...args, '--shard', shard]));
  assert.deepEqual(
    shards.map(({ status }) => status),
    [0, 0],
  );
  assert.equal(rigproof(['merge', ...shards.map(({ out }) => out), '--out', scratch()]).status, 2);
});

test('--without takes steps and their options', () => {
  const keysSent = (...flags) =>
    new Set(
      parseLines(
        rigproof(['scenarios', ...recorded('bone-mask', 'seek', 'nested-swap'), ...flags]).stdout,
      ).flatMap(({ steps }) => steps.flatMap(Object.keys)),
    );
  const has = (keys) => ['fade', 'duration', 'mask', 'nest'].filter((key) => keys.has(key));
  assert.deepEqual(has(keysSent()), ['fade', 'duration', 'mask', 'nest']);
  assert.deepEqual(has(keysSent('--without', 'fade:mask')), ['fade', 'duration', 'nest']);
  assert.deepEqual(has(keysSent('--without', 'fade:*', '--without', 'nest')), ['fade', 'duration']);
  const typo = check([...recorded('path'), '--without', 'surfce']);
  assert.equal(typo.status, 2);
  assert.match(typo.stderr, /did you mean "surface"/);
});

test('an update drops the entries of scenarios that are now skipped', () => {
  const file = join(scratch(), 'known.txt');
  const args = [
    ...recorded('path', 'rotate'),
    ...faultyPort('lost-event'),
    '--expect',
    file,
    '--update-expect',
  ];
  check(args);
  assert.match(readFileSync(file, 'utf8'), /path_ske/);
  assert.equal(check([...args, '--without', 'path']).status, 0);
  assert.match(readFileSync(file, 'utf8'), /^(rotate\/rotate_ske.*\n)+$/);
});

test('--ignore leaves out a group or a type of event, and every report says so', () => {
  const edit = (frames) => {
    frames[0].slots[0].uvs[0] += 0.5;
    for (const frame of frames) frame.events = frame.events.filter(({ type }) => type !== 'start');
  };
  assert.deepEqual(checkEdited(edit, ['--ignore', 'uvs']).scenarios[0].wrong_groups, ['events']);
  assert.deepEqual(checkEdited(edit, ['--ignore', 'events:start']).scenarios[0].wrong_groups, ['uvs']);
  assert.equal(checkEdited(edit, ['--ignore', 'slots,events']).status, 0);
  const run = checkEdited(edit, ['--ignore', 'uvs,events:start']);
  assert.deepEqual([run.status, run.report.not_compared], [0, ['uvs', 'events:start']]);
  for (const text of allReports(run)) assert.match(text, /Ignored, and so not compared: uvs, events:start/);
  assert.equal(
    checkEdited(() => {}, ['--ignore', 'bones,nested_bones,slots,events,sounds,boxes,hits']).status,
    2,
  );
});

test('--position-tolerance widens positions alone, and a wide --tolerance is warned of', () => {
  const moved = (frames) => moveBone(frames, 0.9, 0);
  const faded = (frames) => (frames[0].slots[0].color[3] -= 0.9);
  assert.equal(checkEdited(moved, ['--position-tolerance', '1']).status, 0);
  assert.equal(checkEdited(moved, ['--position-tolerance', '0.8']).status, 1);
  assert.equal(checkEdited(faded, ['--position-tolerance', '1']).status, 1);
  const wide = checkEdited(faded, ['--tolerance', '1']);
  assert.equal(wide.status, 0);
  for (const text of allReports(wide)) assert.match(text, /also colours and uvs.*--position-tolerance 1/);
  assert.doesNotMatch(checkEdited(moved, ['--tolerance', '1e-4']).stdout, /Warning/);
});

test('rigproof.toml gives the flags, and the command line wins', () => {
  const toml = `# ours\r\ntolerance = "float32"  # a comment\r\nboundaries = true\r\njobs = 1\r\nseed = 4\r\nwithout = [\r\n  "path", # later\r\n  "surface",\r\n]\r\nport = "echo 'a # b'; false"\r\n`;
  for (const config of [toml, `\ufeff${toml}`, Buffer.from(`\ufeff${toml}`, 'utf16le')]) {
    const { report } = check([walk, '--traces', fixture('')], inFolderWith(config));
    assert.deepEqual(
      [report.tolerance, report.without, report.subject],
      ['float32', ['path', 'surface'], "echo 'a # b'; false"],
    );
  }
  const typed = check(
    [walk, '--tolerance', 'double', '--without', 'ik-timeline', ...faultyPort('none')],
    inFolderWith(toml),
  );
  assert.deepEqual(
    [typed.status, typed.report.tolerance, typed.report.without],
    [0, 'double', ['ik-timeline']],
  );
  assert.equal(rigproof(['dump', walk, '--with', 'native'], inFolderWith(toml)).status, 0);
});

test('--config names another file, which may give a required flag', () => {
  const out = scratch();
  const config = write(join(scratch(), 'port.toml'), `out = '${out}'\n`);
  const shard = check([walk, '--traces', fixture('')]).out;
  assert.equal(rigproof(['merge', shard, '--config', config], inFolderWith('broken')).status, 0);
  assert.equal(readJson(join(out, 'report.json')).summary.passed, 1);
  assert.match(rigproof(['merge', shard]).stderr, /--out is required/);
});

test('a bad configuration is refused, with its file and line', () => {
  for (const [config, message] of [
    ['\ntolerence = "float32"', /rigproof.toml: line 2: .*did you mean "tolerance"/],
    ['without = ["path"', /rigproof.toml: line 1: /],
    ['jobs = "many"', /rigproof.toml: line 1: .*--jobs/],
    ['port = ["a", "b"]', /rigproof.toml: line 1: .*--port/],
    ['jobs = 1\ntolerance = "Double"', /rigproof.toml: line 2: --tolerance takes/],
    ['without = ["pth"]', /rigproof.toml: line 1: --without: /],
    ['[check]\njobs = 1', /no sections/],
    ['update-expect = true', /would let every run pass/],
  ]) {
    const run = check([walk], inFolderWith(config));
    assert.equal(run.status, 2, config);
    assert.match(run.stderr, message);
  }
  assert.match(check([walk, '--config', 'absent.toml']).stderr, /absent.toml: cannot be read/);
});
