// The reference driver, against values worked out from the fixtures' own numbers.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fixture, root, scratch, toLines, write } from '../../../cli/tests/harness.js';
import { ask, assertNear, DRIVER, filesOf, readText, scenariosOf } from './driver-client.js';

function play(name, steps, rig = 'arm') {
  const [answer] = ask([{ ...filesOf(name), rig, steps }]);
  assert.ok('end' in answer, answer.error);
  return answer.frames;
}
const setup = (name, rig) => play(name, [{ advance: 0 }], rig)[0];
const playFile = (name, scenario) =>
  ask(scenariosOf(name).filter((each) => each.name === scenario))[0].frames;
const slotOf = (frame, name) => frame.slots.find((slot) => slot.name === name);
const skeleton = (armature, version = '5.5') => write(join(scratch(), 'a_ske.json'), { version, armature });

/** Points of a space that is turned by `degrees` and has its origin at (x, y). */
function placed([x, y, degrees], points) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return points.map(([u, v]) => [x + cos * u - sin * v, y + sin * u + cos * v]);
}
const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

// Most fixtures have these two bones.
const ARM = [10, 5, 20];
const HAND = [...placed(ARM, [[40, 0]])[0], 20];

test('bones follow their keys, and a step of 0 moves nothing', () => {
  const [before, after] = play('rotate', [{ play: 'swing' }, { advance: 0 }, { advance: 2 / 24 }]);
  assertNear(before.bones.hand.slice(4), HAND.slice(0, 2));
  assert.deepEqual(before.events, []);
  assertNear(after.bones.hand.slice(4), placed([10, 5, 20 + 75 / 2], [[40, 0]]), 1e-5);
});

test('an image has the corners of its region about its pivot, and none without a region', () => {
  const frame = setup('image');
  assert.deepEqual(
    frame.slots.map((slot) => slot.name),
    ['centred', 'pivoted', 'placed'],
  );
  assertNear(slotOf(frame, 'centred').vertices, placed(ARM, box(-10, -5, 10, 5)));
  assertNear(slotOf(frame, 'pivoted').vertices, placed(ARM, box(0, -10, 20, 0)));
  assertNear(slotOf(frame, 'centred').uvs, box(2 / 64, 2 / 32, 22 / 64, 12 / 32));
});

test('trimmed, rotated and scaled regions', () => {
  assertNear(setup('trim').slots[0].vertices, placed(ARM, box(-15 + 3, -8 + 1, -12 + 20, -7 + 10)));
  assertNear(setup('atlas-scale').slots[0].vertices, placed(ARM, box(-20, -10, 20, 10)));
  const [rotated] = setup('rotated-region').slots;
  assertNear(rotated.vertices, placed(ARM, box(-5, -10, 5, 10)));
  assertNear(rotated.uvs, [22 / 64, 2 / 32, 22 / 64, 12 / 32, 2 / 64, 12 / 32, 2 / 64, 2 / 32]);
});

test('regions come from any atlas, and from a new skin', () => {
  const textures = (frame) => frame.slots.map((slot) => slot.texture);
  assert.deepEqual(
    textures(setup('several-atlases')),
    [0, 0, 1].map((page) => `several-atlases_${page}_tex.png`),
  );
  assert.deepEqual(textures(setup('embedded-atlas')), Array(2).fill('embedded-atlas_tex.png'));
  const [winter] = play('skin', [{ skin: 'winter' }, { advance: 0.1 }]);
  assertNear(winter.slots[0].vertices, placed(ARM, placed([5, 0, 15], box(-15, -4, 15, 4))));
});

test('a deform moves plain vertices, and a skinned mesh rests where it was bound', () => {
  const [frame] = play('deform', [{ play: 'ripple' }, { advance: 2 / 24 }]);
  assertNear(
    slotOf(frame, 'cloth').vertices,
    placed(ARM, [
      [0, 0],
      [22.5, -1.5],
      [24.05, 10],
      [0, 10],
    ]),
    1e-5,
  );
  // The file gives the bind pose to four decimals.
  assertNear(slotOf(frame, 'sleeve').vertices, [10, 5, 50, 0, 80, 25, 45, 30], 1e-2);
});

