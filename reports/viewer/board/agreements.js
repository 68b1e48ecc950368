// The scenarios on which ports agree with each other and not with the reference.
import { badge, element, folded, section } from '../dom.js';

const AGREEMENTS_SHOWN = 10;

/** @param {import('./types.js').Agreement} agreement */
function agreementItem({ asset, scenario, ports, dissenting, difference, class: kind, suspect }) {
  return element(
    'div',
    { className: 'finding' },
    element('p', {}, badge(kind), ' ', element('b', {}, `${asset}, ${scenario}`), suspect && ` (${suspect})`),
    element('p', {}, difference),
    element(
      'p',
      { className: 'quiet' },
      `Agree: ${ports.join(', ')}.`,
      dissenting.length > 0 && ` Do not: ${dissenting.join(', ')}.`,
    ),
  );
}

/**
 * @param {string} title
 * @param {import('./types.js').Agreement[]} agreements
 */
function agreementGroup(title, agreements) {
  const items = agreements.map(agreementItem);
  return element(
    'div',
    {},
    element('h4', {}, `${title}: ${items.length || 'none'}`),
    ...items,
    folded(items, 'scenarios', AGREEMENTS_SHOWN),
  );
}

/** @param {import('./types.js').Board} board */
export function agreementSection(board) {
  const meaning =
    'Here two or more ports give the same value, and the reference another. That makes the reference the ' +
    'suspect, unless the ports share their code.';
  return section(
    'agreements',
    'Against the reference',
    element('p', { className: 'quiet' }, meaning),
    agreementGroup('All ports that were compared', board.agreements),
    agreementGroup('Some of them', board.partial_agreements),
  );
}
