// Pixels, because a uv that the runtime and its reference both get wrong passes every comparison.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, scratch, write } from '../../../oracle/cli/tests/harness.js';
import { QUARTERS, dragonbones, openbone, spriter } from './cards.js';
import { BACKGROUND, bitmap, screenshot } from './pictures.js';

/** Near each corner of a square that fills the view, and so also near the edge of its region. */
const CORNERS = [
  [0.12, 0.12],
  [0.88, 0.12],
  [0.12, 0.88],
  [0.88, 0.88],
];
const near = (color, wanted) => color.every((channel, i) => Math.abs(channel - wanted[i]) <= 3);

function assertQuarters(file, wanted, size) {
  const { at, stderr } = screenshot([file], size);
  assert.equal(stderr, '');
  const seen = CORNERS.map(([u, v]) => at(u, v));
  assert.ok(
    seen.every((color, i) => near(color, wanted[i])),
    JSON.stringify({ seen, wanted }),
  );
  assert.deepEqual(at(0.02, 0.5), BACKGROUND);
}

const shaded = (shade) => QUARTERS.map((texel) => texel.map((c, i) => Math.min(255, shade(c, i))));

for (const card of [dragonbones, spriter, openbone]) {
  for (const mesh of card === spriter ? [false] : [false, true]) {
    for (const rotated of [false, true]) {
      test(`${card.name}: a ${rotated ? 'rotated ' : ''}${mesh ? 'mesh' : 'trimmed image'} stands upright`, () => {
        assertQuarters(card({ rotated, mesh }), QUARTERS);
      });
    }
  }
}

test('an atlas that does not state its size', () => assertQuarters(dragonbones({ sized: false }), QUARTERS));

test('a large picture of a large texture', () => {
  const file = dragonbones({ mesh: true });
  const side = 1024;
  write(
    join(file, '../page.bmp'),
    bitmap(side, side, (x, y) => QUARTERS[2 * (y >= side / 2) + (x >= side / 2)]),
  );
  const SubTexture = [{ name: 'card', width: side, height: side }];
  write(join(file, '../card_tex.json'), { imagePath: 'page.bmp', width: side, height: side, SubTexture });
  assertQuarters(file, QUARTERS, '1600x1600');
});

test('colours and blend modes', () => {
  const cases = [
    [dragonbones({ slot: { color: { rM: 50, bO: 40 } } }), (c, i) => [c / 2, c, c + 40][i]],
    [dragonbones({ slot: { color: { aM: 50 } } }), (c, i) => (c + BACKGROUND[i]) / 2],
    [dragonbones({ slot: { blendMode: 'add' } }), (c, i) => c + BACKGROUND[i]],
    [dragonbones({ slot: { blendMode: 'multiply' } }), (c, i) => (c * BACKGROUND[i]) / 255],
    [openbone({ slot: { dark: '#400000' } }), (c, i) => c + (i === 0 ? 64 * (1 - c / 255) : 0)],
  ];
  for (const [file, shade] of cases) assertQuarters(file, shaded(shade));
});

test('a mask hides what is outside it', () => {
  const upperHalf = [-1, 4.5, 10, 4.5, 10, 10, -1, 10];
  assertQuarters(openbone({ mesh: true, mask: upperHalf }), [
    ...QUARTERS.slice(0, 2),
    BACKGROUND,
    BACKGROUND,
  ]);
});

/** The middle of the pixels of one colour. */
function whereIs(color, { at }) {
  const found = [];
  for (let v = 0.0025; v < 1; v += 0.005) {
    for (let u = 0.0025; u < 1; u += 0.005) if (near(at(u, v), color)) found.push([u, v]);
  }
  assert.ok(found.length > 10, `${color} is not in the picture`);
  const mean = (axis) => found.reduce((sum, point) => sum + point[axis], 0) / found.length;
  return { u: mean(0), v: mean(1) };
}

test('the hero has his face above his boots and his cape behind him, and moves', () => {
  const hero = [fixture('dragonbones/hero/hero_ske.json'), '--animation', 'walk'];
  const picture = screenshot(hero);
  const face = whereIs([246, 201, 160], picture);
  const cape = whereIs([226, 72, 61], picture);
  const boots = whereIs([122, 74, 38], picture);
  const tunic = whereIs([59, 125, 216], picture);
  const where = JSON.stringify({ face, cape, tunic, boots });
  assert.ok(face.v < tunic.v && tunic.v < boots.v && cape.u < tunic.u, where);
  assert.deepEqual(screenshot(hero).bytes, picture.bytes);
  assert.notDeepEqual(screenshot([...hero, '--time', '0.25']).bytes, picture.bytes);
});

test('in the scene, the ranger aims at the pointer, and takes a weapon and an outfit from the armoury', () => {
  const scene = (...flags) => screenshot(['--scene', fixture('dragonbones/scene'), ...flags]);
  const [tunic, suit, muzzle] = [
    [70, 150, 80],
    [235, 130, 40],
    [110, 240, 240],
  ];
  const body = whereIs(tunic, scene());
  for (const [x, y] of [
    [190, 20],
    [10, 170],
  ]) {
    const picture = scene('--press', 'wwoo', '--pointer', `${x}x${y}`);
    assert.equal(picture.stderr, '');
    assert.ok(Math.abs(whereIs(suit, picture).v - body.v) < 0.03);
    assert.throws(() => whereIs(tunic, picture), /not in the picture/);
    const angleTo = ({ u, v }) => Math.atan2(v - body.v, u - body.u);
    assert.ok(Math.abs(angleTo(whereIs(muzzle, picture)) - angleTo({ u: x / 200, v: y / 200 })) < 0.4);
  }
  assert.deepEqual(scene('--press', 'wowowo').bytes, scene().bytes);
});

test('what is missing or wrong is said', () => {
  const untextured = screenshot([fixture('openbone/mesh/mesh.obone')]);
  assert.equal(untextured.status, 0);
  assert.match(untextured.stderr, /cannot find or read the image/);
  for (const [args, complaint] of [
    [[write(join(scratch(), 'notes.json'), {})], /notes\.json: is not a supported asset \(dragonbones/],
    [[fixture('spriter/robot/robot.scml'), '--animation', 'fly'], /animation.*fly/],
    [[fixture('spriter/robot/robot.scml'), '--time', 'soon'], /--time takes/],
  ]) {
    const { status, stderr } = screenshot(args);
    assert.equal(status, 2);
    assert.match(stderr, complaint);
  }
});
