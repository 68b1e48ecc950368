// The text that is mutated, and how it becomes a core.
import { readFileSync } from 'node:fs';
import { compileFunction } from 'node:vm';
import { withPlainFields } from '../../driver/plain-fields.js';

/**
 * @typedef {{start: number, end: number, text: string}} Edit It inserts if `start` equals `end`.
 */

/**
 * The pinned core, line for line, as the body of a function. The parser's names for the keys of a file are
 * written out where they are used, so that a mutant can overlook one key in one place.
 */
export function coreSource() {
  const module = readFileSync(new URL(import.meta.resolve('@flyskypie/dragonbones-js')), 'utf8');
  const keys = new Map(
    [...module.matchAll(/\bn\(l, "(\w+)", ("[^"]*")\)/g)].map(([, name, key]) => [name, key]),
  );
  return withPlainFields(module).replace(/\bl\.([A-Z_]+)\b/g, (use, name) => keys.get(name) ?? use);
}

/**
 * @param {string} source
 * @param {Edit[]} edits At one place they apply in this order. One within a replaced range is dropped.
 * @param {{start: number, end: number}} [part] What to return of the result.
 */
export function edited(source, edits, part = { start: 0, end: source.length }) {
  let text = '';
  let done = part.start;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < done || edit.end > part.end) continue;
    text += source.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return text + source.slice(done, part.end);
}

/**
 * @param {number} at
 * @param {string} text
 * @returns {Edit}
 */
export const insertion = (at, text) => ({ start: at, end: at, text });

/**
 * @param {string} source
 * @param {Record<string, unknown>} [variables] What it sees beside the globals.
 * @returns {import('../../driver/core.js').Core}
 */
export const evaluate = (source, variables = {}) =>
  compileFunction(source, Object.keys(variables), { filename: 'mutated-core.js' })(
    ...Object.values(variables),
  );