test('a surface maps its square of 400 onto its grid', () => {
  const surface = {
    type: 'surface',
    name: 'sheet',
    segmentX: 1,
    segmentY: 1,
    vertices: [0, 0, 40, 0, 0, 80, 40, 80],
  };
  const mesh = { type: 'mesh', name: 'red', vertices: [0, -100, 100, 0, -100, 150], uvs: [0, 0, 1, 0, 0, 1] };
  const slot = [{ name: 'cloth', parent: 'sheet', display: [mesh] }];
  const asset = skeleton([{ name: 'a', bone: [surface], slot, skin: [{ slot }] }]);
  const [{ frames }] = ask([{ ...filesOf('trim'), asset, rig: 'a', steps: [{ advance: 0 }] }]);
  assert.deepEqual(frames[0].bones, {});
  assertNear(frames[0].slots[0].vertices, [20, 20, 30, 40, 10, 70]);
});

test('colours, offsets and blend modes', () => {
  assertNear(slotOf(setup('alpha'), 'front').color, [1, 1, 1, 0.5 * 0.8 * 0.5]);
  assertNear(setup('color-offset').slots[0].color_offset, [0.2, 0.4, -0.2, 10 / 255]);
  for (const { name, blend } of setup('blend-mode', 'modes').slots)
    assert.equal(blend.replace('_', ''), name);
});

test('nested rigs are drawn in place, in the space and with the alpha of their hosts', () => {
  const [frame] = play('nested', [{ play: 'swing' }, { advance: 4 / 24 }]);
  assert.deepEqual(
    frame.slots.map((slot) => slot.name),
    ['body', 'hand/blade', 'hand/top/blade', 'glove'],
  );
  assertNear(slotOf(frame, 'hand/top/blade').color[3], 0.7 * 0.5);
  const inWand = [(12 + 5) * 1.5, 0];
  assertNear(
    frame.nested_bones['hand/tip'].slice(4),
    placed([10, 5, 50], placed([43, 0, 15], [inWand])),
    1e-5,
  );
  assert.ok(frame.events.some(({ name, rig }) => name === 'whoosh' && rig === 'wand'));
});

test('events come in order, with their details, and sounds reach the application', () => {
  const [{ events }] = play('user-data', [{ play: 'hit' }, { advance: 1 }]);
  const types = ['fadeIn', 'fadeInComplete', 'start', 'frameEvent', 'loopComplete', 'complete'];
  assert.deepEqual(
    events.map((event) => event.type),
    types,
  );

  assert.deepEqual(events[3], {
    type: 'frameEvent',
    ...{ name: 'damage', time: 3 / 24, rig: 'arm', animation: 'hit', bone: 'hand', slot: 'item' },
    ...{ ints: [12, -3], floats: [0.1, 2.5], strings: ['fire', '火'] },
  });
  const frames = play('sound', [{ play: 'steps' }, { advance: 0.1, frames: 3 }]);
  assert.deepEqual(
    frames.map((frame) => frame.sounds),
    [['left'], [], ['right']],
  );
});

test('a listener starts its animation once', () => {
  const events = playFile('listener', 'starts-another-animation').flatMap((frame) => frame.events);
  const started = events.filter((event) => event.type === 'fadeIn').map((event) => event.animation);
  assert.deepEqual(started, ['swing', 'nod', 'wave']);
});

test('boxes and queries', () => {
  const [, { boxes, hits }] = playFile('bounding-box', 'points');
  assertNear(boxes[0].vertices, box(-40, -5, -20, 5));
  assertNear(boxes[1].vertices, placed(ARM, box(-12, -6, 12, 6)));
  assert.deepEqual(
    hits.map((hit) => hit.slot),
    ['rectangle', null, 'ellipse', null, 'polygon', null],
  );
  const [through] = playFile('bounding-box', 'segments')[1].hits;
  assertNear([through.vertices, through.normals], [-40, 0, -20, 2, -1, 0, 1, 0]);
});

