import { RigproofError } from './error.js';

/**
 * Fetches a URL. Under Node it also reads a path or a `file:` URL.
 * @param {string | URL} location
 * @returns {Promise<Uint8Array>}
 */
export async function readBytes(location) {
  // An import of node:fs would trouble bundlers for browsers.
  const files = globalThis.process?.getBuiltinModule?.('node:fs/promises');
  const scheme = /^([a-z]{2,}):/i.exec(String(location))?.[1].toLowerCase();
  try {
    if (files && !scheme) return await files.readFile(location);
    if (files && scheme === 'file') return await files.readFile(new URL(location));
    const response = await fetch(location);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new RigproofError('bad_asset', `${location}: ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
