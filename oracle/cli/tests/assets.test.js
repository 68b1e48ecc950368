// Folders as games have them: which files are assets, and which atlases go with each.
import assert from 'node:assert/strict';
import { isUtf8 } from 'node:buffer';
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, write } from './harness.js';
import { atlasOf, folderWith, LFS_POINTER, skeletonOf } from './made-files.js';

const checkSetup = (...args) => check([...args, '--filter', '*@setup', '--jobs', '1']);
const byAsset = (run, pick) => Object.fromEntries(run.report.assets.map((one) => [one.asset, pick(one)]));
const atlasesOf = (run) => byAsset(run, ({ atlases }) => atlases.map((path) => basename(path)));
const errorsOf = (run) => byAsset(run, ({ message }) => message);
const spine = { skeleton: { spine: '3.8' }, bones: [{ name: 'root' }] };
const wrapped = {
  __type__: 'dragonBones.DragonBonesAsset',
  _dragonBonesJson: JSON.stringify(skeletonOf('a')),
};

test("a game's folder: each skeleton once with its own atlases, and nothing else", () => {
  const outside = folderWith({ 'other/cut_ske.json': '{', 'shared/s_ske.json': skeletonOf('s', []) });
  const game = folderWith(
    {
      'old/Robot.json': skeletonOf('Robot'),
      'old/texture.json': atlasOf('Robot'),
      'old/tsconfig.json': '{ // with comments\n}',
      'pages/Twin.json': skeletonOf('Twin', ['head', 'foot']),
      'pages/texture_0.json': atlasOf('Twin', ['head']),
      'pages/texture_1.json': atlasOf('Twin', ['foot']),
      'many/A_SKE.JSON': skeletonOf('NewProject'),
      'many/A_TEX.JSON': atlasOf('NewProject'),
      'many/A_SKE.JSON.bak': skeletonOf('NewProject'),
      'many/小 怪_ske.json': skeletonOf('NewProject'),
      'many/小 怪_tex.json': atlasOf('NewProject'),
      'many/小 怪_ske.json.meta': { ver: '1.0.0', dragonBonesJson: wrapped._dragonBonesJson },
      'many/x_ske.dbbin': readFileSync(fixture('dragonbones/binary/binary_ske.dbbin')),
      'many/x_tex.json': readFileSync(fixture('dragonbones/binary/binary_tex.json')),
      'many/x_ske.dbbin.meta': 'fileFormatVersion: 2\n',
      'many/spine_ske.json': spine,
      'unity/u_ske.txt': skeletonOf('u'),
      'unity/u_tex.txt': atlasOf('u'),
      'library/imports/0f.json': wrapped,
      'package.json': { name: 'game', keywords: ['armature', 'bone'] },
      'resources.json': { armature: ['hero', 'imp'] },
      'node_modules/x/x_ske.json': '{',
      '.git/x_ske.json': '{',
      '__MACOSX/._hero.scml': '\0\x05\x16\x07',
      'levels.json': '{"levels": [',
    },
    join(outside, 'game'),
  );
  truncateSync(join(game, 'levels.json'), 2 ** 32);
  execFileSync('mkfifo', [join(game, 'old/pipe'), join(game, 'pipe.json')]);
  for (const [link, target] of Object.entries({
    'old/loop': '..',
    up: '..',
    self: 'self',
    linked: '../shared',
    'compile_commands.json': 'build/compile_commands.json',
    'many/.#A_ske.json': 'user@host.1',
  })) {
    symlinkSync(target, join(game, link));
  }
  const run = checkSetup(game);
  assert.equal(run.status, 0, run.output);
  assert.match(run.stderr, /warning: .*self: is a link to self/);
  assert.deepEqual(atlasesOf(run), {
    'linked/s_ske.json': [],
    'many/A_SKE.JSON': ['A_TEX.JSON'],
    'many/A_SKE.JSON.bak': ['A_TEX.JSON'],
    'many/x_ske.dbbin': ['x_tex.json'],
    'many/小 怪_ske.json': ['小 怪_tex.json'],
    'old/Robot.json': ['texture.json'],
    'pages/Twin.json': ['texture_0.json', 'texture_1.json'],
    'unity/u_ske.txt': ['u_tex.txt'],
  });
});

test('what may be an asset and cannot be read is an error, and the others are checked', () => {
  const text = JSON.stringify(skeletonOf('Robot'));
  const cases = [
    ['empty_ske.json', '', /empty|ends too early/],
    ['cut.json', text.slice(0, -20), /ends too early/],
    ['stump/Robot.json', text.slice(0, 9), /ends too early/],
    ['blank/Robot.json', '', /empty|ends too early/],
    ['Pointer.json', LFS_POINTER, /Git LFS pointer/],
    ['pointer_ske.dbbin', LFS_POINTER, /Git LFS pointer/],
    ['pointer_ske.bytes', LFS_POINTER, /Git LFS pointer/],
    ['pointer.scml', LFS_POINTER, /Git LFS pointer/],
    ['pointer.obone', LFS_POINTER, /Git LFS pointer/],
    ['pointer.scenario.json', LFS_POINTER, /Git LFS pointer/],
    ['wrong.json', { frameRate: 24, version: '5.5', armature: 7 }, /armature/],
    ['Huge.json', text, /the limit is 128 MiB/],
    ['v3.xml', '<dragonBones version="3.0"><armature/></dragonBones>', /XML.*data version 5\.5/],
    ['v4.xml', '<root frameRate="24"><armature name="a"><skin/></armature></root>', /v4\.xml/],
    ...['2.3', '3.0', '6.0'].map((version) => [
      `v${version}.json`,
      { ...skeletonOf('v'), version },
      new RegExp(`format "${version}" is not supported.*export it.*data version 5\\.5`),
    ]),
    ['dangling_ske.json', undefined, /cannot be read/],
    ['pipe_ske.json', undefined, /not a regular file/],
  ];
  const folder = folderWith({
    ...Object.fromEntries(cases.filter(([, content]) => content !== undefined)),
    'stump/texture.json': atlasOf('Robot'),
    'blank/Robot_tex.json': atlasOf('Robot'),
    'good_ske.json': skeletonOf('good', []),
  });
  truncateSync(join(folder, 'Huge.json'), 2 ** 28);
  symlinkSync('gone', join(folder, 'dangling_ske.json'));
  execFileSync('mkfifo', [join(folder, 'pipe_ske.json')]);
  const run = checkSetup(folder);
  assert.equal(run.status, 2);
  const errors = errorsOf(run);
  for (const [name, , message] of cases) assert.match(errors[name] ?? '', message, name);
  assert.deepEqual([run.report.assets.length, run.report.summary.passed], [cases.length + 1, 1]);
});

