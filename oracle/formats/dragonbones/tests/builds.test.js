// The driver on other builds of the core than the default one.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fixture, scratch } from '../../../cli/tests/harness.js';
import { atlasOf, folderWith, skeletonOf } from '../../../cli/tests/made-files.js';
import { buildOf, MAKERS_5_6, MAKERS_6_0, scriptOf } from './builds.js';
import { ask, assertNear, DRIVER, filesOf, FIXTURES, scenariosOf } from './driver-client.js';

const reference = (build) => [...DRIVER, '--reference', build];
const start = (build) => spawnSync(DRIVER[0], reference(build).slice(1), { input: '', encoding: 'utf8' });

function filesWith(armature, version = '5.5') {
  const skeleton = { ...skeletonOf('a', ['head'], armature), version, compatibleVersion: '5.5' };
  const folder = folderWith({ 'a_ske.json': skeleton, 'a_tex.json': atlasOf('a') });
  return { ...filesOf('a', folder), rig: 'rig' };
}

test('5.6 draws what 5.7 does where nothing changed between them', () => {
  const scenarios = ['image', 'trim', 'mesh', 'skinning', 'color', 'additive', 'flip'].flatMap(scenariosOf);
  const drawn = (answers) => answers.map(({ end, frames }) => [end, frames.map((frame) => frame.slots)]);
  assert.deepEqual(drawn(ask(scenarios, reference('5.6'))), drawn(ask(scenarios)));
  const requests = ['mesh', 'nested'].map((name) => ({ describe: 1, ...filesOf(name) }));
  const rigs = (answers) => answers.map((answer) => answer.rigs);
  assert.deepEqual(rigs(ask(requests, reference('5.6'))), rigs(ask(requests)));
});

test('as a reference, 5.6 refuses what it would pass over, but not neutral values', () => {
  const mesh = { type: 'mesh', name: 'head', vertices: [0, 0], weights: [1, 0, 1], bones: [0] };
  const cases = [
    [
      { bone: [{ name: 'root', alpha: 0.5 }] },
      /5\.6\.300 does not read: the alpha of the bone or slot "root"/,
    ],
    [{ slot: [{ name: 'head', parent: 'root', zIndex: 2 }] }, /zIndex of the slot "head"/],
    [{ animation: [{ name: 'dim', timeline: [{ type: 60 }] }] }, /"timeline" of the animation "dim"/],
    [{ skin: [{ slot: [{ name: 'head', display: [mesh] }] }] }, /weights without a bind pose/],
  ];
  const steps = [{ advance: 0 }];
  const requests = cases.map(([armature]) => ({ ...filesWith(armature), steps }));
  ask(requests, reference('5.6')).forEach(({ error }, i) => assert.match(error, cases[i][1]));

  const neutral = filesWith({ bone: [{ name: 'root', alpha: 1 }], animation: [{ name: 'a', timeline: [] }] });
  const blend = [{ play: 'a' }, { parameter: 1 }];
  const answers = ask(
    [steps, blend].map((steps) => ({ ...neutral, steps })),
    reference('5.6'),
  );
  assert.equal(answers[0].end, 1);
  assert.match(answers[1].unsupported, /"parameter", which came with 5\.7/);
  assert.equal(ask([requests[0]], [...DRIVER, '5.6'])[0].end, 1, 'as a port, it plays on');
});

test('a build for any engine loads without it, also from the folder of a checkout', () => {
  const engines = `
    var global = window; if (CC_EDITOR) throw new Error('not here');
    class A extends Phaser.GameObjects.Container {}
    class B extends egret.Event {}
    class C extends Hilo.Container {}
    cc._decorator.ccclass('D')(class extends cc.Component {});
    dragonBones.DragonBones.yDown = false;
    const { advanceTime } = dragonBones.WorldClock.prototype;
    dragonBones.WorldClock.prototype.advanceTime = function (time) { console.log('tick'); advanceTime.call(this, time); };`;
  const checkout = folderWith({
    'Pixi/4.x/out/dragonBones.js': scriptOf('5.6', engines),
    'Hilo/1.x/out/dragonBones.js': 'older',
  });
  const [scenario] = scenariosOf('trim');
  const [catalog, played] = ask([{ describe: 1, ...filesOf('trim') }, scenario], reference(checkout));
  assert.match(catalog.producer, /^DragonBones JS 5\.6\.300 \(Pixi\/4\.x\/out\/dragonBones\.js, sha256 /);
  assert.deepEqual(played.frames, ask([scenario])[0].frames);
  assert.match(start(scratch()).stderr, /the folder has no dragonBones\.js/);
});

test('the self-test names the build and what it gets wrong', () => {
  const after = (name, method, code) => `
    const own = dragonBones.${name}.prototype.${method};
    dragonBones.${name}.prototype.${method} = function (...all) { const result = own.apply(this, all); ${code}; return result; };`;
  for (const [code, cause] of [
    ['dragonBones.Transform.DEG_RAD *= 2;', /for the matrix of a bone, not \[ 0, 1, -1, 0, 10, 55 \]/],
    [after('Slot', 'update', 'this._pivotX = 0'), /the corners of an image/],
    [after('Slot', 'update', 'this._displayFrame?.deformVertices.fill(0)'), /a deformed mesh/],
    [after('Slot', 'update', 'this._geometryBones.fill(this.parent)'), /a skinned mesh/],
    [after('Slot', 'update', 'this._globalAlpha = undefined'), /NaN \] for the colour of a slot/],
    ['dragonBones.DragonBones.prototype.bufferEvent = () => {};', /\[\] for the events/],
    ['dragonBones.Armature.prototype.getSlots = null;', /getSlots is not a function/],
  ]) {
    const { status, stderr } = start(buildOf('5.7', code));
    assert.equal(status, 2, code);
    assert.match(stderr, /^DragonBones JS 5\.7\.000 \(core\.js, sha256 \w+\) .* fails the self-test/);
    assert.match(stderr, cause);
  }
});

