// What the reports hold, as far as it takes no browser to see.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DOMParser } from '@xmldom/xmldom';
import { fixture, scratch, write } from '../../oracle/cli/tests/harness.js';
import { moveBone, rightAnswers } from '../../oracle/cli/tests/written-traces.js';
import { framesOf } from '../viewer/replay.js';

const filters = ['hero/walk', 'hero/run@boundary', 'hero@setup'].flatMap((name) => ['--filter', name]);
const { checkEdited } = rightAnswers([fixture('dragonbones/hero'), ...filters]);
const read = (run, name) => readFileSync(join(run.out, name), 'utf8');

let given;
const known = write(join(scratch(), 'known.txt'), 'hero_ske.json:hero/run@boundary  # a slip\n');
const run = checkEdited(
  (frames, key) => {
    if (key.endsWith('@setup')) return;
    moveBone(frames, 7, 0);
    if (!key.endsWith('walk')) return;
    frames[4].slots.splice(1, 1);
    frames[7].slots.reverse();
    frames[9].slots[0].vertices.splice(0, 2, 'NaN', -3e9);
    given = frames;
  },
  ['--expect', known],
);

test('a replay gives back each point, in a fraction of the room that its numbers take', () => {
  const stored = JSON.parse(read(run, 'index.html').match(/id="replay-0-1">(.*)<\/script>/)[1]);
  const frames = framesOf(stored);
  assert.equal(frames.length, given.length);
  const rounded = (number) => (Math.sign(number) * Math.round(Math.abs(number) * 50)) / 50 + 0;
  const wanted = given.map(({ bones, slots }) => [
    ...Object.entries(bones).map(([name, matrix]) => [name, ...matrix.slice(4).map(rounded)]),
    ...slots.map(({ name, vertices }) => [name, ...vertices.map(rounded)]),
  ]);
  const kept = frames.map(({ actual }) => actual.map(({ name, points }) => [name, ...points.flat()]));
  assert.deepEqual(kept, wanted);
  const wrongThings = frames[0].expected.filter(({ agreement }) => agreement === 'wrong');
  assert.deepEqual(
    wrongThings.map(({ name }) => name),
    ['root'],
  );
  assert.ok(stored.poses.length < JSON.stringify(wanted).length / 5, String(stored.poses.length));
});

test("junit.xml has only the attributes that Jenkins' junit-10.xsd allows, and all that it requires", () => {
  const xml = new DOMParser().parseFromString(read(run, 'junit.xml'), 'text/xml');
  const shapes = Array.from(xml.getElementsByTagName('*'), (node) =>
    [node.tagName, ...Array.from(node.attributes, ({ name }) => name)].join(' '),
  );
  assert.deepEqual(
    [...new Set(shapes)],
    [
      'testsuites name tests failures errors',
      'testsuite name tests failures errors skipped',
      'testcase classname name',
      'failure message',
      'skipped message',
      'system-out',
    ],
  );
});

test('junit.xml and summary.md name the reference, and say that nothing was left out', () => {
  for (const name of ['junit.xml', 'summary.md']) {
    assert.match(read(run, name), /a recording of DragonBones JS/);
    assert.match(read(run, name), /Not compared: nothing/);
  }
});
