// Pictures with the rest of rigproof: other groups, the gate, shards, `explore` and `shrink`.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { readJson, rigproof, scratch } from '../../cli/tests/harness.js';
import { checkPixels, painter, PICTURE_FIXTURES, PIXELS, scenarioOn } from './shooting.js';

const [ATLAS, COLOR, SPRITER] = PICTURE_FIXTURES;

test('two mistakes are both named, and an unknown one is placed', () => {
  const { named } = checkPixels([
    scenarioOn(COLOR, 'nearest-and-no-tint'),
    scenarioOn(ATLAS, 'shrunk'),
    ...painter(),
  ]);
  assert.deepEqual(named['nearest-and-no-tint'].suspects.toSorted(), ['color', 'filtering']);
  assert.deepEqual([named.shrunk.first.name, named.shrunk.suspects], ['trimmed', []]);
});

test('with slots, the fault is put in the core or in the renderer', () => {
  const pictureOf = ({ findings }) => findings.find(({ origin }) => origin.group === 'pixels');
  const right = checkPixels([scenarioOn(ATLAS, 'nearest'), ...painter('slots')]).named;
  assert.match(pictureOf(right.nearest).note, /the fault is in its renderer/);
  const wrong = checkPixels([
    scenarioOn(ATLAS, 'plain'),
    scenarioOn(ATLAS, 'nearest'),
    ...painter('slots', 'moved-core'),
  ]).named;
  assert.equal(wrong.plain.first.kind, 'slot');
  assert.match(pictureOf(wrong.plain).note, /the fault is in its core/);
  assert.match(pictureOf(wrong.nearest).note, /both its core and its renderer/);
  assert.equal(pictureOf(wrong.nearest).suspects[0].feature, 'filtering');
});

test('--filtering nearest turns the expectation round', () => {
  const files = ['nearest', 'plain'].map((name) => scenarioOn(ATLAS, name));
  const { named } = checkPixels([...files, ...painter(), '--filtering', 'nearest']);
  assert.deepEqual([named.nearest.status, named.plain.suspects], ['pass', ['filtering']]);
  assert.match(named.plain.reproduce, /--filtering nearest/);
});

test('the gate holds a known mistake, and opens on a small one beside it', () => {
  const known = join(scratch(), 'known.txt');
  const gate = (renderer, ...flags) =>
    checkPixels([scenarioOn(COLOR, 'it'), ...painter(renderer), '--expect', known, ...flags]);
  gate('nearest', '--update-expect');
  assert.equal(gate('nearest').status, 0);
  const worse = gate('nearest-and-small-slot-lost');
  assert.equal(worse.status, 1, worse.output);
});

test('shards join to the whole run', () => {
  const files = ['plain', 'nearest'].map((name) => scenarioOn(ATLAS, name));
  const shards = ['1/2', '2/2'].map((shard) => checkPixels([...files, ...painter(), '--shard', shard]).out);
  const out = join(scratch(), 'out');
  assert.equal(rigproof(['merge', ...shards, '--out', out]).status, 1);
  const { summary, causes } = readJson(join(out, 'report.json'));
  assert.deepEqual(
    [summary.passed, summary.failed, causes.map(({ suspect }) => suspect)],
    [1, 1, ['filtering']],
  );
});

for (const format of ['dragonbones', 'spriter', 'openbone']) {
  test(`explore gives generated cases of ${format} their textures`, () => {
    const out = join(scratch(), 'out');
    const run = rigproof([
      'explore',
      '--format',
      format,
      '--count',
      '4',
      '--seed',
      '1',
      '--out',
      out,
      ...PIXELS,
      ...painter(),
    ]);
    assert.equal(run.status, 0, run.output);
    assert.ok(readJson(join(out, 'report.json')).summary.frames > 0);
  });
}

test('shrink keeps a mistake, and the one texture that shows it', () => {
  const out = join(scratch(), 'out');
  rigproof(['shrink', scenarioOn(SPRITER), '--out', out, ...PIXELS, ...painter('no-alpha')]);
  const files = readdirSync(out);
  assert.deepEqual(
    files.filter((name) => name.endsWith('.png')),
    ['page0.png'],
  );
  const again = checkPixels([
    join(
      out,
      files.find((name) => name.endsWith('scenario.json')),
    ),
    ...painter('no-alpha'),
  ]);
  assert.deepEqual(again.scenarios[0].suspects, ['color']);
});
