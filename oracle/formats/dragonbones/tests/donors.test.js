// A step's second file is treated as the scenario's own asset is.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  check,
  copyFixture,
  parseLines,
  readJson,
  rigproof,
  root,
  scratch,
  write,
} from '../../../cli/tests/harness.js';
import { atlasOf, folderWith, skeletonOf } from '../../../cli/tests/made-files.js';

const mistaken = (name) => [
  '--port',
  `node '${join(root, 'oracle/formats/dragonbones/mistakes/port.js')}' ${name}`,
];

/** A scenario that stands apart from its asset, and whose donor is in a folder of its own. */
function setUp(step = { skin: 'default', exclude: ['body', 'charm'] }, from = {}) {
  const top = scratch();
  const assets = copyFixture('dragonbones/game-outfit', join(top, 'hero'));
  const donor = join(top, 'shop/wardrobe_ske.json');
  for (const file of ['wardrobe_ske.json', 'wardrobe_tex.json']) {
    write(join(top, 'shop', file), readFileSync(join(assets, file)));
    rmSync(join(assets, file));
  }
  const steps = [
    { play: 'swing' },
    { ...step, from: { asset: '../shop/wardrobe_ske.json', ...from } },
    { advance: 0.03, frames: 3 },
  ];
  const file = write(join(top, 'tests/a.scenario.json'), {
    scenario: 1,
    asset: '../hero/game-outfit_ske.json',
    rig: 'arm',
    steps,
  });
  const changeDonor = () =>
    write(donor, readFileSync(donor, 'utf8').replace('"x": 3', '"x": 4').replace('34', '35'));
  return { top, file, donor, changeDonor };
}

const requestFor = (file) => parseLines(rigproof(['scenarios', file]).stdout)[0];

test('a port gets the donor absolute and filled in, under an id that follows its content', () => {
  const { top, file, donor, changeDonor } = setUp();
  const request = requestFor(file);
  assert.deepEqual(request.steps[1].from, {
    asset: donor,
    atlases: [join(top, 'shop/wardrobe_tex.json')],
    rig: 'knight',
  });
  assert.equal(requestFor(setUp().file).id, request.id);
  changeDonor();
  assert.notEqual(requestFor(file).id, request.id);
});

test('a changed donor is a miss in the cache', () => {
  const { file, changeDonor } = setUp();
  const env = { ...process.env, RIGPROOF_CACHE: scratch() };
  assert.equal(check([file], { env }).status, 0);
  changeDonor();
  const run = check([file], { env });
  assert.equal(run.status, 0, run.output);
});

test('a recording moves with its files, and is stale once the donor changes', () => {
  const { top, file } = setUp();
  assert.equal(rigproof(['record', file, '--to', join(top, 'traces')]).status, 0);
  const moved = join(scratch(), 'moved');
  renameSync(top, moved);
  const replay = () => check([join(moved, 'tests'), '--traces', join(moved, 'traces')]);
  assert.equal(replay().status, 0);
  const atlas = join(moved, 'shop/wardrobe_tex.json');
  write(atlas, `${readFileSync(atlas, 'utf8')} `);
  const run = replay();
  assert.equal(run.status, 2);
  assert.match(run.output, /wardrobe_tex\.json.*stale/s);
});

test('a donor that is missing, misnamed, bare or unfit is an error that says so', () => {
  const bare = setUp();
  rmSync(join(bare.top, 'shop/wardrobe_tex.json'));
  for (const [{ file }, message] of [
    [setUp(undefined, { asset: 'none_ske.json' }), /none_ske\.json/],
    [setUp(undefined, { rig: 'knigt' }), /wardrobe_ske\.json.*knight/s],
    [setUp(undefined, { atlas: [] }), /atlases/],
    [setUp(undefined, { rig: 'gem' }), /dresses no slot/],
    [setUp({ replace_display: 'axe', slot: 'body' }), /"axe"/],
    [bare, /wardrobe_ske\.json.*atlas is missing/s],
  ]) {
    const run = check([file]);
    assert.equal(run.status, 2, run.output);
    assert.match(run.output, message);
  }
});

test('a port without donors is not asked for them', () => {
  const { file } = setUp();
  for (const word of ['*:from', 'borrowed-skin']) {
    const run = check([file, ...mistaken('exclusions-ignored'), '--without', word]);
    assert.equal(run.scenarios[0].status, 'skipped');
  }
});

test('a shrunk case has its own, smaller copy of the donor', () => {
  const { top, file } = setUp({ nest: 'gem', slot: 'item' });
  const out = join(scratch(), 'out');
  const port = mistaken('rig-from-first-file');
  const run = rigproof(['shrink', file, ...port, '--out', out]);
  assert.ok(existsSync(join(out, 'scenario.json')), run.output);
  rmSync(top, { recursive: true });
  assert.deepEqual(
    readJson(join(out, 'wardrobe_ske.json')).armature.map(({ name }) => name),
    ['gem'],
  );
  assert.equal(check([join(out, 'scenario.json'), ...port]).status, 1, readdirSync(out).join());
});

test('the reference declines to deform a mesh that a longer list has added, where its core would throw', () => {
  const mesh = {
    type: 'mesh',
    name: 'cloth',
    vertices: [0, 0, 9, 0, 0, 9],
    uvs: [0, 0, 1, 0, 0, 1],
    triangles: [0, 1, 2],
  };
  const slot = (...display) => [{ name: 'head', display }];
  const folder = folderWith({
    'a_ske.json': skeletonOf('a', ['head'], {
      skin: [{ slot: slot({ name: 'head' }, mesh) }, { name: 'short', slot: slot({ name: 'head' }) }],
      animation: [{ name: 'sway', ffd: [{ name: 'cloth', slot: 'head', frame: [{ vertices: [3] }] }] }],
    }),
    'a_tex.json': atlasOf('a'),
  });
  const steps = [{ skin: 'short' }, { replace_displays: 'head' }, { play: 'sway' }, { advance: 0.1 }];
  const run = check([write(join(folder, 'a.scenario.json'), { scenario: 1, asset: 'a_ske.json', steps })]);
  assert.equal(run.status, 2, run.output);
  assert.match(run.output, /the reference cannot judge this.*a deform timeline for a mesh/);
});
