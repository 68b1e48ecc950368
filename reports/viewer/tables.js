// The sortable, filterable tables of assets and features.
import { badge, element, menu } from './dom.js';
import { formatCount, formatError, formatUsage } from './format.js';

/**
 * @typedef {import('./types.js').Asset} Asset
 * @typedef {import('./types.js').ScenarioRow} ScenarioRow
 * @typedef {(asset: Asset, scenario: number, cause?: number) => void} OpenScenario
 */

/**
 * @template Row
 * @typedef {{title: string, key: (row: Row) => number | string, cell?: (row: Row) => Node | string}} Column
 */

const WORST_FIRST = [
  'error',
  'fail',
  'failed',
  'unexpected-pass',
  'expected',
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
const statusColumn = (status) => ({
  title: 'status',
  key: (row) => -WORST_FIRST.indexOf(status(row)),
  cell: (row) => badge(status(row)),
});

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number | string} value
 * @param {(value: number) => string} [format]
 * @returns {Column<Row>}
 */
const numberColumn = (title, value, format = formatCount) => ({
  title,
  key: (row) => Number(value(row)),
  cell: (row) => format(Number(value(row))),
});

/**
 * Sorted by its first column until a title is clicked. Long tables grow a page at a time.
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row, line: HTMLTableRowElement) => void} [decorate] Called once the line is in the table.
 */
function sortableTable(columns, rows, decorate) {
  const body = element('tbody');
  const state = { rows, column: columns[0], descending: true, limit: PAGE_ROWS };
  const isNumeric = (/** @type {Column<Row>} */ column) =>
    column !== columns[0] && rows.length > 0 && typeof column.key(rows[0]) === 'number';
  const classOf = (/** @type {Column<Row>} */ column) => (isNumeric(column) ? 'number' : '');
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
      const cells = columns.map((each) =>
        element('td', { className: classOf(each) }, each.cell?.(row) ?? String(each.key(row))),
      );
      const line = body.appendChild(element('tr', {}, ...cells));
      decorate?.(row, line);
    }
    const more = () => {
      state.limit += PAGE_ROWS;
      render();
    };
    const footer =
      sorted.length > limit
        ? element('button', { onclick: more }, `show more (${sorted.length - limit} left)`)
        : sorted.length === 0 && 'Nothing matches.';
    if (footer) body.append(element('tr', {}, element('td', { colSpan: columns.length }, footer)));
  }

  render();
  const setRows = (/** @type {Row[]} */ shown) => {
    state.rows = shown;
    render();
  };
  return { table: element('table', {}, element('thead', {}, element('tr', {}, ...titles)), body), setRows };
}

/**
 * @param {ScenarioRow[]} rows
 * @param {(scenario: number) => void} open
 */
function scenarioTable(rows, open) {
  /** @type {Column<ScenarioRow>[]} */
  const columns = [
    statusColumn((row) => row[2]),
    {
      title: 'scenario',
      key: (row) => row[1],
      cell: ([index, name, status]) =>
        status === 'pass' ? name : element('button', { className: 'link', onclick: () => open(index) }, name),
    },
    { title: 'causes', key: (row) => [...new Set(row[8])].map((cause) => cause + 1).join(', ') },
    numberColumn('frames', (row) => row[3]),
    numberColumn('values', (row) => row[4]),
    numberColumn('events', (row) => row[5]),
    numberColumn('worst error', (row) => row[6], formatError),
    numberColumn('tolerance used', (row) => row[7], formatUsage),
  ];
  return sortableTable(columns, rows).table;
}

/**
 * @param {import('./types.js').Run} run
 * @param {OpenScenario} open
 */
export function assetSection(run, open) {
  const filter = { text: '', status: '', cause: -1 };
  const mentions = (/** @type {string} */ name) => name.toLowerCase().includes(filter.text);
  const rowsOf = (/** @type {Asset} */ asset) =>
    asset.rows.filter(([, name, status, , , , , , causes]) => {
      return (
        (mentions(name) || mentions(asset.asset)) &&
        [status, ''].includes(filter.status) &&
        [-1, ...causes].includes(filter.cause)
      );
    });
  const matches = (/** @type {Asset} */ asset) =>
    rowsOf(asset).length > 0 ||
    (mentions(asset.asset) && [asset.status, ''].includes(filter.status) && filter.cause < 0);

  /** @type {Column<Asset>[]} */
  const columns = [
    statusColumn((asset) => asset.status),
    {
      title: 'asset',
      key: (asset) => asset.asset,
      cell: (asset) =>
        element(
          'div',
          {},
          element('button', { className: 'link', ariaExpanded: 'false' }, asset.asset),
          ...[asset.message, ...asset.remarks].map(
            (line) => line && element('div', { className: 'remark' }, line),
          ),
        ),
    },
    { title: 'format', key: (asset) => asset.format },
    numberColumn('scenarios', (asset) => asset.scenario_count),
    numberColumn('failed', (asset) => asset.failed_count),
    numberColumn('values', (asset) => asset.values),
    numberColumn('events', (asset) => asset.events),
    numberColumn('worst error', (asset) => asset.max_error, formatError),
    numberColumn('tolerance used', (asset) => asset.tolerance_used, formatUsage),
  ];
  const { table, setRows } = sortableTable(columns, run.assets, (asset, line) => {
    const toggle = /** @type {HTMLButtonElement} */ (line.querySelector('button'));
    line.onclick = () => {
      const opening = toggle.ariaExpanded === 'false';
      toggle.ariaExpanded = String(opening);
      if (!opening) return line.nextElementSibling?.remove();
      const inner = scenarioTable(rowsOf(asset), (scenario) => open(asset, scenario, filter.cause));
      line.after(element('tr', { className: 'inner' }, element('td', { colSpan: columns.length }, inner)));
    };
  });

  const change = (/** @type {Partial<typeof filter>} */ changes) => {
    Object.assign(filter, changes);
    setRows(run.assets.filter(matches));
  };
  const search = element('input', {
    type: 'search',
    placeholder: 'Filter by asset or scenario',
    ariaLabel: 'Filter',
  });
  search.oninput = () => change({ text: search.value.toLowerCase() });
  const statuses = ['any status', 'fail', 'error', 'unexpected-pass', 'expected', 'skipped', 'pass'];
  const causes = ['any cause', ...run.causes.map((cause, i) => `${i + 1}. ${cause.title}`)];
  const controls = element(
    'div',
    { className: 'controls' },
    search,
    menu('Status', statuses, (status, index) => change({ status: index > 0 ? status : '' })),
    run.causes.length > 0 && menu('Cause', causes, (_, index) => change({ cause: index - 1 })),
  );
  return element('section', { id: 'assets' }, element('h2', {}, 'Assets'), controls, table);
}

/** @param {import('./types.js').Feature[]} features */
export function featureSection(features) {
  /** @type {Column<import('./types.js').Feature>[]} */
  const columns = [
    statusColumn((row) => row.status),
    { title: 'feature', key: (row) => row.feature },
    { title: 'format', key: (row) => row.format },
    numberColumn('passed', (row) => row.passed),
    numberColumn('failed', (row) => row.failed),
    numberColumn('inconclusive', (row) => row.inconclusive),
  ];
  const legend =
    'Scenarios that exercised each feature while its group was compared. Failed: it is the first suspect. ' +
    'Inconclusive: its group went wrong for another reason.';
  return element(
    'section',
    { id: 'features' },
    element('h2', {}, 'Features'),
    element('p', { className: 'quiet' }, legend),
    sortableTable(columns, features).table,
  );
}
