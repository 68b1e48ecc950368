// C's types in a 32-bit memory: how each is read, and how a JS value is checked and written.
import { RigproofError } from './error.js';
import { allocate, allocateCopy, memory, wasm } from './memory.js';

/**
 * @template T
 * @typedef {object} Type
 * @property {number} size
 * @property {number} alignment
 * @property {(address: number) => T} read
 * @property {(address: number, value: any) => void} [write]
 * @property {(data: number, owner: any) => T} [view] Makes the value anew from what its pointer points at.
 */

/**
 * @template T
 * @typedef {Type<T> & {pass: (value: any) => number | bigint}} Scalar `pass` makes an argument of a value.
 */

/**
 * @param {string} wanted
 * @param {unknown} value
 * @returns {never}
 */
export function refuse(wanted, value) {
  const isObject = Object(value) === value;
  const shown = isObject ? 'this object' : typeof value === 'string' ? JSON.stringify(value) : String(value);
  throw new RigproofError('bad_call', `expected ${wanted}, not ${shown}`);
}

/**
 * @template T
 * @param {(stored: number) => T} from
 * @param {(value: any) => number} pass
 * @returns {Scalar<T>}
 */
function fourBytes(from, pass) {
  return {
    size: 4,
    alignment: 4,
    pass,
    read: (address) => from(memory().getInt32(address, true)),
    write(address, value) {
      const stored = pass(value); // It may grow the memory.
      memory().setInt32(address, stored, true);
    },
  };
}

const encoder = new TextEncoder();

/** Also size_t and pointers, since the memory ends at 2 GiB. */
export const int = fourBytes(Number, (value) =>
  typeof value === 'number' && (value | 0) === value ? value : refuse('a whole number of 32 bits', value),
);
export const flag = fourBytes(Boolean, (value) =>
  typeof value === 'boolean' ? Number(value) : refuse('true or false', value),
);
export const text = fourBytes(
  (address) => wasm.UTF8ToString(address),
  (value) => {
    if (value === null || value === undefined) return 0;
    if (typeof value !== 'string' || value.includes('\0')) refuse('a string without NUL', value);
    return allocateCopy(encoder.encode(`${value}\0`));
  },
);

/** @type {Scalar<number>} */
export const double = {
  size: 8,
  alignment: 8,
  pass: (value) => (typeof value === 'number' ? value : refuse('a number', value)),
  read: (address) => memory().getFloat64(address, true),
  write: (address, value) => memory().setFloat64(address, Number(double.pass(value)), true),
};

/** A uint64_t that counts things up. @type {Scalar<number>} */
export const serial = {
  size: 8,
  alignment: 8,
  pass: (value) => (Number.isSafeInteger(value) && value >= 0 ? BigInt(value) : refuse('an id', value)),
  read: (address) => Number(memory().getBigUint64(address, true)),
};

/**
 * Constants from `first` on, which JS knows by these words.
 * @template {string} Word
 * @param {readonly Word[]} words
 */
export function oneOf(words, first = 0) {
  return fourBytes(
    (stored) => words[stored - first],
    (word) =>
      words.includes(word) ? words.indexOf(word) + first : refuse(`one of ${words.join(', ')}`, word),
  );
}

/**
 * @template From, To
 * @param {Type<From>} type
 * @param {(value: From) => To} convert
 * @returns {Type<To>}
 */
export function converted({ size, alignment, read }, convert) {
  return { size, alignment, read: (address) => convert(read(address)) };
}

/**
 * A pointer that is never NULL.
 * @template T
 * @param {Type<T>} type
 */
export const pointer = (type) => converted(int, type.read);

/**
 * @template T
 * @param {Type<T>} type
 */
export const optional = (type) => converted(int, (address) => (address === 0 ? null : type.read(address)));

export const optionalText = converted(int, (address) => (address === 0 ? null : wasm.UTF8ToString(address)));

/**
 * @template T
 * @param {Type<T>} type
 * @param {number} address
 * @param {number} count
 */
function readArray(type, address, count) {
  const items = [];
  for (let i = 0; i < count; i++) items.push(type.read(address + i * type.size));
  return items;
}

/**
 * @param {number} count
 * @returns {Type<number[]>}
 */
export const doubles = (count) => ({
  size: 8 * count,
  alignment: 8,
  read: (address) => readArray(double, address, count),
});

/**
 * @param {Type<unknown>} type
 * @param {unknown[]} values
 */
export function allocateArray(type, values) {
  if (!Array.isArray(values)) refuse('an array', values);
  const address = allocate(values.length * type.size);
  for (const [i, value] of values.entries()) type.write?.(address + i * type.size, value);
  return address;
}

/**
 * A pointer to an array, and then its count.
 * @template T
 * @param {Type<T>} type
 * @returns {Type<T[]>}
 */
export const list = (type) => ({
  size: 8,
  alignment: 4,
  read: (address) => readArray(type, int.read(address), int.read(address + 4)),
  write(address, values) {
    int.write?.(address, allocateArray(type, values));
    int.write?.(address + 4, values.length);
  },
});

/**
 * A member that points at `width` numbers for each that the member `count` counts. They are not copied.
 * @template T
 * @param {new (buffer: any, offset: number, length: number) => T} TypedArray
 * @param {number} width
 * @param {string} count
 * @returns {Type<T>}
 */
export const view = (TypedArray, width, count) => ({
  .../** @type {Type<any>} */ (int),
  view: (data, owner) => new TypedArray(wasm.HEAPU8.buffer, data, width * owner[count]),
});

/**
 * @template T
 * @param {Type<T>} type A view.
 * @returns {Type<T | null>}
 */
export const unlessNull = (type) => ({
  ...type,
  view: (data, owner) => (data === 0 ? null : /** @type {T} */ (type.view?.(data, owner))),
});

/**
 * Writing sets only the members that are given.
 * @template {Record<string, Type<unknown>>} Members
 * @param {Members} types In C's order.
 * @returns {Type<{[Key in keyof Members]: ReturnType<Members[Key]['read']>}> & {offsets: Record<string, number>}}
 */
export function struct(types) {
  const roundUp = (/** @type {number} */ size, /** @type {number} */ step) => Math.ceil(size / step) * step;
  let end = 0;
  const members = Object.entries(types).map(([key, type]) => {
    const offset = roundUp(end, type.alignment);
    end = offset + type.size;
    return { key, type, offset };
  });
  const offsets = Object.fromEntries(members.map(({ key, offset }) => [key, offset]));
  const alignment = Math.max(...members.map(({ type }) => type.alignment));
  return {
    size: roundUp(end, alignment),
    alignment,
    offsets,
    read(address) {
      const result = /** @type {any} */ ({});
      for (const { key, type, offset } of members) {
        const value = /** @type {any} */ (type.read(address + offset));
        // A getter outlives a growth of the memory, as the numbers do.
        if (type.view)
          Object.defineProperty(result, key, { enumerable: true, get: () => type.view?.(value, result) });
        else result[key] = value;
      }
      return result;
    },
    write(address, values) {
      if (typeof values !== 'object' || values === null) refuse('an object of options', values);
      for (const [key, value] of Object.entries(values)) {
        if (!Object.hasOwn(types, key)) throw new RigproofError('bad_call', `there is no option "${key}"`);
        try {
          if (value !== undefined) types[key].write?.(address + offsets[key], value);
        } catch (error) {
          if (error instanceof RigproofError) error.message = `\`${key}\`: ${error.message}`;
          throw error;
        }
      }
    },
  };
}
