// The package as a game under Node uses it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { fixture, readJson, root, write } from '../../oracle/cli/tests/harness.js';
import { folder, library, project } from './installed.js';

const { Asset, Instance, RigproofError, init } = library;
const [skeleton, atlas] = ['ske', 'tex'].map((part) => fixture(`dragonbones/hero/hero_${part}.json`));
const loadHero = () => Asset.load(skeleton, { atlases: [atlas] });
const failure = (code, message) => ({ name: 'RigproofError', code, message });

async function walker() {
  const asset = await loadHero();
  const hero = new Instance(asset);
  asset.dispose();
  hero.play('walk', 0);
  hero.advance(0.1);
  return hero;
}

test('it says what to do before the module is loaded, and loads it after a failure', async () => {
  assert.throws(() => Asset.parse(readFileSync(skeleton)), failure('bad_call', /await init\(\)/));
  await assert.rejects(init('absent.wasm'), /absent\.wasm/);
  await init();
});

test('paths, URLs and bytes give the same asset', async () => {
  const { contents } = await loadHero();
  assert.equal(contents.format, 'dragonbones');
  assert.deepEqual(
    contents.textures.map(({ source }) => source),
    ['hero_tex.png'],
  );
  assert.deepEqual(contents.warnings, []);
  const bytes = (path) => readFileSync(path);
  const buffer = (path) => new Uint8Array(bytes(path)).buffer;
  const dataUrl = (path) => `data:;base64,${bytes(path).toString('base64')}`;
  for (const given of [pathToFileURL, dataUrl, bytes, buffer, (name) => ({ name, bytes: bytes(name) })])
    assert.deepEqual((await Asset.load(given(skeleton), { atlases: [given(atlas)] })).contents, contents);
  assert.notDeepEqual((await Asset.load(skeleton)).contents.warnings, []);
});

test('a bad file is named, with the cause', async () => {
  await assert.rejects(Asset.load('absent.json'), failure('bad_asset', /^absent\.json: ENOENT/));
  const broken = { name: 'größe.json', bytes: Buffer.from('{"armature": [') };
  await assert.rejects(Asset.load(broken), failure('bad_asset', /^größe\.json.*JSON/));
  await assert.rejects(Asset.load(skeleton, { atlases: [broken] }), failure('bad_asset', /^größe\.json/));
  await assert.rejects(Asset.load(new Uint8Array()), failure('bad_asset', /^[(]memory[)]: .*ends too early/));
  await assert.rejects(Asset.load(readJson(skeleton)), failure('bad_call', /expected a file's bytes/));
});

test('a bad call throws, and the instance plays on', async () => {
  const hero = await walker();
  const refused = [
    [() => hero.play('fly'), /"fly"/],
    [() => hero.play(5), /expected a string without NUL, not 5/],
    [() => hero.play('walk\0ed'), /without NUL/],
    [() => hero.play('walk', 1.5), /whole number/],
    [() => hero.advance(), /expected a number, not undefined/],
    [() => hero.advance(NaN), /nan/i],
    [() => hero.fade('run', { seconds: 1 }), /no option "seconds"/],
    [() => hero.fade('run', { others: 'some' }), /`others`: expected one of same_layer_and_group/],
    [() => hero.hitSegment(1, 2), /expected a number/],
    [() => new Instance({}), /expected an Asset/],
  ];
  for (const [call, message] of refused) assert.throws(call, failure('bad_call', message));
  assert.throws(
    () => hero.openbone.startMachine(),
    failure('unsupported', 'DragonBones has no state machines'),
  );
  assert.throws(() => hero.play('fly'), RigproofError);
  hero.advance(0.1);
  assert.equal(hero.playback().animation, 'walk');
  assert.ok(Math.abs(hero.playback().time - 0.2) < 1e-9);
  hero.dispose();
  hero.dispose();
  assert.throws(() => hero.advance(0.1), failure('bad_call', 'the instance is disposed of'));
});

test('by default a call means the same in every format', async () => {
  const heard = async (options) => {
    const robot = new Instance(await Asset.load(fixture('spriter/robot/robot.scml'), options));
    const types = [];
    robot.listen(({ type }) => types.push(type));
    robot.play(robot.rig().animations[0].name);
    robot.advance(0.01);
    return types;
  };
  assert.ok((await heard()).includes('start'));
  assert.ok(!(await heard({ commonConventions: false })).includes('start'));
});

test('listeners may call, throw, leave and dispose', async () => {
  const hero = await walker();
  const heard = [];
  const leave = hero.listen(() => assert.fail('mine'));
  hero.listen((event) => {
    heard.push(`${event.type} ${event.animation}`);
    if (event.type === 'complete') hero.fade('run', 0.1);
  });
  hero.play('walk', 1);
  assert.throws(() => hero.advance(0.01), { message: 'mine' });
  assert.ok(heard.includes('start walk'));
  leave();
  hero.advance(10);
  hero.advance(0.01);
  assert.equal(hero.playback().animation, 'run');

  let calls = 0;
  hero.listen(() => (calls++, hero.dispose()));
  hero.advance(10);
  assert.equal(calls, 1);
});

test('the calls that no scenario makes answer too', async () => {
  const hero = await walker();
  const [first, second] = hero.bones();
  assert.deepEqual(hero.bone(second.name), second.matrix);
  assert.deepEqual([hero.parent(first.name), hero.parent(second.name)], [null, first.name]);
  assert.deepEqual(
    hero.slotNames().toSorted(),
    readJson(skeleton)
      .armature[0].slot.map(({ name }) => name)
      .toSorted(),
  );
  assert.equal(hero.textures()[0].source, 'hero_tex.png');

  const path = fixture('openbone/state-machine/state-machine.obone');
  const rig = new Instance(await Asset.load(path));
  const animation = rig.rig().animations[0].name;
  rig.fade(animation, { layer: 2 });
  assert.equal(rig.openbone.track(2).animation, animation);
  rig.openbone.stopTrack(2);
  assert.equal(rig.openbone.track(2), null);
  rig.openbone.startMachine();
  rig.openbone.setInput('mood', 'glad');
  assert.equal(rig.openbone.input('mood'), 'glad');
});

test('batches are views of the memory, which a list finds again after it has grown', async () => {
  const hero = await walker();
  const list = hero.batches();
  const { vertices, indices } = list;
  const [item] = hero.drawList();
  assert.equal(vertices.buffer, item.vertices.buffer);
  assert.equal(vertices.length, 12 * list.vertexCount);
  assert.equal(Math.max(...indices), list.vertexCount - 1);
  assert.deepEqual(
    vertices.slice(0, 4),
    Float32Array.of(...item.vertices.slice(0, 2), ...item.uvs.slice(0, 2)),
  );

  const before = vertices.slice();
  assert.throws(() => Asset.parse(new Uint8Array(vertices.buffer.byteLength)), RigproofError);
  assert.equal(vertices.length, 0);
  assert.deepEqual(list.vertices, before);
});

test('what is disposed of gives its memory back, also after errors', async () => {
  const { wasm } = await import(pathToFileURL(join(folder, 'src/memory.js')).href);
  const files = [readFileSync(skeleton), { atlases: [readFileSync(atlas)] }];
  const freeAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      const asset = Asset.parse(...files);
      const hero = new Instance(asset);
      hero.listen(() => {});
      assert.throws(() => hero.fade('fly'.repeat(1000), { mask: ['root'] }));
      hero.play('walk');
      hero.advance(0.1);
      hero.batches();
      for (const thing of [asset, hero]) thing.dispose();
    }
    // A block this large comes from above all that is in use.
    const top = wasm._malloc(1 << 26);
    wasm._free(top);
    return top;
  };
  const before = freeAfter(5);
  assert.ok(freeAfter(300) - before < 1 << 18);
});

