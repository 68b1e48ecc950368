// The top of the page: the verdict, what it leaves open, and the causes.
import { addressOf } from './address.js';
import { badge, button, element, folded, list, section } from './dom.js';
import { counted, formatCount } from './format.js';

const CAUSES_SHOWN = 6;

/** @param {import('./types.js').Reference} reference */
function referenceLine({ format, name, independent, scenarios, compared }) {
  const share = `${formatCount(compared)} of ${counted(scenarios, 'scenario')} compared`;
  return element('span', {}, `${format}: ${name}; ${share} `, !independent && badge('not independent'));
}

/**
 * @param {string} title
 * @param {import('./dom.js').Child[]} lines
 */
const noteBox = (title, lines) =>
  lines.length > 0 && element('div', {}, element('h4', {}, title), list(lines));

/**
 * @param {import('./types.js').Run} run
 * @param {HTMLElement} links To the page's sections.
 * @param {(word: string) => void} listScenarios Shows those with a status or a tag.
 */
export function pageHeader(run, links, listScenarios) {
  const changes = Object.entries(run.summary.changes ?? {}).map(([change, count]) =>
    Object.assign(
      button(`${formatCount(count)} ${change}`, () => listScenarios(change)),
      { disabled: count === 0 },
    ),
  );
  const notes = run.caveats.filter((line) => !run.not_compared.includes(line));
  if (run.left_out.length > 0) notes.push(`Left out of this page. ${run.left_out.join('. ')}.`);
  return element(
    'header',
    { className: run.summary.exit_status === 0 ? 'green' : 'red' },
    element('h1', {}, element('span', { className: 'quiet' }, 'rigproof '), run.headline),
    element('p', {}, 'Under test: ', run.name && `${run.name}, `, element('code', {}, run.subject)),
    element('p', {}, `${run.totals}.`),
    changes.length > 0 && element('div', { className: 'controls' }, 'Since the baseline:', ...changes),
    element(
      'div',
      { className: 'notes' },
      noteBox('Not compared', run.not_compared.length > 0 ? run.not_compared : ['Nothing.']),
      noteBox('References', run.references.map(referenceLine)),
      noteBox('Notes', notes),
    ),
    links,
  );
}

/**
 * @param {import('./types.js').Cause} cause
 * @param {number} index
 */
function causeCard(cause, index) {
  const { asset, scenario } = cause.example;
  return element(
    'a',
    { className: 'cause', href: addressOf({ asset, scenario, cause: index + 1 }) },
    element('b', {}, `${index + 1}. ${cause.title}`),
    element(
      'span',
      {},
      badge(cause.failures > 0 ? cause.class : 'expected'),
      ` ${cause.reach}`,
      cause.group && `, in ${cause.group}`,
    ),
    cause.precedence && element('span', { className: 'remark' }, cause.precedence),
    cause.hint && element('span', {}, cause.hint),
    element('span', { className: 'quiet' }, `Example: ${asset}, ${scenario}`),
    cause.id && element('code', { className: 'quiet' }, cause.id),
  );
}

/** @param {import('./types.js').Cause[]} causes */
export function causeSection(causes) {
  const cards = causes.map(causeCard);
  const grid = element('div', { className: 'cards' }, ...cards);
  return section('causes', 'Causes', grid, folded(cards, 'causes', CAUSES_SHOWN));
}