test('an animated IK weight steps at its keys', () => {
  const frames = play('ik-timeline', [{ play: 'release' }, { advance: 0.05, frames: 3 }], 'leg');
  assertNear(frames[0].bones.toe.slice(4), [15, 50]);
  assert.deepEqual(frames[1].bones, frames[0].bones);
  assert.notDeepEqual(frames[2].bones, frames[1].bones);
});

test('the deform of a second mesh of the same name piles up from frame to frame', () => {
  const reach = (frames) => {
    const frame = play('shared-deform', [{ play: 'ripple' }, { advance: 0.16 / frames, frames }]).at(-1);
    return frame.slots.map(({ vertices: [x0, y0, x1, y1] }) => Math.hypot(x1 - x0, y1 - y0));
  };
  const [coarse, fine] = [reach(2), reach(100)];
  assertNear(fine[0], coarse[0]);
  assert.ok(fine[1] > 5 * coarse[1]);
});

test('describe gives lengths and keys in seconds of play, and the warnings of the core', () => {
  const slot = [{ name: 's', parent: 'b', display: [{ type: 'armature', name: 'absent' }] }];
  const asset = skeleton([{ name: 'a', bone: [{ name: 'b' }, { name: 'b' }], slot, skin: [{ slot }] }]);
  const requests = [filesOf('animation-scale'), filesOf('timeline-offset'), filesOf('mesh'), { asset }];
  const [scaled, offset, mesh, odd] = ask(requests.map((files) => ({ describe: 1, ...files })));
  assert.deepEqual(scaled.rigs[0].animations[0], { name: 'slow', duration: 0.5, keys: [0, 0.5] });
  assertNear(offset.rigs[0].animations[0].keys, [0, 0.1, 0.25, 0.35, 0.5]);
  assert.equal(mesh.rigs[0].values_per_frame, 3 * 6 + 4 + 4 * 2);
  assert.deepEqual(odd.warnings, ['Same bone: b', 'No armature data: absent']);
});

test('describe warns of regions that the atlases lack', () => {
  const [lacking, whole] = ask(['image', 'hero'].map((name) => ({ describe: 1, ...filesOf(name) })));
  assert.deepEqual(lacking.warnings, ['Not drawn, since no atlas has the region: absent']);
  assert.deepEqual(whole.warnings, []);
});

test('text may be UTF-16', () => {
  const [scenario] = scenariosOf('names');
  const little = Buffer.from(`\ufeff${readText(scenario.asset)}`, 'utf16le');
  const copies = [little, Buffer.from(little).swap16()].map((bytes) =>
    write(join(scratch(), 'a.json'), bytes),
  );
  const [plain, ...others] = ask([scenario, ...copies.map((asset) => ({ ...scenario, asset }))]);
  assert.equal(plain.frames[0].slots[0].name, 'épée 🗡');
  assert.deepEqual(others, [plain, plain]);
});

test('a bad file gets an error with its name and the cause, and spoils no later answer', () => {
  const slot = [{ name: 's', parent: 'b', display: [{ type: 'armature', name: 'a' }] }];
  const broken = { name: 'x', frame: [{ event: 'left over' }], bone: 7 };
  const binary = readFileSync(fixture('dragonbones/binary/binary_ske.dbbin'));
  const cases = [
    [join(scratch(), 'absent.json'), /no such file/],
    [write(join(scratch(), 'cut.json'), '{"version": '), /not valid JSON/],
    [write(join(scratch(), 'cut.dbbin'), binary.subarray(0, -20)), /the core fails on it/],
    [skeleton([], '6.0'), /format version 6\.0.*5\.6/],
    [skeleton([]), /no armature/],
    [
      skeleton([
        {
          bone: [
            { name: 'b', parent: 'c' },
            { name: 'c', parent: 'b' },
          ],
        },
      ]),
      /cycle: "b", "c"/,
    ],
    [skeleton([{ bone: [{ name: 'b' }], ik: [{ bone: 'b', target: 'b' }] }]), /cycle: "b"/],
    [skeleton([{ name: 'a', bone: [{ name: 'b' }], slot, skin: [{ slot }] }]), /"a" contains itself/],
    [skeleton([{ animation: [broken] }]), /the core fails on it/],
  ];
  const good = scenariosOf('rotate')[1];
  const answers = ask([...cases.map(([asset]) => ({ describe: 1, asset })), good]);
  cases.forEach(([asset, cause], i) => {
    assert.ok(answers[i].error.startsWith(asset), answers[i].error);
    assert.match(answers[i].error, cause);
  });
  assert.deepEqual(answers.at(-1), ask([good])[0]);
});