test('a script that never returns is stopped, and the module lives on', async () => {
  const document = readJson(fixture('openbone/script/script.obone'));
  const endless = [
    ['for (;;);', /deadline/],
    ['const dive = () => dive() + 1; dive();', /stack overflow/],
    ['const dive = () => [1].map(dive); dive();', /stack overflow/],
    ['JSON.parse("[".repeat(1e5));', /stack overflow/],
  ];
  for (const [body, cause] of endless) {
    document.scripts[0].code = `function onStart() { ${body} }`;
    const rig = new Instance(
      await Asset.load(Buffer.from(JSON.stringify(document)), { scriptCallSeconds: 0.5 }),
    );
    const errors = [];
    rig.listen(({ type, strings }) => type === 'script_error' && errors.push(...strings));
    rig.openbone.startMachine();
    rig.advance(0.1);
    assert.match(errors.join(), cause, body);
  }
});

test('TypeScript takes right use, and refuses wrong use', () => {
  write(
    join(project, 'game.ts'),
    `import { Asset, Instance, RigproofError, type BatchList, type RigEvent } from '@rigproof/runtime';
    const asset = await Asset.load(${JSON.stringify(skeleton)}, { atlases: [${JSON.stringify(atlas)}] });
    const hero = new Instance(asset);
    hero.listen((event: RigEvent) => event.type === 'start' && console.log(event.animation));
    hero.fade('walk', { duration: 0.2, others: 'all' });
    hero.advance(0.5);
    const list: BatchList = hero.batches();
    const vertices: Float32Array = list.vertices;
    export function never(error: RigproofError) {
      // @ts-expect-error
      hero.play(vertices);
      // @ts-expect-error
      hero.dragonbones.steer('colour', 1);
      // @ts-expect-error
      hero.drawList()[0].uvs.length;
      // @ts-expect-error
      return error.code === 'worse';
    }`,
  );
  const node = (...args) => spawnSync('node', args, { cwd: project, encoding: 'utf8' });
  const tsc = node(
    join(root, 'node_modules/typescript/bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    'game.ts',
  );
  assert.equal(tsc.status, 0, tsc.stdout);
  const { stdout, stderr } = node('game.js');
  assert.equal(stdout + stderr, 'walk\n');
});
