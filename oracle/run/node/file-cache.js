// Keeps what was parsed from some files for as long as they do not change.
import { readFileSync, statSync } from 'node:fs';

/** @typedef {{path: string, bytes: Buffer}} File */

const MAX_BYTES = 8 << 20;
const MAX_ENTRIES = 200;

/**
 * What changes with every write to a file, even one that restores its size and its time of modification.
 * Undefined while the file is so fresh that another write could still get the same times.
 * @param {string} path
 */
function stampOf(path) {
  const now = Date.now();
  const stats = statSync(path);
  // Some file systems keep times in steps of 1 or 2 s. The others tick at least every 20 ms.
  const tickMs = stats.mtimeMs % 1000 === 0 ? 2500 : 100;
  const isSettled = now - Math.max(stats.mtimeMs, stats.ctimeMs) > tickMs;
  if (!stats.isFile() || !isSettled) return undefined;
  return [stats.dev, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
}

/** @param {File[]} files */
const bytesIn = (files) => files.reduce((sum, { bytes }) => sum + bytes.length, 0);

/**
 * A check describes all its assets before it plays any, so this holds more than the latest. Past its budget it
 * forgets those that were used longest ago.
 * @template T
 */
export class FileCache {
  #parse;
  /** @type {Map<string, {files: (File & {stamp?: string})[], parsed: T}>} */
  #entries = new Map();
  #bytes = 0;

  /** @param {(files: File[]) => T} parse */
  constructor(parse) {
    this.#parse = parse;
  }

  /** @param {string[]} paths */
  get(paths) {
    const key = paths.join('\0');
    const known = this.#take(key);
    const files = paths.map((path, i) => {
      try {
        const stamp = stampOf(path);
        const before = known?.files[i];
        return { path, stamp, bytes: stamp && stamp === before?.stamp ? before.bytes : readFileSync(path) };
      } catch (error) {
        throw new Error(`${path}: ${/** @type {Error} */ (error).message}`, { cause: error });
      }
    });
    const unchanged = known?.files.every(
      ({ bytes }, i) => bytes === files[i].bytes || bytes.equals(files[i].bytes),
    );
    const parsed = known && unchanged ? known.parsed : this.#parse(files);
    this.#bytes += bytesIn(files);
    for (const oldest of this.#entries.keys()) {
      if (this.#bytes <= MAX_BYTES && this.#entries.size < MAX_ENTRIES) break;
      this.#take(oldest);
    }
    this.#entries.set(key, { files, parsed });
    return parsed;
  }

  /** @param {string} key */
  #take(key) {
    const entry = this.#entries.get(key);
    this.#entries.delete(key);
    this.#bytes -= bytesIn(entry?.files ?? []);
    return entry;
  }
}
