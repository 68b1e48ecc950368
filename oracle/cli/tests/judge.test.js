// `--judge` and `--waive`: what is right where the reference has a known defect.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  check,
  copyFixture,
  faultyPort,
  fixture,
  parseLines,
  readJson,
  rigproof,
  scratch,
  toLines,
  write,
} from './harness.js';
import { moveBone, rightAnswers } from './written-traces.js';

const assets = ['shared-deform', 'ik-hold-key', 'rotate'].map((name) => fixture(`dragonbones/${name}`));
const recorded = [...assets, '--traces', fixture('')];
const faithful = rightAnswers(assets);
const corrected = rightAnswers(assets, ['--defects', 'off']);
const defectsOf = (run) =>
  Object.fromEntries(run.report.port_defects.map(({ name, present }) => [name, present]));

/** The reference's answers, but those without defects where `isFixed` says so. */
const checkMixed = (isFixed, flags, edit = () => {}) =>
  faithful.checkEdited((_, key, lines) => {
    if (isFixed(key)) lines.splice(0, Infinity, ...structuredClone(corrected.answers[key]));
    edit(lines.slice(1, -1), key);
  }, flags);
const deformFails = check([...recorded, '--defects', 'off'])
  .report.assets.find(({ asset }) => asset.includes('shared-deform'))
  .scenarios.filter(({ status }) => status === 'fail')
  .map(({ name }) => name);
const meetsSharedDeform = (key) => key.startsWith('shared-deform');

test('intended fails a runtime that has the defect, names it, and passes one that has not', () => {
  const has = check([...recorded, '--judge', 'intended']);
  assert.equal(has.status, 1);
  assert.deepEqual(has.report.causes.map(({ title }) => title).sort(), [
    'It has a defect of the reference: ik-hold-key',
    'It has a defect of the reference: shared-deform',
  ]);
  const fixed = checkMixed(() => true, ['--judge', 'intended']);
  assert.equal(fixed.status, 0, fixed.output);
  assert.match(
    fixed.stdout,
    /scenarios compared with our runtime with defects or choices switched; .*a recording of/,
  );
  const untouched = fixed.report.assets.find(({ asset }) => asset.includes('rotate')).scenarios;
  assert.ok(untouched.every(({ reference }) => reference.startsWith('a recording of')));
  assert.equal(checkMixed(() => true, []).status, 1);
});

test('either accepts each defect present or absent, and lists which the port has', () => {
  for (const [isFixed, defects] of [
    [() => false, { 'ik-hold-key': true, 'shared-deform': true }],
    [() => true, { 'ik-hold-key': false, 'shared-deform': false }],
    [meetsSharedDeform, { 'ik-hold-key': true, 'shared-deform': false }],
  ]) {
    const run = checkMixed(isFixed, ['--judge', 'either']);
    assert.deepEqual([run.status, defectsOf(run)], [0, defects], run.output);
  }
  const { out } = checkMixed(meetsSharedDeform, ['--judge', 'either']);
  assert.match(
    readFileSync(join(out, 'summary.md'), 'utf8'),
    /has: ik-hold-key\. It is free of: shared-deform\./,
  );
});

test('but only one way throughout the run, also across shards', () => {
  assert.ok(deformFails.length > 2);
  const inOneScenario = (key) => meetsSharedDeform(key) && key.endsWith(deformFails[0]);
  const run = checkMixed(inOneScenario, ['--judge', 'either']);
  const failed = run.scenarios.filter(({ status }) => status === 'fail');
  assert.deepEqual([run.status, failed.map(({ name }) => name)], [1, [deformFails[0]]]);
  assert.deepEqual([failed[0].class, failed[0].suspects[0]], ['defect', 'shared-deform']);
  assert.match(run.stdout, /has only in part: shared-deform\./);

  const shards = [() => false, meetsSharedDeform].map((isFixed, i) =>
    checkMixed(isFixed, ['--judge', 'either', '--shard', `${i + 1}/2`]),
  );
  assert.deepEqual(
    shards.map(({ status }) => status),
    [0, 0],
  );
  const merged = rigproof(['merge', ...shards.map(({ out }) => out), '--out', scratch()]);
  assert.equal(merged.status, 1);
  assert.match(merged.stdout, /has the defect shared-deform in shard 1, but not in shard 2/);
});

