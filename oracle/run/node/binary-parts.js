// The counts, numbers, texts and values that binary records are made of. See docs/protocol.md.

/** @typedef {import('./output.js').Output} Output */

const [NULL, FALSE, TRUE, NUMBER, TEXT, ARRAY, OBJECT] = [0, 1, 2, 3, 4, 5, 6];

/**
 * @param {Output} output
 * @param {number} byte
 */
export function putByte(output, byte) {
  const at = output.extend(1);
  output.bytes[at] = byte;
}

/**
 * @param {Output} output
 * @param {number} count
 */
export function putCount(output, count) {
  for (; count >= 0x80; count >>>= 7) putByte(output, (count & 0x7f) | 0x80);
  putByte(output, count);
}

/**
 * Writes no count before them.
 * @param {Output} output
 * @param {ArrayLike<number>} numbers
 * @param {number} first
 * @param {number} length
 */
export function putNumbers(output, numbers, first, length) {
  const start = output.extend(8 * length);
  const { view } = output;
  for (let i = 0; i < length; i++) {
    const number = numbers[first + i];
    // A DataView would turn null into 0, and the mistake might then pass.
    if (typeof number !== 'number') throw new Error(`a frame has ${number} where a number is due`);
    view.setFloat64(start + 8 * i, number, true);
  }
}

/**
 * @param {Output} output
 * @param {unknown} text
 */
export function putText(output, text) {
  if (typeof text !== 'string') throw new Error(`a frame has ${text} where a string is due`);
  // Most texts are a few letters of ASCII, which a loop copies sooner than a call into Node does.
  const before = output.size;
  putCount(output, text.length);
  const start = output.extend(text.length);
  const { bytes } = output;
  let bits = 0;
  for (let i = 0; i < text.length; i++) bits |= bytes[start + i] = text.charCodeAt(i);
  if (bits < 0x80) return;

  output.size = before;
  const utf8 = Buffer.from(text);
  putCount(output, utf8.length);
  const at = output.extend(utf8.length);
  output.bytes.set(utf8, at);
}

/**
 * Leaves out the members that are undefined, as JSON does.
 * @param {Output} output
 * @param {Record<string, unknown>} object
 * @param {string[]} keys
 */
export function putMembers(output, object, keys) {
  let count = 0;
  for (const key of keys) if (object[key] !== undefined) count++;
  putCount(output, count);
  for (const key of keys) {
    if (object[key] === undefined) continue;
    putText(output, key);
    putValue(output, object[key]);
  }
}

/**
 * Takes all that `toJson` takes.
 * @param {Output} output
 * @param {unknown} value
 */
function putValue(output, value) {
  if (typeof value === 'number') {
    putByte(output, NUMBER);
    const at = output.extend(8);
    output.view.setFloat64(at, value, true);
  } else if (typeof value === 'boolean') {
    putByte(output, value ? TRUE : FALSE);
  } else if (value === null || value === undefined) {
    putByte(output, NULL);
  } else if (typeof value !== 'object') {
    putByte(output, TEXT);
    putText(output, value);
  } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = /** @type {ArrayLike<unknown>} */ (value);
    putByte(output, ARRAY);
    putCount(output, items.length);
    for (let i = 0; i < items.length; i++) putValue(output, items[i]);
  } else if (value instanceof Map) {
    const members = [...value].filter(([, member]) => member !== undefined);
    putByte(output, OBJECT);
    putCount(output, members.length);
    for (const [key, member] of members) {
      putText(output, key);
      putValue(output, member);
    }
  } else {
    putByte(output, OBJECT);
    putMembers(output, /** @type {Record<string, unknown>} */ (value), Object.keys(value));
  }
}
