// A score in words and as a bar.
import { element } from '../dom.js';
import { formatCount } from '../format.js';

/** @typedef {import('./types.js').Score} Score */

const OUTCOMES = /** @type {const} */ (['passed', 'failed', 'refused', 'inconclusive', 'not_compared']);

/** @param {Score} score */
const partsOf = (score) =>
  OUTCOMES.map((outcome) => ({
    word: outcome.replace('_', ' '),
    className: outcome,
    count: score[outcome] ?? 0,
  })).filter(({ count }) => count > 0);

/** @param {Score} score */
export const scoreWords = (score) =>
  partsOf(score)
    .map(({ word, count }) => `${formatCount(count)} ${word}`)
    .join(', ') || 'not compared';

/**
 * The same words, in parts within which no line breaks.
 * @param {Score} score
 */
export const scoreParts = (score) =>
  scoreWords(score)
    .split(/(?<=,) /)
    .flatMap((words) => [element('span', { className: 'count' }, words), ' ']);

/** @param {Score} score */
export function scoreBar(score) {
  const parts = partsOf(score).map(({ className, count }) => {
    const part = element('i', { className });
    part.style.flexGrow = String(count);
    return part;
  });
  return element('span', { className: 'bar', title: scoreWords(score) }, ...parts);
}

export function outcomeLegend() {
  const entries = OUTCOMES.map((className) =>
    element('span', {}, element('i', { className }), className.replace('_', ' ')),
  );
  return element('p', { className: 'legend outcomes' }, ...entries);
}
