// Keeps what was parsed from some files for as long as they do not change.
import { readFileSync, statSync } from 'node:fs';

/** @typedef {{path: string, bytes: Buffer}} File */

/**
 * What changes with every write to a file, even one that restores its size and its time of modification.
 * Undefined while the file is so fresh that another write could still get the same times.
 * @param {string} path
 */
function stampOf(path) {
  const now = Date.now();
  const stats = statSync(path, { bigint: true });
  // Some file systems keep times in steps of 1 or 2 s. The others tick at least every 20 ms.
  const tickMs = stats.mtimeNs % 1_000_000_000n === 0n ? 2500 : 100;
  const isSettled = now - Math.max(Number(stats.mtimeMs), Number(stats.ctimeMs)) > tickMs;
  if (!stats.isFile() || !isSettled) return undefined;
  return [stats.dev, stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
}

/**
 * It holds the latest files only, since scenarios come asset by asset.
 * @template T
 */
export class FileCache {
  #parse;
  /** @type {{files: (File & {stamp?: string})[], parsed: T} | undefined} */
  #latest;

  /** @param {(files: File[]) => T} parse */
  constructor(parse) {
    this.#parse = parse;
  }

  /** @param {string[]} paths */
  get(paths) {
    const latest = this.#latest;
    const before = latest?.files ?? [];
    const files = paths.map((path, i) => {
      try {
        const stamp = stampOf(path);
        const isKnown = stamp !== undefined && stamp === before[i]?.stamp;
        return { path, stamp, bytes: isKnown ? before[i].bytes : readFileSync(path) };
      } catch (error) {
        throw new Error(`${path}: ${/** @type {Error} */ (error).message}`, { cause: error });
      }
    });
    const isSame = (/** @type {File} */ { path, bytes }, /** @type {number} */ i) =>
      path === before[i].path && (bytes === before[i].bytes || bytes.equals(before[i].bytes));
    const unchanged = latest && files.length === before.length && files.every(isSame);
    this.#latest = { files, parsed: unchanged ? latest.parsed : this.#parse(files) };
    return this.#latest.parsed;
  }
}
