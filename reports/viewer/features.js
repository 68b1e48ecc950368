// The table of features.
import { badge, element, menu, searchBox, section } from './dom.js';
import { counted } from './format.js';
import { WORST_FIRST, numberColumn, sortableTable, statusColumn } from './table.js';

/** @param {import('./types.js').Feature[]} features */
export function featureSection(features) {
  /** @type {import('./table.js').Column<import('./types.js').Feature>[]} */
  const columns = [
    statusColumn((row) => row.status),
    { title: 'feature', isName: true, key: (row) => row.feature },
    { title: 'format', key: (row) => row.format },
    numberColumn('passed', (row) => row.passed),
    numberColumn('failed', (row) => row.failed),
    numberColumn('refused', (row) => row.refused ?? 0),
    numberColumn('inconclusive', (row) => row.inconclusive),
  ];
  const { table, setRows } = sortableTable(columns, features);
  /** @type {{text: (text: string) => boolean, status: string}} */
  const filter = { text: () => true, status: '' };
  const change = (/** @type {Partial<typeof filter>} */ changes) => {
    const { text, status } = Object.assign(filter, changes);
    setRows(
      features.filter((row) => text(`${row.format} ${row.feature}`) && ['', row.status].includes(status)),
    );
  };

  const countOf = (/** @type {string} */ status) => features.filter((row) => row.status === status).length;
  const statuses = WORST_FIRST.filter(countOf);
  const totals = statuses.flatMap((status) => [' ', badge(status, `${countOf(status)} ${status}`)]);
  const legend =
    'The numbers count scenarios in which the feature acted. Failed: it is the first suspect. Refused: the port ' +
    'answered unsupported. Inconclusive: its group went wrong for another reason.';
  return section(
    'features',
    'Features',
    element('p', { className: 'totals' }, `${counted(features.length, 'feature')}:`, ...totals),
    element('p', { className: 'quiet' }, legend),
    element(
      'div',
      { className: 'controls' },
      searchBox('Filter by feature or format', (text) => change({ text })),
      menu('Show features', ['all features', ...statuses], (status, index) =>
        change({ status: index > 0 ? status : '' }),
      ),
    ),
    table,
  );
}
