import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, copyFixture, fixture, parseLines, rigproof, root, scratch, write } from './harness.js';

const wide = ['--suite', 'wide'];
const withMistake = (name) => [
  '--port',
  `node '${join(root, 'oracle/formats/dragonbones/mistakes/port.js')}' ${name}`,
];
const listed = (...args) => parseLines(rigproof(['scenarios', ...args]).stdout);
const kindsOf = (scenarios) => new Set(scenarios.map(({ name }) => name.split('@')[1]));

/** A rig without scenario files, with two events in a row and a display key. */
function ownAsset() {
  const boxes = (size) => ['a', 'b'].map((name) => ({ type: 'boundingBox', name, width: size++, height: 9 }));
  const skin = (name, size) => ({ name, slot: [{ name: 'hand', display: boxes(size) }] });
  const swing = {
    name: 'swing',
    duration: 24,
    frame: [
      { duration: 2 },
      { duration: 2, events: [{ name: 'lift' }] },
      { duration: 20, events: [{ name: 'hit' }] },
    ],
    slot: [{ name: 'hand', displayFrame: [{ duration: 12 }, { duration: 12, value: 1 }] }],
  };
  const rig = {
    name: 'rig',
    bone: [{ name: 'root' }],
    slot: [{ name: 'hand', parent: 'root' }],
    skin: [skin('default', 10), skin('big', 20)],
    animation: [swing],
  };
  return write(join(scratch(), 'own_ske.json'), {
    name: 'own',
    version: '5.5',
    frameRate: 24,
    armature: [rig],
  });
}

test('the wide suite catches, on a plain asset, mistakes that the basic one misses', () => {
  for (const [mistake, scenario] of [
    ['first-step-drops-events', 'rig/swing@long-steps'],
    ['stopped-seek-keeps-display', 'rig/swing@seek'],
  ]) {
    const args = [ownAsset(), '--boundaries', 'off', ...withMistake(mistake)];
    assert.equal(check(args).status, 0);
    const run = check([...args, ...wide]);
    assert.equal(run.scenarios.find(({ name }) => name === scenario).status, 'fail', run.output);
  }
});

test('our runtime passes every kind of wide scenario, and the basic ones stay as they are', () => {
  const asset = ownAsset();
  const run = check([asset, ...wide]);
  assert.equal(run.status, 0, run.output);
  const kinds =
    'skins long-steps seek fade-across-events reverse uneven 10fps 144fps flip layer-swing then-swing';
  assert.deepEqual([...kindsOf(run.scenarios)].slice(-11), kinds.split(' '));
  const basic = listed(asset);
  assert.deepEqual(listed(asset, ...wide).slice(0, basic.length), basic);
});

test('a port is sent no wide scenario with a step that it is without', () => {
  const steps = listed(ownAsset(), ...wide, '--without', 'seek,flip,on').flatMap((one) => one.steps);
  assert.ok(steps.some((step) => 'skin' in step));
  assert.ok(!steps.some((step) => 'seek' in step || 'flip' in step || 'on' in step));
});

test('Spriter and OpenBone get their own steps', () => {
  for (const [format, folder, step] of [
    ['spriter', 'character-map', 'character_map'],
    ['openbone', 'skins', 'skin'],
  ]) {
    const native = ['--reference', `${format}=native`, '--actual', scratch()];
    const scenarios = listed(copyFixture(`${format}/${folder}`), ...wide, ...native);
    const skins = scenarios.find(({ name }) => name.endsWith('@skins'));
    assert.ok(skins.steps.some((one) => step in one));
    assert.ok(kindsOf(scenarios).has('seek') && kindsOf(scenarios).has('reverse'));
  }
});

test('recordings without the wide suite say that it was not compared', () => {
  const run = check([fixture('dragonbones/rotate'), '--traces', fixture('dragonbones'), ...wide]);
  assert.match(run.output, /not compared, for lack of stored results: \d+ scenarios of the wide suite/);
  const [asset, traces] = [ownAsset(), scratch()];
  assert.equal(rigproof(['record', asset, ...wide, '--to', traces]).status, 0);
  const again = check([asset, '--traces', traces, ...wide]);
  assert.ok(kindsOf(again.scenarios).has('seek') && !again.output.includes('for lack of'), again.output);
});

test('wide scenarios that do not fit the budget are named as not compared', () => {
  // Each skin takes a frame, and a rig without animations has only three basic ones.
  const skin = Array.from({ length: 20 }, (_, i) => ({ name: `skin${i}` }));
  const rig = { name: 'rig', bone: [{ name: 'root' }], skin };
  const asset = write(join(scratch(), 'a_ske.json'), { version: '5.5', frameRate: 24, armature: [rig] });
  const notes = (...flags) => check([asset, ...flags]).report.assets[0].notes ?? [];
  assert.deepEqual(notes(), []);
  assert.match(notes(...wide).join(), /not compared, to stay within the budget of frames: .*\(rig@skins\)/);
});