test(
  'JSON that the user may not read is an error',
  { skip: process.getuid() === 0 && 'root reads all' },
  () => {
    const folder = folderWith({ 'Robot.json': skeletonOf('Robot', []), 'ok_ske.json': skeletonOf('ok', []) });
    chmodSync(join(folder, 'Robot.json'), 0);
    const run = checkSetup(folder);
    assert.equal(run.status, 2);
    assert.match(errorsOf(run)['Robot.json'], /Permission denied/);
  },
);

test('a file that only resembles a skeleton is told what it is', () => {
  for (const [name, content, message] of [
    ['a_ske.json', spine, /a_ske.json: is in Spine's format/],
    ['0f.json', wrapped, /0f.json: is Cocos Creator's wrapping.*assets folder/],
  ]) {
    const folder = folderWith({ [name]: content });
    for (const run of [check([folder]), check([join(folder, name)])]) {
      assert.equal(run.status, 2);
      assert.match(run.output, message);
    }
  }
});

test('a doubt about atlases is said, and a scenario file settles it as the message says', () => {
  const folder = folderWith({
    'doubt/hero.json': skeletonOf('hero'),
    'doubt/large.json': atlasOf('hero'),
    'doubt/small.json': atlasOf('hero'),
    'sizes/imp_ske.json': skeletonOf('imp'),
    'sizes/imp_tex_1.json': atlasOf('imp'),
    'sizes/imp_tex_2.json': atlasOf('imp'),
    'guess/a.json': skeletonOf('a'),
    'guess/b.json': skeletonOf('b', []),
    'guess/sheet.json': atlasOf('all'),
  });
  const run = checkSetup(folder);
  assert.equal(run.status, 2);
  assert.match(errorsOf(run)['doubt/hero.json'], /ambiguous: both large.json and small.json.*"atlases": \[/);
  const notes = byAsset(run, (asset) => asset.notes?.join());
  assert.match(
    notes['sizes/imp_ske.json'],
    /both imp_tex_1.json and imp_tex_2.json.*first counts.*"atlases"/,
  );
  assert.match(notes['guess/a.json'], /paired with sheet.json only because/);

  const scenario = { scenario: 1, asset: 'hero.json', atlases: ['small.json'], steps: [{ advance: 0.1 }] };
  write(join(folder, 'doubt/hero.scenario.json'), scenario);
  const settled = checkSetup(folder);
  assert.equal(settled.status, 0, settled.output);
  assert.deepEqual(atlasesOf(settled)['doubt/hero.json'], ['small.json']);
});

test('a broken atlas is an error even with consent to a missing one', () => {
  const cut = JSON.stringify(atlasOf('a')).slice(0, -5);
  const folder = folderWith({
    'named/a_ske.json': skeletonOf('a'),
    'named/a_tex.json': cut,
    'loose/a.json': skeletonOf('a', ['head', 'foot']),
    'loose/sheet.json': atlasOf('a', ['foot']),
    'loose/sheet2.json': cut,
    'other/a_ske.json': skeletonOf('a'),
    'other/a_tex.json': { frames: {} },
  });
  const errors = errorsOf(checkSetup(folder, '--allow-missing-atlas'));
  assert.match(errors['named/a_ske.json'], /a_tex.json: line 1/);
  assert.match(errors['loose/a.json'], /sheet2.json: line 1/);
  assert.match(errors['other/a_ske.json'], /a_tex.json: .*SubTexture/);
});

test('a name that is not UTF-8 spoils neither the run nor its reports', () => {
  const folder = folderWith({ 'ok_ske.json': skeletonOf('ok', []) });
  const named = (end) =>
    Buffer.concat([Buffer.from(`${folder}/`), Buffer.from([0xd0, 0xa1, 0xb9, 0xd6]), Buffer.from(end)]);
  writeFileSync(named('_ske.json'), JSON.stringify(skeletonOf('gbk', [])));
  writeFileSync(named('.png'), '');
  const run = checkSetup(folder);
  assert.deepEqual([run.status, run.report.summary.passed], [2, 1], run.output);
  assert.match(run.output, /path is not UTF-8.*rename/);
  for (const name of ['report.json', 'junit.xml', 'summary.md', 'index.html']) {
    assert.ok(isUtf8(readFileSync(join(run.out, name))), name);
  }
});
