// `dump` and `diff`: each way of spoiling a trace must be caught.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, parseLines, rigproof, scratch, toLines, write } from './harness.js';

const scenario = fixture('dragonbones/hero/walk-then-run.scenario.json');
const referenceText = rigproof(['dump', scenario, '--with', 'reference']).stdout;
const folder = scratch();
const expected = write(join(folder, 'expected.jsonl'), referenceText);

function diffAfter(edit, ...flags) {
  const lines = parseLines(referenceText);
  edit(lines);
  return rigproof(['diff', expected, write(join(folder, 'actual.jsonl'), toLines(lines)), ...flags]);
}

test("our runtime's dump agrees with the reference's", () => {
  const native = rigproof(['dump', scenario]);
  assert.equal(parseLines(native.stdout).length, 42);
  const run = rigproof(['diff', expected, write(join(folder, 'native.jsonl'), native.stdout)]);
  assert.equal(run.status, 0, run.output);
});

const spoilings = {
  'a moved vertex': [(lines) => (lines[5].slots[3].vertices[2] += 1e-6), /frame 4, slot "shin_l" vertex 1 x/],
  'a dropped event': [
    (lines) => lines[1].events.splice(2, 1),
    /frame 0, event: expected start .*actual nothing/,
  ],
  'swapped events': [(lines) => lines[1].events.reverse(), /wrong order/],
  'swapped slots': [(lines) => lines[9].slots.push(...lines[9].slots.splice(-2, 1)), /frame 8, draw order/],
  'a NaN': [(lines) => (lines[3].bones.head[4] = 'NaN'), /frame 2, bone "head" x: .* actual nan/],
  'a null for a number': [
    (lines) => (lines[3].bones.head[4] = null),
    /line 4, bones.head\[4\]: expected a number/,
  ],
  'a cut': [(lines) => lines.splice(20), /after 19 frames, with no end line/],
  'a missing end line': [(lines) => lines.pop(), /no end line/],
  'an early end': [(lines) => lines.splice(20, 99, { end: 19 }), /short trace/],
  'a wrong count': [(lines) => (lines.at(-1).end = 41), /end line says 41 frames/],
  'a frame too many': [
    (lines) => lines.splice(-1, 1, { ...lines[40], frame: 40 }, { end: 41 }),
    /too many frames/,
  ],
  'a skipped frame': [(lines) => lines.splice(7, 1), /expected frame 6, found frame 7/],
  'a line after the end': [(lines) => lines.push(lines[1]), /after the end line/],
  'a missing bone': [(lines) => delete lines[2].bones.cape, /bone "cape": expected present/],
  'an extra bone': [(lines) => (lines[2].bones.tail = [1, 0, 0, 1, 0, 0]), /bone "tail": expected absent/],
  'a vertex too few': [(lines) => lines[2].slots[0].vertices.splice(-2), /count of numbers/],
  'a wrong colour': [(lines) => (lines[2].slots[0].color[3] = 0.99), /alpha: expected 1, actual 0.99/],
  'a wrong uv': [(lines) => (lines[1].slots[0].uvs[1] += 0.001), /uvs "arm_l" vertex 0 v/],
  'a wrong index': [(lines) => (lines[1].slots[0].indices[1] = 3), /indices "arm_l"/],
  'a wrong texture': [(lines) => (lines[6].slots[0].texture = 'other.png'), /frame 5, texture "arm_l"/],
  'wrong user data': [(lines) => (lines[1].events[0].ints = [1]), /event_details ints/],
  'a lost sound': [(lines) => (lines[1].sounds = []), /frame 0, sounds/],
  'a declared group that is missing': [(lines) => delete lines[4].sounds, /declares the group "sounds"/],
  'a required group that is not declared': [
    (lines) => (lines[0].fields = ['bones', 'slots']),
    /lacks events/,
  ],
  'another format': [(lines) => (lines[0].format = 'other'), /format "other"/],
};
for (const [name, [edit, message]] of Object.entries(spoilings)) {
  test(`${name} exits 1`, () => {
    const run = diffAfter(edit);
    assert.equal(run.status, 1, run.output);
    assert.match(run.output, message);
  });
}

test('each tolerance draws its own line', () => {
  const statusAt = (error, tolerance) =>
    diffAfter((lines) => (lines[1].bones.root[4] += error), '--tolerance', tolerance).status;
  assert.deepEqual([statusAt(0, 'exact'), statusAt(1e-300, 'exact')], [0, 1]);
  assert.deepEqual([statusAt(0.9e-9, 'double'), statusAt(1.1e-9, 'double')], [0, 1]);
  assert.deepEqual([statusAt(1e-4, 'float32'), statusAt(1e-2, 'float32')], [0, 1]);
  assert.deepEqual([statusAt(0.5, '0.5'), statusAt(0.51, '0.5')], [0, 1]);
  assert.equal(statusAt(0, 'loose'), 2);
});

test('a group that one side lacks is reported as not compared', () => {
  const run = diffAfter((lines) => (lines[0].fields = ['bones']), '--fields', 'bones');
  assert.equal(run.status, 0, run.output);
  assert.match(run.output, /not compared.*slots, events/);
});

test('the same NaN on both sides passes with a warning', () => {
  const lines = parseLines(referenceText);
  lines[1].bones.head[0] = 'NaN';
  const file = write(join(folder, 'nan.jsonl'), toLines(lines));
  const run = rigproof(['diff', file, file]);
  assert.equal(run.status, 0);
  assert.match(run.output, /warning: 1 non-finite value/);
});

test('a trace reads the same however it was saved', () => {
  const windows = `\ufeff${referenceText.replaceAll('\n', '\r\n\r\n').trimEnd()}`;
  for (const bytes of [Buffer.from(windows), Buffer.from(windows, 'utf16le')]) {
    const run = rigproof([
      'diff',
      expected,
      write(join(folder, 'saved.jsonl'), bytes),
      '--tolerance',
      'exact',
    ]);
    assert.equal(run.status, 0, run.output);
  }
});

test('without a sound expected trace there is no verdict', () => {
  const [header] = parseLines(referenceText);
  const empty = write(join(folder, 'empty.jsonl'), toLines([header, { end: 0 }]));
  const cut = write(join(folder, 'cut.jsonl'), referenceText.slice(0, 20000));
  for (const files of [
    [empty, empty],
    [cut, cut],
    [expected, join(folder, 'absent.jsonl')],
  ]) {
    assert.equal(rigproof(['diff', ...files]).status, 2, files[0]);
  }
  assert.equal(rigproof(['diff', expected, expected, '--fields', 'bone']).status, 2);
});
