// The events of both sides, each in the order in which it gave them.
import { element, folded } from './dom.js';

const EVENTS_BEFORE = 2;
const EVENTS_SHOWN = 8;

/**
 * It starts just before the first difference.
 * @param {import('./types.js').StoredReplay} replay
 */
export function eventList({ events, events_partial: isPartial }) {
  const cells = (/** @type {import('./types.js').EventCell} */ cell) => [
    element('td', { className: 'number' }, cell && String(cell[0])),
    element('td', {}, cell ? cell[1] : '—'),
  ];
  const rows = events.map(([expected, actual, fault]) => {
    const differs = fault !== 'none';
    const className = differs ? 'differs' : '';
    return element(
      'tr',
      { className },
      ...cells(expected),
      ...cells(actual),
      element('td', {}, differs && fault),
    );
  });
  const titles = ['frame', 'reference', 'frame', 'under test', ''].map((title) =>
    element('th', { className: title === 'frame' ? 'number' : '' }, title),
  );
  const start = Math.max(0, events.findIndex(([, , fault]) => fault !== 'none') - EVENTS_BEFORE);
  return element(
    'div',
    {},
    element('h4', {}, isPartial ? 'Events around the first difference' : 'Events'),
    element(
      'table',
      { className: 'events' },
      element('thead', {}, element('tr', {}, ...titles)),
      element('tbody', {}, ...rows),
    ),
    folded(rows, 'events', start + EVENTS_SHOWN, start),
  );
}
