// `check` with our own runtime: finding assets, bad input, and the output folder.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { check, copyFixture, fixture, program, readJson, rigproof, scratch, write } from './harness.js';

test('every animation is played with no configuration', () => {
  const run = check([fixture('dragonbones/hero')]);
  assert.equal(run.status, 0, run.output);
  const perAnimation = (name) => [`hero/${name}`, `hero/${name}@twice`, `hero/${name}@boundary`];
  assert.deepEqual(
    run.scenarios.map((scenario) => scenario.name),
    [
      'hero@setup',
      ...['idle', 'walk', 'run'].flatMap(perAnimation),
      ...['hero/idle@fade-to-walk', 'hero/walk@fade-to-run', 'hero/run@fade-to-idle', 'walk-then-run'],
    ],
  );
  assert.match(run.stdout, /^pass +hero_ske.json +14 scenarios; [\d,]+ values, \d+ events, worst error/);
  assert.deepEqual(run.report.not_compared, []);
  assert.deepEqual(readdirSync(run.out).sort(), ['index.html', 'junit.xml', 'report.json', 'summary.md']);
});

test('nothing to check is never a pass', () => {
  const hero = fixture('dragonbones/hero');
  const foreign = write(join(scratch(), 'notes.json'), { hello: 1 });
  for (const [args, message] of [
    [[scratch()], /nothing to check/],
    [[dirname(foreign)], /nothing to check/],
    [[foreign], /notes.json: is not a supported asset/],
    [[join(scratch(), 'absent')], /absent: cannot be read/],
    [[hero, '--filter', 'nothing*'], /no scenario matches/],
    [[hero, '--reference', 'dragonbones=native'], /with itself/],
    [[hero, '--port', ''], /--port needs a command/],
    [[hero, '--fields', ''], /at least one group/],
    [[hero, '--filter', 'hero@setup', '--fields', 'bones,wings'], /does not write wings/],
    [[hero, '--reference', 'dragonbone=native'], /did you mean "dragonbones"/],
    [[hero, '--shard', '0/2'], /I from 1 to N/],
    [[hero, '--no-such-flag'], /no-such-flag/],
  ]) {
    const run = check(args);
    assert.equal(run.status, 2, args.join(' '));
    assert.match(run.output, message);
  }
});

test('a broken asset is named, and the others are still checked', () => {
  const folder = copyFixture('dragonbones/rotate');
  const text = readFileSync(join(folder, 'rotate_ske.json'), 'utf8');
  write(join(folder, 'cut/cut_ske.json'), text.slice(0, 200));
  write(join(folder, 'old/old_ske.json'), { ...JSON.parse(text), version: '2.3', compatibleVersion: '2.3' });
  write(join(folder, 'node_modules/x/x_ske.json'), '{');
  symlinkSync(folder, join(folder, 'loop'));
  const run = check([folder]);
  assert.equal(run.status, 2);
  assert.deepEqual(
    run.report.assets.map(({ asset, status }) => `${asset} ${status}`),
    ['cut/cut_ske.json error', 'old/old_ske.json error', 'rotate_ske.json pass'],
  );
  assert.match(run.output, /cut_ske.json: line \d+, column \d+: the JSON ends too early/);
  assert.match(run.output, /old_ske.json: .*2\.3/);
});

test('a missing atlas needs consent', () => {
  const folder = copyFixture('dragonbones/image');
  rmSync(join(folder, 'image_tex.json'));
  assert.match(check([folder]).output, /ERROR[^]*--allow-missing-atlas/);
  const run = check([folder, '--allow-missing-atlas']);
  assert.equal(run.status, 0, run.output);
  assert.match(run.output, /checked without images/);
});

test('a mistake in a scenario names its place and the choices', () => {
  const asset = fixture('dragonbones/hero/hero_ske.json');
  const frame = { advance: 0.1 };
  for (const [changes, message] of [
    [
      { steps: [{ play: 'wlak' }, frame] },
      /steps\[0\].play: unknown animation "wlak" \(did you mean "walk"\?\).*idle/,
    ],
    [{ steps: [{ play: 'walk', time: 1 }, frame] }, /steps\[0\]: unknown key "time" \(did you mean "times"/],
    [{ steps: [{ advnace: 1 }] }, /unknown step "advnace" \(did you mean "advance"/],
    [{ steps: [{ advance: -1 }] }, /steps\[0\].advance: expected 0 or more/],
    [{ steps: [{ advance: 1, frames: 2e9 }] }, /the limit is 1,000,000/],
    [{ steps: [{ play: 'walk' }] }, /nothing to compare/],
    [{ rig: 'villain' }, /unknown rig "villain"; the choices are hero/],
    [{ scenario: 2 }, /version 1 of scenarios, not 2/],
    [{ asset: 'absent.json' }, /absent.json: cannot be read/],
  ]) {
    const file = write(join(scratch(), 'my.json'), { scenario: 1, asset, steps: [frame], ...changes });
    for (const run of [check([file]), rigproof(['dump', file])]) {
      assert.equal(run.status, 2, run.output);
      assert.match(run.output, /my\.json/);
      assert.match(run.output, message);
    }
  }
});

test('a defect of the reference is noted, and is the cause when we do not reproduce it', () => {
  const folder = copyFixture('dragonbones/shared-deform', join(scratch(), "it's $(here)"));
  assert.match(check([folder]).output, /pass [^]*known defect of the reference: shared-deform/);
  const run = check([folder, '--defects', 'off']);
  assert.equal(run.status, 1);
  assert.deepEqual(
    run.report.causes.map((cause) => [cause.class, cause.suspect]),
    [['defect', 'shared-deform']],
  );

  const failure = run.scenarios.find((scenario) => scenario.status === 'fail');
  const cwd = scratch();
  const env = { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` };
  assert.throws(() => execSync(failure.reproduce, { cwd, env }), { status: 1 });
  const [again, ...others] = readJson(join(cwd, 'reports/out/report.json')).assets[0].scenarios;
  assert.deepEqual([again.name, again.first, others], [failure.name, failure.first, []]);
});

test('--out replaces its own files and no others', () => {
  const args = ['check', fixture('dragonbones/rotate'), '--filter', '*@setup', '--out'];
  const out = scratch();
  write(join(out, 'notes.txt'), 'mine');
  assert.deepEqual([rigproof([...args, out]).status, rigproof([...args, out]).status], [0, 0]);
  assert.equal(readFileSync(join(out, 'notes.txt'), 'utf8'), 'mine');

  const page = write(join(scratch(), 'index.html'), '<h1>my game</h1>');
  const run = rigproof([...args, dirname(page)]);
  assert.equal(run.status, 2);
  assert.match(run.output, /index.html: was not written by rigproof/);
  assert.equal(readFileSync(page, 'utf8'), '<h1>my game</h1>');
});
