// A card for each port: its badge, and its trend.
import { element, list, section } from '../dom.js';
import { scoreBar, scoreWords } from './counts.js';

/**
 * A column for each run. A line stands before one that cannot be compared with the run before it.
 * @param {import('./types.js').TrendPoint[]} trend
 */
function trendOf(trend) {
  const wordsFor = (/** @type {import('./types.js').TrendPoint} */ point) =>
    `${point.report}: ${[scoreWords(point), ...point.qualifiers].join(', ')}`;
  const columns = trend.map((point) => {
    const column = Object.assign(scoreBar(point), { title: wordsFor(point) });
    column.classList.toggle('break', point.marks.length > 0);
    return column;
  });
  const breaks = trend.flatMap(({ marks }, i) =>
    marks.map((mark) => element('p', { className: 'remark' }, `⚠ Run ${i + 1} against run ${i}: ${mark}`)),
  );
  return element(
    'div',
    {},
    element(
      'div',
      { className: 'trend', role: 'img', ariaLabel: 'The scores of its runs, oldest first' },
      ...columns,
    ),
    ...breaks,
    element(
      'details',
      {},
      element('summary', {}, `Trend over ${trend.length} runs`),
      element('ol', {}, ...trend.map((point) => element('li', {}, wordsFor(point)))),
    ),
  );
}

/**
 * @param {import('./types.js').Port} port
 * @param {string} svg
 */
function portCard(port, svg) {
  const badgeImage = element('img', {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: `The badge of ${port.name}`,
  });
  return element(
    'div',
    { className: 'port' },
    element('a', { href: port.badge.split('/').map(encodeURIComponent).join('/') }, badgeImage),
    scoreWords(port),
    port.trend.length > 1 && trendOf(port.trend),
    element(
      'details',
      {},
      element('summary', {}, 'How it was checked'),
      list([port.name, element('code', {}, port.subject), ...port.caveats]),
    ),
  );
}

/**
 * @param {import('./types.js').Port[]} ports
 * @param {string[]} badges
 */
export function portSection(ports, badges) {
  const cards = ports.map((port, i) => portCard(port, badges[i]));
  return section('ports', 'Ports', element('div', { className: 'cards' }, ...cards));
}
