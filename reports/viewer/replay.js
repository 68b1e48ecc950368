// Reads the frames of a stored replay. oracle/diff/src/replay/row_packer.h says how they are packed.

/**
 * @typedef {import('./types.js').StoredReplay} StoredReplay
 * @typedef {import('./types.js').Thing} ReplayThing
 */

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const STEPS_PER_UNIT = 50;
const NO_NUMBER = 1e12;
const AGREEMENTS = /** @type {const} */ (['same', 'wrong', 'unseen']);

/** @param {string} text */
function vlqReader(text) {
  let at = 0;
  return () => {
    let value = 0;
    for (let weight = 1, digit = 32; digit >= 32; weight *= 32) {
      if (at >= text.length) throw new RangeError('the replay ends too soon');
      digit = DIGITS.indexOf(text[at++]);
      value += (digit % 32) * weight;
    }
    return value % 2 ? (1 - value) / 2 : value / 2;
  };
}

/** @param {() => number} next */
function rowReader(next) {
  /** @type {number[][]} */
  let [before, latest] = [[], []];
  return () => {
    const length = next();
    const hasTrend = before.length === length && latest.length === length;
    let zeros = 0;
    const row = Array.from({ length }, (_, i) => {
      const guess = hasTrend ? 2 * latest[i] - before[i] : (latest[i] ?? 0);
      if (zeros-- > 0) return guess;
      const off = next();
      if (off === 0) zeros = next();
      return guess + off;
    });
    [before, latest] = [latest, row];
    return row;
  };
}

/**
 * @template Item
 * @param {Item[]} items
 */
const inPairs = (items) => Array.from({ length: items.length >> 1 }, (_, i) => items.slice(2 * i, 2 * i + 2));

/**
 * @param {StoredReplay} replay
 * @param {boolean} isSlot
 * @param {number} index Of its shape or name.
 * @param {ReplayThing['agreement']} agreement
 * @param {number[]} numbers Its alpha or angle, and its points.
 * @returns {ReplayThing}
 */
function thingOf({ names, shapes }, isSlot, index, agreement, [first, ...coordinates]) {
  const own = isSlot
    ? { name: shapes[index].name, shape: shapes[index], alpha: first }
    : { name: names[index], angle: first };
  return { ...own, agreement, points: inPairs(coordinates) };
}

/**
 * @param {StoredReplay} replay
 * @param {number[]} row
 */
function thingsIn(replay, row) {
  const things = [];
  for (let at = 0; at < row.length; at += 3 + Math.max(0, row[at + 2])) {
    const [id, agreement, count] = row.slice(at, at + 3);
    const numbers = row
      .slice(at + 3, at + 3 + count)
      .map((n) => (n === NO_NUMBER ? NaN : n / STEPS_PER_UNIT));
    things.push(thingOf(replay, id % 2 === 1, id >> 1, AGREEMENTS[agreement], numbers));
  }
  return things;
}

/**
 * @param {StoredReplay} replay
 * @param {string} poses
 * @returns {import('./types.js').Frame[]}
 */
function packedFrames(replay, poses) {
  const next = vlqReader(poses);
  const [nextExpected, nextActual] = [rowReader(next), rowReader(next)];
  return /** @type {number[][]} */ (replay.frames).map(([frame, wrongCount, ...named]) => {
    const expected = nextExpected();
    const actual = nextActual().map((added, i) => added + (expected[i] ?? 0));
    return {
      frame,
      expected: thingsIn(replay, expected),
      actual: thingsIn(replay, actual),
      wrong: inPairs(named).map(([name, error]) => [replay.names[name], error]),
      wrongCount,
    };
  });
}

/**
 * @param {StoredReplay} replay
 * @param {import('./types.js').PlainFrame} plain
 * @returns {import('./types.js').Frame}
 */
function plainFrame(replay, { frame, expected, actual, wrong, wrong_count: wrongCount }) {
  const given = actual.map((entry) => (typeof entry === 'number' ? expected[entry] : entry));
  const thingsOf = (/** @type {typeof expected} */ own, /** @type {typeof expected} */ others) =>
    own.map((entry) => {
      const [kind, index, ...rest] = entry;
      const isSlot = kind === 's';
      const numbers = rest.map(Number);
      if (!isSlot) numbers.splice(0, 2, Math.atan2(numbers[1], numbers[0]));
      const twin = others.find((other) => other[0] === kind && other[1] === index);
      const thing = thingOf(
        replay,
        isSlot,
        index,
        !twin ? 'unseen' : twin === entry ? 'same' : 'wrong',
        numbers,
      );
      if (wrong.some(([word, name]) => name === thing.name && isSlot !== word.includes('bone')))
        thing.agreement = 'wrong';
      return thing;
    });
  return {
    frame,
    expected: thingsOf(expected, given),
    actual: thingsOf(given, expected),
    wrong: wrong.slice(0, 3).map(([kind, name, error]) => [`${kind} ${name}`, error]),
    wrongCount,
  };
}

/** @param {StoredReplay} replay */
export function framesOf(replay) {
  if (replay.poses !== undefined) return packedFrames(replay, replay.poses);
  return /** @type {import('./types.js').PlainFrame[]} */ (replay.frames).map((each) =>
    plainFrame(replay, each),
  );
}