test('a real bug beside a defect fails, and its command reproduces it', () => {
  for (const isFixed of [() => false, () => true]) {
    const run = checkMixed(
      isFixed,
      ['--judge', 'either'],
      (frames, key) => meetsSharedDeform(key) && moveBone(frames, 0.5, 2),
    );
    assert.deepEqual([run.status, defectsOf(run)['shared-deform']], [1, !isFixed()]);
    const failed = run.scenarios.filter(({ status }) => status === 'fail');
    assert.ok(failed.every(({ wrong_groups }) => wrong_groups.join() === 'bones'));
    assert.equal(/--judge reference --waive .*shared-deform/.test(failed[0].reproduce), isFixed());
  }
});

test('--waive names a defect that the port lacks', () => {
  assert.equal(checkMixed(meetsSharedDeform, ['--waive', 'shared-deform']).status, 0);
  assert.equal(checkMixed(() => false, ['--waive', 'shared-deform', '--judge', 'either']).status, 1);
  assert.match(check([...recorded, '--waive', 'shared-deforms']).stderr, /did you mean "shared-deform"/);
});

test('the intended values count only where our runtime agrees with the reference', () => {
  const folder = copyFixture('dragonbones/shared-deform');
  const asset = join(folder, 'shared-deform_ske.json');
  const [request] = parseLines(rigproof(['scenarios', asset, '--filter', deformFails[0]]).stdout);
  const scenario = write(join(folder, 'one.scenario.json'), request);
  rigproof(['record', scenario, '--to', folder]);
  const lines = parseLines(rigproof(['dump', scenario, '--with', 'reference', '--traces', folder]).stdout);
  moveBone(lines.slice(1, -1), 1, 1);
  write(join(`${asset}.traces`, readJson(join(`${asset}.traces`, 'index.json')).files[0]), toLines(lines));

  const judged = (judge) => check([scenario, '--traces', folder, '--defects', 'off', '--judge', judge]);
  assert.match(judged('intended').stdout, /^ERROR[^]*the intended values are not known/);
  assert.deepEqual(judged('either').scenarios[0].wrong_groups.sort(), ['bones', 'slots']);
});

test('dump writes the intended trace', () => {
  const [key] = Object.keys(faithful.answers).filter(
    (one) => meetsSharedDeform(one) && one.endsWith(deformFails[0]),
  );
  const file = write(join(scratch(), 'x.scenario.json'), faithful.requestOf[key]);
  const [header, ...frames] = parseLines(
    rigproof(['dump', file, '--with', 'reference', '--judge', 'intended']).stdout,
  );
  assert.match(header.producer, /^our runtime with defects or choices switched/);
  assert.deepEqual(frames, corrected.answers[key].slice(1));
});

test('explore and shrink judge in the same way', () => {
  const explore = (...flags) =>
    rigproof(['explore', '--count', '24', '--out', scratch(), '--defects', 'off', ...flags]);
  const either = explore('--judge', 'either');
  assert.equal(either.status, 0, either.output);
  assert.match(either.stdout, /has: none\. It is free of: [a-z-]+, /);
  assert.equal(explore('--judge', 'intended').status, 0);

  const small = scratch();
  const shrunk = rigproof([
    'shrink',
    assets[1],
    '--judge',
    'intended',
    ...faultyPort('none'),
    '--out',
    small,
  ]);
  assert.match(shrunk.stdout, /It has a defect of the reference: ik-hold-key/, shrunk.output);
  assert.equal(check([join(small, 'scenario.json'), '--judge', 'either', ...faultyPort('none')]).status, 0);
});
