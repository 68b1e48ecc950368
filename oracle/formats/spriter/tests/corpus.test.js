// The public corpus: its dumps come from SBC's player, through a driver that is not ours.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { check, corpus, parseLines } from '../../../cli/tests/harness.js';
import { dump, needsPlayer, withPlayer } from './player.js';

const folder = corpus('spriter');
const needsCorpus = { skip: !folder && 'the corpus is not beside the checkout' };

/** Half of the dumps' last digit, and a little for the sum itself. */
const ROUNDING = 0.5001e-5;
/** How closely dumps.tsv required the makers' runtime to agree. */
const CROSS_CHECK = 0.01;

/** Why a dump is not what the editor means. These are the only ones that differ with the defects off. */
const CAUSES = {
  'mainline-curves': ['squares', 'squares-unity'].flatMap((file) =>
    [2, 4, 5, 6, 7, 8].map((animation) => `spriterdotnet/${file}.scml.dumps/e0-a${animation}`),
  ),
  'late-timeline': [
    'cc-spriter/animation_list.scml.dumps/e0-a3',
    'cc-spriter/animation_list.scon.dumps/e0-a3',
    'phaser-plugin-dev/test1.scon.dumps/e0-a0',
  ],
  'lost-keys': ['spritergm/human.scon.dumps/e0-a14'],
  'small-changes': ['spriteras/imp.scml.dumps/e0-a0'],
  'tweened-pivot': ['spriterdotnet/squares-unity.scml.dumps/e0-a3'],
  // The makers' runtime shares this one, so dumps.tsv says `agrees` of the first three. The brawler's head shows
  // that both are wrong: it grows about its own centre only if its pivot is at the top.
  'missing-pivot': [
    'spriteras/brawler.scml.dumps/e0-a9',
    'spriteras/imp.scml.dumps/e0-a5',
    'spriteras/imp.scml.dumps/e0-a6',
    'spriteras/mage.scml.dumps/e0-a2',
  ],
};

function readCases() {
  const [head, ...rows] = readFileSync(join(folder, 'dumps.tsv'), 'utf8').trimEnd().split('\n');
  const columns = head.split('\t');
  return rows.map((row) => Object.fromEntries(row.split('\t').map((cell, i) => [columns[i], cell])));
}

/** The path of the first difference, if there is one. */
function difference(expected, actual, within, path = '') {
  if (typeof expected === 'number')
    return Math.abs(expected - actual) <= within ? undefined : `${path}: ${actual}`;
  if (typeof expected !== 'object') return expected === actual ? undefined : `${path}: ${actual}`;
  if (Object.keys(expected).length !== Object.keys(actual ?? {}).length) return `${path}: another count`;
  for (const key in expected) {
    const found = difference(expected[key], actual[key], within, `${path}/${key}`);
    if (found) return found;
  }
}

const comparable = ({ time, bones, slots, events, points = {}, boxes = {} }) => ({
  time,
  bones,
  points,
  boxes,
  slots: slots.map(({ name, image, vertices, color }) => ({ name, image, vertices, color })),
  events: events.map(({ type, name = '', value = '' }) => ({ type, name, value })),
});

function differenceFromDump(row, defects, within) {
  const expected = parseLines(gunzipSync(readFileSync(join(folder, row.dump))).toString());
  const steps = [
    ...(row.character_map ? [{ character_map: row.character_map }] : []),
    { play: row.animation },
    { advance: 0 },
    { advance: 1 / 60, frames: row.frames - 1 },
  ];
  const actual = dump({ asset: join(folder, row.file), rig: row.entity, steps }, ['--defects', defects]);
  return difference(expected.map(comparable), actual.map(comparable), within);
}

test('with the defects on, all 115 dumps match within their rounding', needsCorpus, () => {
  const cases = readCases();
  assert.equal(cases.length, 115);
  const differing = cases.map((row) => [row.dump, differenceFromDump(row, 'on', ROUNDING)]);
  assert.deepEqual(
    differing.filter(([, found]) => found),
    [],
  );
});

test('with the defects off, only the dumps with a named cause differ', needsCorpus, () => {
  const differing = readCases().filter((row) => differenceFromDump(row, 'off', CROSS_CHECK));
  assert.deepEqual(
    differing.map((row) => row.dump.replace('.jsonl.gz', '')).sort(),
    Object.values(CAUSES).flat().sort(),
  );
});

test('the file that the player cannot load plays as its SCON twin does', needsCorpus, () => {
  const steps = [{ play: 'walk' }, { advance: 0.1, frames: 12 }];
  const [xml, json] = ['scml', 'scon'].map((kind) =>
    dump({ asset: join(folder, `spritergm/human.${kind}`), steps }),
  );
  assert.equal(difference(json.map(comparable), xml.map(comparable), 1e-6), undefined);
});

test(
  'the corpus agrees with the live player wherever that runs',
  { skip: needsCorpus.skip || needsPlayer.skip },
  () => {
    const { status, report } = check([folder, ...withPlayer]);
    assert.equal(report.summary.assets, 22);
    assert.deepEqual(
      report.assets.filter((asset) => asset.status !== 'pass').map(({ asset, status }) => [asset, status]),
      [['spritergm/human.scml', 'error']],
    );
    assert.equal(status, 2);
  },
);
