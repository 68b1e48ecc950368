// The WebAssembly module and its memory.
import { RigproofError } from './error.js';
import { readBytes } from './files.js';
import createModule from './wasm.js';

/** @type {import('./wasm.js').Wasm} */
export let wasm;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the WebAssembly module, once. `Asset.load` does so by itself.
 * @param {string | URL | Uint8Array} [module] The file `wasm.wasm`, if it is not beside this one.
 * @returns {Promise<void>}
 */
export function init(module = new URL('./wasm.wasm', import.meta.url)) {
  const load = async () => {
    wasm = await createModule({
      wasmBinary: module instanceof Uint8Array ? module : await readBytes(module),
    });
  };
  return (loading ??= load().catch((error) => {
    loading = undefined; // A download may work the next time.
    throw error;
  }));
}

/** @type {Uint8Array | undefined} */
let viewed;
/** @type {DataView} */
let view;

/** All of the memory. Any call may grow it, which empties the views from before. */
export function memory() {
  if (viewed !== wasm.HEAPU8) view = new DataView((viewed = wasm.HEAPU8).buffer);
  return view;
}

/** What the calls under way have allocated for their arguments. @type {number[]} */
const scratch = [];

/** Memory that lasts until `withScratch` returns. @param {number} size */
export function allocate(size) {
  const address = size < 2 ** 31 ? wasm._malloc(size || 1) : 0;
  if (address === 0) throw new RigproofError('out_of_memory', 'out of memory');
  scratch.push(address);
  return address;
}

/** @param {Uint8Array} bytes */
export function allocateCopy(bytes) {
  const address = allocate(bytes.length);
  wasm.HEAPU8.set(bytes, address);
  return address;
}

/**
 * @template T
 * @param {() => T} work
 */
export function withScratch(work) {
  if (!wasm) throw new RigproofError('bad_call', 'the WebAssembly module is not loaded; await init() first');
  const start = scratch.length;
  try {
    return work();
  } finally {
    while (scratch.length > start) wasm._free(/** @type {number} */ (scratch.pop()));
  }
}