test('a build that misplaces trimmed images says so of the assets that have some', () => {
  const code = `
    const own = dragonBones.Slot.prototype.update;
    dragonBones.Slot.prototype.update = function (index) {
      own.call(this, index);
      if (this._textureData?.frame) this._pivotX = this._textureData.frame.width / 2;
    };`;
  const requests = ['trim', 'image'].map((name) => ({ describe: 1, ...filesOf(name) }));
  const [trimmed, whole] = ask(requests, reference(buildOf('5.7', code)));
  assert.match(trimmed.notes.join(), /misplaces trimmed images/);
  assert.deepEqual([whole.notes, ask(requests)[0].notes], [[], []]);
});

test('each scenario draws the same random numbers, those of MINSTD', () => {
  const code = `
    const own = dragonBones.WorldClock.prototype.advanceTime;
    dragonBones.WorldClock.prototype.advanceTime = function (time) {
      own.call(this, time);
      this._animatebles[0].getBones()[0].globalTransformMatrix.tx = Math.random() * (2 ** 31 - 1);
    };`;
  const scenario = { ...filesWith({}), steps: [{ advance: 0.1, frames: 3 }] };
  for (const { frames } of ask([scenario, scenario], [...DRIVER, buildOf('5.7', code)])) {
    assertNear(
      frames.map((frame) => frame.bones.root[4]),
      [48271, 182605794, 1291394886],
      1e-3,
    );
  }
});

test("the pinned 5.6 gives the bits of the makers' 5.6.300 on every fixture", MAKERS_5_6.needed, () => {
  const scenarios = FIXTURES.flatMap(scenariosOf);
  assert.deepEqual(ask(scenarios, reference('5.6')), ask(scenarios, reference(MAKERS_5_6.path)));
});

const ask6 = (...requests) => ask(requests, reference(MAKERS_6_0.path));

test('6.0 plays constraints, and its wind blows the same in each scenario', MAKERS_6_0.needed, () => {
  const bone = [{ name: 'root' }, { name: 'other' }, { name: 'tail', parent: 'root', length: 20 }];
  const steps = [{ play: 'sway' }, { advance: 1 / 24 }];
  const transform = [{ name: 't', target: 'root', bones: ['other'], offset: {}, translateWeight: 1 }];
  const gusts = (windDisturbance) => {
    const physics = [
      {
        name: 'p',
        bone: 'tail',
        x: 1,
        y: 1,
        fps: 60,
        mass: 1,
        weight: 1,
        limit: 500,
        inertia: 0.5,
        strength: 100,
        damping: 0.15,
        wind: 2,
        windDisturbance,
      },
    ];
    return { ...filesWith({ bone, physics }, '6.0'), steps: [...steps, { advance: 0.05, frames: 9 }] };
  };
  const [followed, ...blown] = ask6(
    { ...filesWith({ bone, transform }, '6.0'), steps },
    gusts(5),
    gusts(5),
    gusts(0),
  );
  assertNear(followed.frames[0].bones.other[4], 4);
  assert.deepEqual(blown[0], blown[1]);
  assert.notDeepEqual(blown[0], blown[2]);
});

test('a shape of 6.0 is a slot whose vertices are its control points', MAKERS_6_0.needed, () => {
  const shape = { vertices: [0, 0, 1, 2, 3, 4], paths: [{ indexes: [0], style: {} }] };
  const display = [{ type: 'shape', name: 'blob', shape, transform: { y: 10 }, mask: true, maskRange: 1 }];
  const files = filesWith({ skin: [{ slot: [{ name: 'head', display }] }] }, '6.0');
  const [catalog, { frames }] = ask6(
    { describe: 1, ...files },
    { ...files, steps: [{ play: 'sway' }, { advance: 1 / 24 }] },
  );
  assertNear(frames[0].slots[0].vertices, [4, 10, 5, 12, 7, 14]);
  assert.deepEqual(catalog.rigs[0].animations[0].keys, [0, 2 / 24]);
  assert.deepEqual(catalog.notes, ['what a mask clips is not compared: blob']);
});

test('6.0 says what it gets wrong, and refuses what it would misread or hang on', MAKERS_6_0.needed, () => {
  const bone = ['root', 'other'].map((name) => ({ name }));
  const follow = (target, moved) => ({ name: target, target, bones: [moved], offset: {} });
  const [trimmed, binary, scaled, cycle] = ask6(
    ...[
      filesOf('trim'),
      { asset: fixture('dragonbones/binary/binary_ske.dbbin') },
      filesOf('timeline-scale'),
      filesWith({ bone, transform: [follow('root', 'other'), follow('other', 'root')] }, '6.0'),
    ].map((files) => ({ describe: 1, ...files })),
  );
  assert.match(trimmed.notes.join(), /misplaces trimmed images/);
  assert.match(binary.error, /misreads binary files older than format 6\.0/);
  assert.match(scaled.error, /does not read: the scale or offset of the timeline/);
  assert.match(cycle.error, /form a cycle: "root", "other"/);
});
