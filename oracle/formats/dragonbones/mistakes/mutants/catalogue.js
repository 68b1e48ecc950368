// The mutants of the pinned core. Listing them takes a while, so the list is kept among the installed packages.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { generate } from './generate.js';
import { coreSource } from './source.js';

/**
 * @typedef {object} Method Its numbers are offsets in the source.
 * @property {string} name `Class.method`.
 * @property {number} start
 * @property {number} end
 * @property {number} parameters
 * @property {number} body
 * @property {string} parent The variable that holds the class that its own extends.
 * @property {boolean} isStatic
 *
 * @typedef {import('./source.js').Edit & {id: number, method: number, line: number, kind: string,
 *   probe: {test?: string, at?: number}}} Mutant
 *   An expression has a `test` of whether the mutant would give another value. A statement matters once the
 *   statement `at` runs.
 *
 * @typedef {{source: string, methods: Method[], mutants: Mutant[], loops: number[]}} Catalogue
 *   `loops` says where the body of each loop starts.
 */

/** @param {string} text */
export const digest = (text) => createHash('sha256').update(text).digest('hex').slice(0, 16);

/** @returns {Promise<Catalogue>} */
export async function loadCatalogue() {
  const source = coreSource();
  const makers = ['generate.js', 'package-lock.json'].map((file) =>
    readFileSync(new URL(file, import.meta.url)),
  );
  const folder = new URL('node_modules/.cache/', import.meta.url);
  const kept = new URL(`${digest(source + makers)}.json`, folder);
  if (!existsSync(kept)) {
    const catalogue = await generate(source);
    const draft = new URL(`${process.pid}.draft`, folder);
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, JSON.stringify(catalogue));
    renameSync(draft, kept);
  }
  return JSON.parse(readFileSync(kept, 'utf8'));
}

/**
 * @param {Catalogue} catalogue
 * @param {string} id
 */
export function mutantNumbered({ mutants }, id) {
  const mutant = /^\d+$/.test(id) ? mutants[Number(id)] : undefined;
  if (!mutant)
    throw new Error(`there is no mutant "${id}"; they are numbered from 0 to ${mutants.length - 1}`);
  return mutant;
}

/**
 * @param {Catalogue} catalogue
 * @param {Mutant} mutant
 */
export function describe({ source, methods }, { method, line, start, end, text }) {
  const brief = (/** @type {string} */ code) => code.replace(/\s+/g, ' ').replace(/^(.{80}).+/, '$1...');
  return `${methods[method].name}, line ${line}: ${brief(source.slice(start, end))} -> ${brief(text)}`;
}

/**
 * The same order for the same seed, on every machine.
 * @param {Mutant[]} mutants
 * @param {string} seed
 */
export const shuffled = (mutants, seed) =>
  mutants
    .map((mutant) => ({ mutant, key: digest(`${seed} ${mutant.id}`) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ mutant }) => mutant);
