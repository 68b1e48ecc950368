import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { check, fixture, readJson } from '../../../cli/tests/harness.js';
import { documentOf, dump, framesOf, showing, withoutScripts } from './documents.js';
import { ownDocument } from './own-suite.js';
import { toBinary } from './write-obonb.js';

const xOf = (frames) => frames.map(({ bones }) => bones.b[4]);

test('playback steps make the calls that they stand for', () => {
  const step = { advance: 0.25 };
  const after = (...steps) => xOf(framesOf(ownDocument(), steps));
  assert.deepEqual(
    after({ play: 'slide', times: 1 }, { advance: 1.5 }, { play: 'slide', times: 2 }, { advance: 2.5 }),
    [60, 30],
  );
  assert.deepEqual(after({ play: 'slide' }, step, { fade: 'slide', duration: 0.5 }, step), [15, 22.5]);
  assert.deepEqual(
    after({ play: 'slide', layer: 1 }, { weight: 0.5, layer: 1 }, { speed: 2, layer: 1 }, step),
    [15],
  );
  assert.deepEqual(
    after({ play: 'slide' }, { queue: 'slide', delay: 0.25, duration: 0 }, step, step),
    [15, 15],
  );
  assert.deepEqual(
    after({ play: 'slide' }, { seek: 0.5 }, step, { flip: 'x' }, { advance: 0 }, { stop: 'slide' }, step),
    [45, -45, 0],
  );
  assert.deepEqual(after({ play: 'slide' }, { place: [100, 0, 2, 1] }, step), [130]);
});

test("the game's sounds and text reach the trace", () => {
  const [frame] = framesOf(ownDocument(), [
    { sound: 'beep', volume: 4 },
    { fade_sound: 1, volume: 0.1, duration: 2 },
    { stop_sound: 1, duration: 3 },
    { mute: null },
    { text: 'n is {n}', slot: 'label' },
    { advance: 0 },
  ]);
  assert.equal(frame.audio[0].volume, 2);
  assert.deepEqual(frame.audio.slice(1), [
    { type: 'fade', id: 'p1', volume: 0.1, duration: 2 },
    { type: 'stop', id: 'p1', fade: 3 },
    { type: 'mix', bus: null, muted: true },
  ]);
  assert.equal(frame.slots[1].text, 'n is 0');
  assert.deepEqual(
    frame.masks.map(({ slot, indices }) => [slot, indices]),
    [['mask', [1, 2, 0]]],
  );
  assert.equal(frame.styles[0].text.size, 32);
});

test('a wrong step says what would be right', () => {
  const faults = [
    [{ skin: 'defualt' }, /default/],
    [{ pointer: 'hover', x: 0, y: 0 }, /down.*up.*move/],
    [{ input: 'n', value: 1 }, /needs a running state machine/],
    [{ query: { dots: [] } }, /dots/],
  ];
  for (const [step, message] of faults) {
    const run = dump(ownDocument(), [step, { advance: 0 }]);
    assert.equal(run.status, 2);
    assert.match(run.stderr, message);
  }
});

test('the binary encoding plays as its text does', () => {
  const steps = [{ play: 'wave' }, { advance: 0.1, frames: 3 }];
  const text = fixture('openbone/binary/binary.obone');
  const expected = framesOf(text, steps);
  assert.deepEqual(readFileSync(fixture('openbone/binary/binary.obonb')), toBinary(readJson(text)));
  assert.deepEqual(framesOf(fixture('openbone/binary/binary.obonb'), steps), expected);
  assert.deepEqual(framesOf(toBinary(readJson(text), Float64Array), steps), expected);
  assert.match(dump({ ...ownDocument(), version: 2 }, steps).stderr, /version 2 is newer/);
});

test("a script's exception is in the trace, or the script is refused by name", (t) => {
  const document = documentOf(showing({}), {
    scripts: [
      {
        id: 'js',
        name: 'clumsy',
        code: 'function onUpdate(dt) { if (dt) null.x; ob.setBone("b", { x: 4 }); }',
      },
    ],
    stateMachines: [{ id: 'main', scripts: ['js'] }],
  });
  const steps = [{ machine: 'main' }, { advance: 1 }, { advance: 0 }];
  if (withoutScripts) {
    assert.match(dump(document, steps).stderr, /the script "clumsy" needs QuickJS/);
    return t.skip(withoutScripts);
  }
  const frames = framesOf(document, steps);
  assert.deepEqual(xOf(frames), [0, 4]);
  assert.deepEqual(
    frames.map((frame) => frame.script_errors.length),
    [1, 0],
  );
  assert.match(frames[0].script_errors[0].message, /"clumsy", in onUpdate, threw TypeError/);
});

test('the fixtures agree with their recordings, which are labelled as our own', () => {
  const run = check([fixture('openbone')]);
  assert.equal(run.status, 0, run.output);
  assert.match(run.output, /regressions only/);
});
