// The ports against the features of one format. A cell opens into its causes.
import { addressOf, moveTo } from '../address.js';
import { badge, commandBox, element, folded, list, menu, searchBox, section } from '../dom.js';
import { counted } from '../format.js';
import { scoreBar, scoreParts, scoreWords } from './counts.js';

/** @typedef {import('./types.js').Cell} Cell */

const CELL_CAUSES_SHOWN = 3;
const COLUMN_PIXELS = 125;

/** @type {Record<string, (statuses: (string | undefined)[]) => boolean>} */
const ROW_FILTERS = {
  'all features': () => true,
  'where ports differ': (statuses) => new Set(statuses).size > 1,
  'failed by a port': (statuses) => statuses.includes('failed'),
  'refused by a port': (statuses) => statuses.includes('refused'),
  'passed by all': (statuses) => statuses.every((status) => status === 'passed'),
};

/**
 * @param {import('./types.js').PortCause} cause
 * @param {number} scenarios
 */
function causeBox({ title, class: kind, hint, example, account, reproduce }, scenarios) {
  return element(
    'div',
    { className: 'finding' },
    element('p', {}, badge(kind), ' ', element('b', {}, title), ` in ${counted(scenarios, 'scenario')}`),
    hint && element('p', {}, hint),
    element('p', { className: 'quiet' }, `Example: ${example.asset}, ${example.scenario}`),
    list(account),
    reproduce && commandBox(reproduce),
  );
}

/**
 * @param {Cell} cell
 * @param {import('./types.js').Port} port
 * @param {string} subject The feature or the format.
 */
function cellAccount(cell, port, subject) {
  const boxes = cell.causes.map(({ cause, scenarios }) => causeBox(port.causes[cause], scenarios));
  const isPartial = cell.not_compared > 0 || cell.status === 'not compared';
  const why =
    'Not compared: no scenario of its run used this, or one was skipped, or its group was left out.';
  return element(
    'div',
    { className: 'account' },
    element('h3', {}, `${port.name}, ${subject}: ${scoreWords(cell)}`),
    ...boxes,
    folded(boxes, 'causes', CELL_CAUSES_SHOWN),
    !isPartial && boxes.length === 0 && element('p', {}, 'No scenario failed.'),
    isPartial && element('p', {}, why),
    isPartial && list(port.caveats),
  );
}

/** @param {import('./types.js').FormatTable} table */
function basisNotes({ standard, totals }) {
  const references = standard.references.map(
    ({ name, independent }) => name + (independent ? '' : ', which is not independent'),
  );
  const basis = `${counted(standard.scenarios, 'scenario')} at ${standard.tolerance}, against ${references.join('; ') || 'no reference'}.`;
  const marks = totals.flatMap(({ port, marks = [] }) =>
    marks.map((mark) => element('p', { className: 'remark' }, `⚠ ${port} against ${standard.port}: ${mark}`)),
  );
  return [element('p', { className: 'quiet' }, basis), ...marks];
}

/**
 * @param {Cell} total
 * @param {import('./types.js').Port[]} ports
 */
function columnTitle({ port, marks = [] }, ports) {
  const qualifiers = ports.find(({ name }) => name === port)?.trend.at(-1)?.qualifiers ?? [];
  return element(
    'th',
    { scope: 'col', title: marks.join('\n') },
    marks.length > 0 ? `⚠ ${port}` : port,
    ...qualifiers.map((words) => element('div', { className: 'quiet' }, words)),
  );
}

export class Matrix {
  /** @type {Map<string, {line: HTMLTableRowElement, cells: Cell[]}>} By feature. The totals have the name ''. */
  #rows = new Map();
  #opened = element('tr', { className: 'inner' });

  /**
   * @param {import('./types.js').FormatTable} table
   * @param {number} index Among the formats.
   * @param {import('./types.js').Port[]} ports
   */
  constructor(table, index, ports) {
    this.format = table.format;
    for (const { feature, cells } of [{ feature: '', cells: table.totals }, ...table.features]) {
      const title = element('th', { scope: 'row' }, feature || 'all scenarios');
      const line = element('tr', {}, title, ...cells.map((cell) => this.#cellOf(cell, feature)));
      this.#rows.set(feature, { line, cells });
    }
    const titles = table.totals.map((total) => columnTitle(total, ports));
    const grid = element(
      'table',
      { className: 'matrix' },
      element('thead', {}, element('tr', {}, element('th', {}, 'feature'), ...titles)),
      element('tbody', {}, ...[...this.#rows.values()].map(({ line }) => line)),
    );
    grid.style.minWidth = `${COLUMN_PIXELS * (titles.length + 1)}px`;
    this.section = section(
      `format-${index + 1}`,
      table.format,
      ...basisNotes(table),
      table.features.length > 0 && this.#controls(),
      element('div', { className: 'wide' }, grid),
    );
  }

  close() {
    this.#opened.remove();
  }

  /**
   * Returns whether there is such a cell.
   * @param {string} feature
   * @param {import('./types.js').Port} port
   */
  open(feature, port) {
    const row = this.#rows.get(feature);
    const cell = row?.cells.find((each) => each.port === port.name);
    if (!row || !cell) return false;
    const account = cellAccount(cell, port, feature || this.format);
    this.#opened.replaceChildren(element('td', { colSpan: row.line.cells.length }, account));
    row.line.hidden = false;
    row.line.after(this.#opened);
    moveTo(account, 'nearest');
    return true;
  }

  /**
   * @param {Cell} cell
   * @param {string} feature
   */
  #cellOf(cell, feature) {
    const href = addressOf({ format: this.format, port: cell.port, feature: feature || undefined });
    const className = (cell.status ?? 'total').replace(' ', '_');
    return element('td', { className }, element('a', { href }, scoreBar(cell), ...scoreParts(cell)));
  }

  #controls() {
    /** @type {{text: (text: string) => boolean, kind: string}} */
    const filter = { text: () => true, kind: 'all features' };
    const change = (/** @type {Partial<typeof filter>} */ changes) => {
      const { text, kind } = Object.assign(filter, changes);
      this.close();
      for (const [feature, { line, cells }] of this.#rows)
        line.hidden =
          feature !== '' && !(text(feature) && ROW_FILTERS[kind](cells.map(({ status }) => status)));
    };
    return element(
      'div',
      { className: 'controls' },
      searchBox('Filter by feature', (text) => change({ text })),
      menu('Show features', Object.keys(ROW_FILTERS), (kind) => change({ kind })),
    );
  }
}