test('a step that names what the rig lacks is an error', () => {
  const cases = [
    [{ play: 'fly' }, /no animation "fly"/],
    [{ fade: 'swing', mask: ['tail'] }, /no bone "tail"/],
    [{ display: 0, slot: 'hat' }, /no slot "hat"/],
    [{ skin: 'gold' }, /no skin "gold"/],
    [{ nest: 'ghost', slot: 'hand' }, /no rig "ghost"/],
    [{ play: 'swing', in: ['body'] }, /shows no nested rig/],
    [{ flip: 'z' }, /not one of x, y, xy, none/],
    [{ hit_point: [1] }, /takes 2 numbers/],
  ];
  const answers = ask(cases.map(([step]) => ({ ...filesOf('nested'), rig: 'arm', steps: [step] })));
  cases.forEach(([, cause], i) => assert.match(answers[i].error, cause));
});

test('a file that changes between scenarios is read again', async () => {
  const asset = join(scratch(), 'a_ske.json');
  const driver = spawn(DRIVER[0], DRIVER.slice(1));
  const lines = createInterface({ input: driver.stdout })[Symbol.asyncIterator]();
  const seen = [];
  for (const name of ['one', 'two']) {
    write(asset, { version: '5.5', armature: [{ name }] });
    driver.stdin.write(toLines([{ describe: 1, asset }]));
    seen.push(JSON.parse((await lines.next()).value).rigs[0].name);
  }
  driver.stdin.end();
  assert.deepEqual(seen, ['one', 'two']);
});

test('another build of the core is loaded from a script', () => {
  // The package, made into a script that extends a renderer's class, with its rotations doubled.
  const folder = join(root, 'node_modules/@flyskypie/dragonbones-js');
  const [body, names] = readText(join(folder, 'dist/dragonbones-js.js')).split(/^export /m);
  const members = names.replace(/(\S+) as (\w+)/g, '$2: $1');
  const script = [
    'class View extends PIXI.Sprite {}',
    body,
    `var dragonBones = ${members}`,
    'dragonBones.Transform.DEG_RAD *= 2;',
  ].join('\n');
  const [{ frames }] = ask(
    [scenariosOf('rotate')[0]],
    [...DRIVER, write(join(scratch(), 'core.js'), script)],
  );
  assertNear(frames[0].bones.hand.slice(4), placed([10, 5, 40], [[40, 0]]));

  const other = spawnSync(DRIVER[0], [
    DRIVER[1],
    write(join(scratch(), 'other.js'), 'var dragonBones = {};'),
  ]);
  assert.equal(other.status, 2);
  assert.match(String(other.stderr), /other\.js: cannot load the DragonBones core/);
});

test('a z-order key on which the core would count for ever is refused', () => {
  const withOrder = (zOrder) => {
    const slot = ['a', 'b', 'c'].map((name) => ({ name, parent: 'root' }));
    const animation = [{ name: 'swap', duration: 1, zOrder: { frame: [{ duration: 1, zOrder }] } }];
    const armature = [{ name: 'rig', bone: [{ name: 'root' }], slot, animation }];
    return {
      describe: 1,
      asset: write(join(scratch(), 'z_ske.json'), { version: '5.5', armature }),
      atlases: [],
    };
  };
  const [sound, ...endless] = ask(
    [
      [0, 1],
      ['1', 1],
      [null, 1],
      [0.5, 1],
      [1, 1, 0, 1],
    ].map(withOrder),
  );
  assert.equal(sound.rigs.length, 1);
  for (const { error } of endless) assert.match(error, /z_ske.json: a z-order key lists the slot/);
});
