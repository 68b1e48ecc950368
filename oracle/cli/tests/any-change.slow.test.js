// A seeded property: no single change to a port's answer, beyond the tolerance or a listed bound, exits 0.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { diceFrom, fixture, rigproof, scratch } from './harness.js';
import { moveBone, rightAnswers } from './written-traces.js';

const SUBJECTS = [
  [fixture('dragonbones/skinning'), '--filter', '*/*@twice'],
  [fixture('dragonbones/vertical-hit'), '--filter', 'down-through-both'],
  [fixture('dragonbones/nested'), '--filter', '*/*@twice'],
  [fixture('spriter/events'), '--filter', '*@twice'],
  [fixture('openbone/events')],
];
const CHANGES_EACH = 40;

/** Every place within `holder`, sorted by its path without the indices, so that rare kinds get their turn. */
function placesIn(holder, path = '', places = new Map()) {
  for (const [key, value] of Object.entries(holder)) {
    const kind = Array.isArray(holder) || path.endsWith('bones') ? `${path}/*` : `${path}/${key}`;
    places.set(kind, [...(places.get(kind) ?? []), { holder, key, kind }]);
    if (value !== null && typeof value === 'object') placesIn(value, kind, places);
  }
  return places;
}

function changesAt({ holder, key }, size) {
  const value = holder[key];
  const set = (changed) => () => (holder[key] = changed);
  const changes = {};
  if (typeof value === 'number') {
    Object.assign(changes, { grow: set(value + size * Math.max(1, Math.abs(value))), nan: set('NaN') });
  }
  if (typeof value === 'string') changes.rename = set(`${value}x`);
  if (typeof value === 'boolean') changes.negate = set(!value);
  if (value === null) changes.fill = set('x');
  if (Array.isArray(holder)) {
    changes.drop = () => holder.splice(key, 1);
    changes.repeat = () => holder.splice(key, 0, value);
  } else if (value !== '') {
    changes.drop = () => delete holder[key];
  }
  const canSwap = Array.isArray(value) && typeof value[0] === 'object';
  if (canSwap && JSON.stringify(value[0]) !== JSON.stringify(value[1] ?? value[0])) {
    changes.swap = set([value[1], value[0], ...value.slice(2)]);
  }
  return changes;
}

/** Makes one change to the frames or to the lines around them, and says which. */
function changeOnce(roll, frames, lines, size) {
  const pick = (items) => items[roll(items.length)];
  if (roll(10) === 0) {
    const at = roll(lines.length);
    const repeats = roll(2) === 0;
    lines.splice(at, 1, ...(repeats ? [lines[at], lines[at]] : []));
    return `${repeats ? 'repeat' : 'drop'} line ${at}`;
  }
  const places = new Map();
  for (const frame of frames) placesIn(frame, '', places);
  const place = pick(pick([...places.values()]));
  const changes = Object.entries(changesAt(place, size));
  const [name, change] = pick(changes);
  change();
  return `${name} ${place.kind} (${place.key})`;
}

SUBJECTS.forEach((args, index) => {
  test(`${args[0].split('/').slice(-2).join('/')}, with and without a list`, () => {
    const roll = diceFrom(7919 * (index + 1));
    const { answers, checkEdited } = rightAnswers(args);
    const names = Object.keys(answers);
    const untouched = checkEdited(() => {});
    assert.equal(untouched.status, 0, untouched.output);

    const knownFaults = (frames) => {
      moveBone(frames, 0.01, 1);
      const early = frames.findIndex((frame, i) => frame.events.length > 0 && i + 1 < frames.length);
      if (early >= 0) frames[early + 1].events.unshift(frames[early].events.pop());
    };
    const list = ['--expect', join(scratch(), 'known.txt')];
    rigproof(['merge', checkEdited(knownFaults).out, ...list, '--update-expect', '--out', scratch()]);
    assert.equal(checkEdited(knownFaults, list).status, 0);

    for (let i = 0; i < CHANGES_EACH; i++) {
      const isListed = i % 2 === 1;
      const victim = names[roll(names.length)];
      let what;
      const edit = (frames, name, lines) => {
        if (isListed) knownFaults(frames);
        if (name === victim) what = changeOnce(roll, frames, lines, isListed ? 0.1 : 1e-8);
      };
      const run = checkEdited(edit, isListed ? list : []);
      const answeredNothing = isListed && run.report.summary.frames === 0;
      assert.equal(
        run.status,
        answeredNothing ? 2 : 1,
        `${victim}: ${what}${isListed ? ', listed' : ''}\n${run.output}`,
      );
    }
  });
});
