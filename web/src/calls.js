// Calls the functions of rigproof/rigproof.h, and turns their statuses into exceptions.
import { allocateArray, double, flag, int, refuse, serial, text } from './c-types.js';
import { RigproofError } from './error.js';
import { allocate, wasm, withScratch } from './memory.js';
import { event } from './structs.js';

/**
 * @import {Type} from './c-types.js'
 * @import {Listener} from './types.js'
 */

const CODES = /** @type {const} */ (['bad_call', 'bad_asset', 'unsupported', 'out_of_memory', 'internal']);

/** A signature has one of these letters for each argument. `p` is a function that allocates its argument. */
const PASS = /** @type {Record<string, (value: any) => number | bigint>} */ ({
  s: text.pass,
  d: double.pass,
  i: int.pass,
  b: flag.pass,
  u: serial.pass,
  p: (/** @type {() => number} */ place) => place(),
});

/** What a listener threw during the innermost call. It must not unwind the library. @type {unknown[]} */
let thrown = [];

/**
 * @template T
 * @param {string} name Without `rigproof_`.
 * @param {string} signature
 * @param {unknown[]} values
 * @param {Type<T>} [answer] What the function leaves behind its last pointer, or its last two for a list.
 * @returns {T}
 */
export function call(name, signature, values, answer) {
  return withScratch(() => {
    const exported = wasm[`_rigproof_${name}`];
    const passed = [...signature].map((letter, i) => PASS[letter](values[i]));
    const output = answer ? allocate(answer.size) : 0;
    if (answer) passed.push(output);
    if (answer && passed.length < exported.length) passed.push(output + 4);
    const outer = thrown;
    const own = (thrown = /** @type {unknown[]} */ ([]));
    let status;
    try {
      status = exported(...passed);
    } finally {
      thrown = outer;
    }
    if (own.length > 0) throw own[0];
    if (status === 0) return /** @type {T} */ (answer?.read(output));
    const message = wasm.UTF8ToString(wasm._rigproof_last_error()).replace(/^rigproof_\w+: /, '');
    throw new RigproofError(CODES[status - 1], message);
  });
}

/**
 * An argument for `p`: the library's default options, with these over them.
 * @param {'load' | 'play'} kind
 * @param {Type<unknown>} type
 * @param {object} values
 */
export const optionsOf = (kind, type, values) => () => {
  if (Object.hasOwn(Object(values), 'size')) throw new RigproofError('bad_call', 'there is no option "size"');
  const address = allocate(type.size);
  wasm[`_rigproof_${kind}_options_init`](address, type.size);
  type.write?.(address, values);
  return address;
};

/**
 * An argument for `p`.
 * @param {Type<unknown>} type
 * @param {unknown[]} values
 */
export const arrayOf = (type, values) => () => allocateArray(type, values);

/** By the address of their instance. @type {Map<number, Set<Listener>>} */
const listeners = new Map();
/** The one C function that serves them all. */
let dispatcher = 0;

/**
 * @param {number} eventAddress
 * @param {number} instance
 */
function dispatch(eventAddress, instance) {
  const heard = event.read(eventAddress);
  const waiting = listeners.get(instance) ?? new Set();
  // One that is added meanwhile starts with the next event.
  for (const listener of [...waiting]) {
    try {
      if (waiting.has(listener)) listener(heard);
    } catch (error) {
      thrown.push(error);
    }
  }
}

/** An asset or an instance of the library, which is the first argument of its functions. */
export class Handle {
  #kind;
  #address;

  /**
   * @param {'asset' | 'instance'} kind
   * @param {number} address
   */
  constructor(kind, address) {
    this.#kind = kind;
    this.#address = address;
  }

  get address() {
    if (this.#address === 0) throw new RigproofError('bad_call', `the ${this.#kind} is disposed of`);
    return this.#address;
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  tell(name, signature = '', ...values) {
    call(name, `i${signature}`, [this.address, ...values]);
  }

  /**
   * @template T
   * @param {Type<T>} answer
   * @param {string} name
   * @param {unknown[]} values
   */
  ask(answer, name, signature = '', ...values) {
    return call(name, `i${signature}`, [this.address, ...values], answer);
  }

  /** @param {Listener} listener */
  listen(listener) {
    if (typeof listener !== 'function') refuse('a function', listener);
    const own = listeners.get(this.address) ?? new Set();
    if (!listeners.has(this.address)) {
      this.tell('set_listener', 'ii', (dispatcher ||= wasm.addFunction(dispatch, 'vii')), this.address);
      listeners.set(this.address, own);
    }
    own.add(listener);
    return () => void own.delete(listener);
  }

  free() {
    listeners.get(this.#address)?.clear();
    listeners.delete(this.#address);
    wasm[`_rigproof_${this.#kind}_free`](this.#address);
    this.#address = 0;
  }
}
