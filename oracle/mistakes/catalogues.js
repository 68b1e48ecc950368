// The mistakes of every format that has a `mistakes/catalogue.js`.
import { existsSync, readdirSync } from 'node:fs';

/** @typedef {{format: string, name: string, feature: string, what: string, folder?: string}} Mistake */

const formats = new URL('../formats/', import.meta.url);

/** @type {Mistake[]} */
export const allMistakes = [];
for (const format of readdirSync(formats).sort()) {
  const file = new URL(`${format}/mistakes/catalogue.js`, formats);
  if (!existsSync(file)) continue;
  for (const mistake of (await import(file.href)).catalogue) allMistakes.push({ ...mistake, format });
}

/** @param {string} word A mistake's name, or a format's. */
export function mistakesNamed(word) {
  const found = allMistakes.filter(({ name, format }) => name === word || format === word);
  if (found.length === 0) throw new Error(`there is no mistake or format "${word}"; --list names them`);
  return found;
}
