// What other people's exports hold, and how their editors save text.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, faultyPort, rigproof, scratch, write } from './harness.js';
import { atlasOf, folderWith, LFS_POINTER, skeletonOf } from './made-files.js';

const utf16 = (text) => Buffer.from(text, 'utf16le');
const SAVINGS = {
  bom: (text) => `\ufeff${text}`,
  crlf: (text) => text.replaceAll('\n', '\r\n'),
  'blank-lines': (text) => `\n\n${text.replaceAll('\n', '\n\n')}\n \n`,
  'utf-16le': (text) => utf16(`\ufeff${text}`),
  'utf-16be': (text) => utf16(`\ufeff${text}`).swap16(),
  'utf-16-unmarked': utf16,
};

const reversedKeys = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test('skeletons and atlases are found and read by both sides however they are saved', () => {
  const ways = {
    clean: (value) => JSON.stringify(value),
    reordered: (value) => JSON.stringify(value, reversedKeys),
  };
  for (const [way, save] of Object.entries(SAVINGS))
    ways[way] = (value) => save(JSON.stringify(value, null, 1));
  const folder = scratch();
  for (const [way, save] of Object.entries(ways)) {
    write(join(folder, way, 'Robot.json'), save(skeletonOf('机器人', ['头'])));
    write(join(folder, way, 'sheet.json'), save(atlasOf('机器人', ['头'])));
  }
  const run = check([folder, '--filter', 'rig/sway', '--jobs', '1']);
  assert.equal(run.status, 0, run.output);
  const results = run.report.assets.map(({ atlases, warnings = [], scenarios }) => [
    atlases.length,
    warnings,
    scenarios[0].values,
  ]);
  assert.deepEqual(
    results,
    Object.keys(ways).map(() => [1, [], results[0][2]]),
  );
});

test('an expectation file means the same however it is saved', () => {
  const folder = folderWith({ '怪_ske.json': skeletonOf('a', []) });
  const shard = check([folder, '--filter', 'rig/sway', ...faultyPort('error')]).out;
  const gate = (content) => {
    const file = write(join(scratch(), 'known.txt'), content);
    return rigproof(['merge', shard, '--out', scratch(), '--expect', file]);
  };
  const text = '# Known\n怪_ske.json:rig/sway\t# later';
  const padded = `${text.replace('\n', ' \n\t ')} `;
  for (const content of [
    text,
    padded,
    text.replace('\n', '\r'),
    ...Object.values(SAVINGS).map((save) => save(text)),
  ]) {
    const run = gate(content);
    assert.equal(run.status, 0, run.output);
  }
  assert.equal(gate('# Known\n').status, 1);
  for (const [content, message] of [
    [LFS_POINTER, /known.txt: is a Git LFS pointer/],
    [Buffer.from([0x23, 0x0a, 0xb9, 0xd6, 0x3a, 0x2a]), /known.txt: line 2: .*save the file as UTF-8/],
    ['\x89PNG\0\0\0', /known.txt: is not text/],
    ['\n'.repeat(500_001), /known.txt: .*the limit is 500,000/],
  ]) {
    const run = gate(content);
    assert.equal(run.status, 2);
    assert.match(run.output, message);
  }
});

test('where the reference warns and goes on, the report has the warning', () => {
  const hosting = { skin: [{ slot: [{ name: 'head', display: [{ type: 'armature', name: 'gone' }] }] }] };
  const folder = folderWith({
    'child_ske.json': skeletonOf('child', ['head'], hosting),
    'region_ske.json': skeletonOf('region', ['head', 'foot']),
    'region_tex.json': atlasOf('region'),
    'twice_ske.json': skeletonOf('twice', [], { bone: [{ name: 'root' }, { name: 'root' }] }),
  });
  const run = check([folder, '--jobs', '1']);
  assert.equal(run.status, 0, run.output);
  const [child, region, twice] = run.report.assets.map(({ warnings }) => warnings.join());
  assert.match(child, /No armature data: gone/);
  assert.match(region, /no atlas has the region: foot/);
  assert.match(twice, /Same bone: root/);
  assert.match(run.stdout, /warning: No armature data: gone/);
});

test('MovieClip, Sheet and Stage armatures play as any other', () => {
  const types = ['Armature', 'MovieClip', 'Sheet', 'Stage'];
  const folder = scratch();
  for (const type of types) {
    folderWith(
      { [`${type}_ske.json`]: skeletonOf(type, ['head'], { type }), [`${type}_tex.json`]: atlasOf(type) },
      folder,
    );
  }
  const run = check([folder, '--filter', 'rig/sway', '--jobs', '1']);
  assert.deepEqual([run.status, run.report.summary.passed], [0, types.length], run.output);
});
