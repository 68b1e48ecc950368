// What both sides would pass over alike, and so agree on: no check may pass on it.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, readJson, rigproof } from './harness.js';
import { atlasOf, folderWith, skeletonOf } from './made-files.js';

const scenarioOf = (asset, atlases) => ({ scenario: 1, asset, atlases, steps: [{ advance: 0.1 }] });
const checkSetup = (...args) => check([...args, '--filter', '*@setup']);
const errorsOf = (run) => Object.fromEntries(run.report.assets.map((one) => [one.asset, one.message]));

test('an atlas with none of the regions is as a missing one', () => {
  const folder = folderWith({
    'beside/a_ske.json': skeletonOf('a'),
    'beside/a_tex.json': atlasOf('a', ['foot']),
    'empty/a_ske.json': skeletonOf('a'),
    'empty/a_tex.json': atlasOf('a', []),
    'embedded/a_ske.json': { ...skeletonOf('a'), textureAtlas: [atlasOf('a', ['foot'])] },
    'some/a_ske.json': skeletonOf('a', ['head', 'foot']),
    'some/a_tex.json': atlasOf('a', ['foot']),
  });
  const run = checkSetup(folder);
  assert.deepEqual([run.status, run.report.summary.passed], [2, 1]);
  const errors = errorsOf(run);
  assert.match(errors['beside/a_ske.json'], /none of its regions is in a_tex.json.*--allow-missing-atlas/);
  assert.match(errors['empty/a_ske.json'], /none of its regions/);
  assert.match(errors['embedded/a_ske.json'], /has none of its regions/);

  const allowed = checkSetup(folder, '--allow-missing-atlas');
  assert.equal(allowed.status, 0, allowed.output);
  assert.match(allowed.report.assets[0].notes.join(), /checked without images/);
});

test('so is one that a scenario file names, and a scenario file can name a better one', () => {
  const folder = folderWith({
    'a_ske.json': skeletonOf('a'),
    'a_tex.json': atlasOf('a', ['foot']),
    'sheets/right.json': atlasOf('a'),
    'right.scenario.json': scenarioOf('a_ske.json', ['sheets/right.json']),
  });
  assert.equal(checkSetup(folder).status, 0);
  for (const atlases of [['a_tex.json'], undefined]) {
    folderWith({ 'wrong.scenario.json': scenarioOf('a_ske.json', atlases) }, folder);
    const path = join(folder, 'wrong.scenario.json');
    const run = check([path]);
    assert.equal(run.status, 2, run.output);
    assert.match(run.output, /of its regions/);
    assert.equal(check([path, '--allow-missing-atlas']).status, 0);
  }
});

test('a scenario may ask for no atlas, and the report says so', () => {
  const folder = folderWith({
    'a_ske.json': skeletonOf('a'),
    'bare.scenario.json': scenarioOf('a_ske.json', []),
  });
  const run = check([join(folder, 'bare.scenario.json')]);
  assert.equal(run.status, 0, run.output);
  assert.match(run.stdout, /checked without images/);
});

test('a Spriter or OpenBone atlas with none of the regions is refused too', () => {
  const size = { width: 8, height: 8 };
  const region = { image: 'gone', page: 'p', originalWidth: 8, originalHeight: 8 };
  const folder = folderWith({
    'a.scml': readFileSync(fixture('spriter/atlas/atlas.scml')),
    'other.json': { frames: {}, meta: { image: 'other.png', size: { w: 8, h: 8 } } },
    'spriter.scenario.json': scenarioOf('a.scml', ['other.json']),
    'a.obone': {
      format: 'openbone',
      images: [{ id: 'i', src: '', ...size }],
      atlas: { pages: [{ id: 'p', src: 'p.png', ...size }], regions: [region] },
      skeleton: { bones: [{ id: 'b' }] },
    },
    'openbone.scenario.json': scenarioOf('a.obone'),
  });
  for (const format of ['spriter', 'openbone']) {
    const scenario = join(folder, `${format}.scenario.json`);
    const args = ['record', scenario, '--to', join(folder, 'to'), '--reference', `${format}=native`];
    const run = rigproof(args);
    assert.equal(run.status, 2, run.output);
    assert.match(run.output, /of its regions/);
    assert.equal(rigproof([...args, '--allow-missing-atlas']).status, 0);
  }
});

test('content that is not read is named, in every format', () => {
  const six = (armature) => ({ ...skeletonOf('a', [], armature), version: '6.0', compatibleVersion: '5.5' });
  const ik = readJson(fixture('openbone/ik/ik.obone'));
  const folder = folderWith({
    'six_ske.json': six({ transform: [{ name: 'follow' }], physics: [{ name: 'tail' }] }),
    'six.scenario.json': scenarioOf('six_ske.json'),
    'plain_ske.json': six({ transform: [], physics: [] }),
    'a.scml': readFileSync(fixture('spriter/points/points.scml'), 'utf8').replace('"false"', '"ping_pong"'),
    'a.obone': { ...ik, skeleton: { ...ik.skeleton, lookAt: [{ id: 'c' }] } },
  });
  const run = checkSetup(folder, '--allow-missing-atlas');
  assert.deepEqual([run.status, run.report.summary.passed], [2, 1]);
  const errors = errorsOf(run);
  assert.match(errors['six_ske.json'], /transform constraint "follow".*physics constraint "tail"/);
  assert.match(errors['a.scml'], /does not read: ping_pong/);
  assert.match(errors['a.obone'], /does not read: the list "lookAt"/);

  const scenario = join(folder, 'six.scenario.json');
  assert.equal(check([scenario]).status, 2);
  assert.equal(rigproof(['dump', scenario]).status, 0, 'playing it judges nothing');
});

test('a dangling link that may stand for assets is an error at any depth', () => {
  const folder = folderWith({ 'a/b/ok_ske.json': skeletonOf('ok', []) });
  const ours = ['a/b/Robot.json', 'a/b/heroes', 'a/hero.txt', 'assets-1.2'];
  const foreign = ['a/.#ok_ske.json', '.cache', 'node_modules', 'a/b/ok.png', 'libgame.so.1'];
  for (const link of [...ours, ...foreign]) symlinkSync('../gone', join(folder, link));
  const run = checkSetup(folder);
  assert.deepEqual([run.status, run.report.summary.passed], [2, 1]);
  const errors = Object.entries(errorsOf(run)).filter(([, message]) => message);
  assert.deepEqual(
    errors.map(([name]) => name),
    ours,
  );
  for (const [, message] of errors) assert.match(message, /is a link to \.\.\/gone, which cannot be read/);
});

test('so is a folder that cannot be entered', { skip: process.getuid() === 0 && 'root reads all' }, () => {
  const folder = folderWith({ 'ok_ske.json': skeletonOf('ok', []), 'shut/deep/Robot.json': '{}' });
  for (const mode of [0o000, 0o444]) {
    chmodSync(join(folder, 'shut'), mode);
    const run = checkSetup(folder);
    chmodSync(join(folder, 'shut'), 0o755);
    assert.equal(run.status, 2);
    assert.match(run.output, /shut.*Permission denied/);
  }
});
