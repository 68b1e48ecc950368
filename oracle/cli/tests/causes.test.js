// A run's causes: where they send a porter, what they are called, and which hints they give.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check as checkAgainst, faultyPort, fixture, root, scratch, write } from './harness.js';

// Our runtime as the yardstick spares each check two starts of Node.
const check = (args) => checkAgainst([...args, '--reference', 'dragonbones=native', '--jobs', '1']);
const folders = (...names) => names.map((name) => fixture(`dragonbones/${name}`));
const ids = (run) => run.report.causes.map((cause) => cause.id);
const mistakes = (...names) => [
  '--port',
  `node '${join(root, 'oracle/formats/dragonbones/mistakes/port.js')}' ${names.join(' ')}`,
];

/** A rig with a slot on the bone `limb` for each display, whose regions stand in an atlas each. */
function rigWith({ displays = [{}], root = {}, limb = {}, color, animation = {} }) {
  const folder = scratch();
  const names = displays.map((_, i) => `part${i}`);
  const armature = {
    name: 'rig',
    bone: [
      { name: 'root', transform: root },
      { name: 'limb', parent: 'root', transform: { x: 10, ...limb } },
    ],
    slot: names.map((name) => ({ name, parent: 'limb', color })),
    skin: [{ slot: names.map((name, i) => ({ name, display: [{ name, ...displays[i] }] })) }],
    animation: [{ name: 'go', duration: 32, ...animation }],
  };
  names.forEach((name, i) => {
    const SubTexture = [{ name, x: 2, y: 2, width: 20, height: 10 }];
    const atlas = { name: 'rig', imagePath: `${i}.png`, width: 64, height: 64, SubTexture };
    write(join(folder, `rig_tex_${i}.json`), atlas);
  });
  const skeleton = { name: 'rig', version: '5.5', frameRate: 32, armature: [armature] };
  return write(join(folder, 'rig_ske.json'), skeleton);
}

const scenarioOn = (asset, steps) => write(join(scratch(), 'my.json'), { scenario: 1, asset, steps });

for (const [fault, lost] of [
  ['first-atlas', /^Every region of rig_tex_1\.json is missing\.$/],
  ['last-atlas', /^Every region of rig_tex_0\.json is missing\.$/],
]) {
  test(`a port that loads only the ${fault.replace('-', ' ')} is told which one it lacks`, () => {
    const run = check([rigWith({ displays: [{}, {}, {}] }), ...folders('display'), ...faultyPort(fault)]);
    assert.deepEqual(ids(run), ['dragonbones/slots/presence/atlas']);
    assert.match(run.report.causes[0].hint, lost);
  });
}

const triangle = {
  type: 'mesh',
  vertices: [0, 0, 9, 1, 2, 7],
  uvs: [0, 0, 1, 0, 0, 1],
  triangles: [0, 1, 2],
};
for (const [what, rig] of [
  ['an image', { limb: { skX: 50, skY: 20 } }],
  ['a mesh', { limb: { skX: 50, skY: 20 }, displays: [triangle] }],
  ['an image under an uneven scale', { root: { scX: 2 }, limb: { skX: 30, skY: 30 } }],
]) {
  test(`a port that drops the skew of ${what} is told so`, () => {
    const run = check([rigWith(rig), ...faultyPort('upright')]);
    assert.deepEqual(ids(run), ['dragonbones/slots/vertices/skew']);
    assert.match(run.report.causes[0].hint, /^Your value is what results without the skew/);
  });
}

test('a port whose images are never mirrored is told so', () => {
  const run = check([rigWith({ limb: { skX: 30, skY: 30, scY: -1 } }), ...faultyPort('unmirrored')]);
  assert.deepEqual(ids(run), ['dragonbones/slots/vertices/mirroring']);
});

for (const [port, folder, outcome] of [
  [mistakes('no-trim'), 'trim', 'without trimming'],
  [mistakes('trim-sign'), 'trim', 'with `frameX` and `frameY` negated'],
  [mistakes('no-deform-offset'), 'deform', 'without the `offset` of deform keys'],
  [faultyPort('no-seek'), 'seek', "without the scenario's `seek`"],
]) {
  test(`an experiment shows that the port plays ${outcome}`, () => {
    const [cause] = check([...folders(folder), ...port]).report.causes;
    assert.equal(cause.suspect, folder);
    assert.ok(cause.hint.startsWith(`Your value is what results ${outcome}.`), cause.hint);
  });
}

test('a value that no experiment gives is not said to result from one', () => {
  const run = check([...folders('bezier'), ...mistakes('curve-by-parameter')]);
  assert.equal(run.report.causes[0].suspect, 'bezier');
  assert.doesNotMatch(run.stdout, /what results|truncated/);
});

test('advice on rounding is given for an error of a percent, and not for one of a half', () => {
  const opaque = check([rigWith({ color: { aM: 50, rM: 20 } }), ...faultyPort('opaque')]);
  assert.match(opaque.report.causes[0].hint, /without the alpha/);
  assert.doesNotMatch(opaque.stdout, /rounded|truncated/);
  const truncated = check([...folders('color'), ...mistakes('color-truncated')]);
  assert.match(truncated.report.causes[0].hint, /rounded, not truncated/);
});

test('events that are lost get no advice on late ones', () => {
  const [cause] = check([rigWith({}), ...faultyPort('lost-completions')]).report.causes;
  assert.equal(cause.title, 'Events are lost: playback-event');
  assert.doesNotMatch(cause.hint, /delivered|next/);
});

test('a frame on a key is no boundary flip if the port never catches up', () => {
  const frame = [{ duration: 8 }, { duration: 24, events: [{ name: 'step' }] }];
  const rotateFrame = [{ duration: 8 }, { duration: 24, rotate: 40 }];
  const asset = rigWith({ animation: { frame, bone: [{ name: 'limb', rotateFrame }] } });
  const onKey = scenarioOn(asset, [{ play: 'go' }, { advance: 0.125, frames: 4 }]);
  const classes = (port) => check([onKey, ...port]).report.causes.map((cause) => cause.class);
  assert.deepEqual(classes(faultyPort('slow-clock')), ['boundary', 'boundary']);
  assert.deepEqual(classes(faultyPort('lost-frame-events')), ['missing']);
});

test('a cause keeps its id and title as unrelated bugs are fixed, and holds one group', () => {
  const assets = folders('deform', 'ik', 'fade');
  const all = check([...assets, ...mistakes('no-deform-offset', 'ik-bend', 'silent-instant-fades')]);
  const [left] = check([...assets, ...mistakes('no-deform-offset')]).report.causes;
  assert.equal(left.id, 'dragonbones/slots/vertices/deform');
  assert.deepEqual(ids(all).sort(), ['dragonbones/bones/ik', 'dragonbones/events/fade-event', left.id]);
  assert.equal(all.report.causes.find(({ id }) => id === left.id).title, left.title);
  for (const { origin, cause } of all.scenarios.flatMap(({ findings }) => findings ?? []))
    assert.equal(all.report.causes[cause].group, origin.group);
});

test('a cause that appears only together with another says to fix that one first', () => {
  const run = check([...folders('animation-scale'), ...mistakes('animation-scale-inverted')]);
  const [first, second] = run.report.causes;
  assert.deepEqual([first.group, first.after, second.group, second.after], ['bones', '', 'events', first.id]);
  assert.match(run.stdout, /Cause 2\..*\n +It appears only together with cause 1: fix that one first\./);
});
