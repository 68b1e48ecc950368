// A sortable table.
import { badge, button, element } from './dom.js';
import { formatCount } from './format.js';

/**
 * @template Row
 * @typedef {{title: string, key: (row: Row) => number | string, cell?: (row: Row) => Node | string,
 *   isName?: boolean}} Column
 */

export const WORST_FIRST = [
  'error',
  'fail',
  'failed',
  'unexpected-pass',
  'expected',
  'refused',
  'inconclusive',
  'never exercised',
  'skipped',
  'pass',
  'passed',
];
const PAGE_ROWS = 200;

/**
 * @template Row
 * @param {(row: Row) => string} status
 * @returns {Column<Row>}
 */
export const statusColumn = (status) => ({
  title: 'status',
  key: (row) => -WORST_FIRST.indexOf(status(row)),
  cell: (row) => badge(status(row)),
});

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number | string} value
 * @param {(value: number, row: Row) => string} [format]
 * @returns {Column<Row>}
 */
export const numberColumn = (title, value, format = formatCount) => ({
  title,
  key: (row) => Number(value(row)),
  cell: (row) => format(Number(value(row)), row),
});

/**
 * Sorted by its first column until a title is clicked. Long tables grow a page at a time.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row, line: HTMLTableRowElement) => void} [decorate] Called once the line is in the table.
 */
export function sortableTable(columns, rows, decorate) {
  const body = element('tbody');
  const state = { rows, column: columns[0], descending: true, limit: PAGE_ROWS };
  const isNumeric = (/** @type {Column<Row>} */ column) =>
    column !== columns[0] && rows.length > 0 && typeof column.key(rows[0]) === 'number';
  const classOf = (/** @type {Column<Row>} */ column) =>
    isNumeric(column) ? 'number' : column.isName ? 'name' : '';
  const titles = columns.map((column) => {
    const onclick = () => {
      state.descending =
        state.column === column ? !state.descending : isNumeric(column) || column === columns[0];
      state.column = column;
      render();
    };
    return element('th', { className: classOf(column), onclick }, element('button', {}, column.title));
  });

  function render() {
    const { column, descending, limit } = state;
    titles.forEach(
      (title, i) => (title.ariaSort = columns[i] !== column ? null : descending ? 'descending' : 'ascending'),
    );
    const sorted = state.rows.toSorted((one, other) => {
      const [first, second] = descending
        ? [column.key(other), column.key(one)]
        : [column.key(one), column.key(other)];
      return first < second ? -1 : first > second ? 1 : 0;
    });
    body.replaceChildren();
    for (const row of sorted.slice(0, limit)) {
      const cells = columns.map((each) => {
        const cell = element('td', { className: classOf(each) }, each.cell?.(row) ?? String(each.key(row)));
        // On a narrow screen, each number stands beside its title.
        cell.dataset.title = each.title;
        return cell;
      });
      const line = body.appendChild(element('tr', {}, ...cells));
      decorate?.(row, line);
    }
    const more = () => {
      state.limit += PAGE_ROWS;
      render();
    };
    const footer =
      sorted.length > limit
        ? button(`show more (${sorted.length - limit} left)`, more)
        : sorted.length === 0 && 'Nothing matches.';
    if (footer) body.append(element('tr', {}, element('td', { colSpan: columns.length }, footer)));
  }

  render();
  const setRows = (/** @type {Row[]} */ shown) => {
    state.rows = shown;
    render();
  };
  return {
    table: element(
      'table',
      { className: 'sortable' },
      element('thead', {}, element('tr', {}, ...titles)),
      body,
    ),
    setRows,
  };
}
