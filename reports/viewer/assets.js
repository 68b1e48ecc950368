// The table of assets, each of which opens into its scenarios.
import { addressOf } from './address.js';
import { badge, element, menu, searchBox, section } from './dom.js';
import { formatError, formatUsage } from './format.js';
import { WORST_FIRST, numberColumn, sortableTable, statusColumn } from './table.js';

/**
 * @typedef {import('./types.js').Asset} Asset
 * @typedef {import('./types.js').Reference} Reference
 * @typedef {ReturnType<typeof scenarioRow>} ScenarioRow
 */

/**
 * @param {Asset} asset
 * @param {import('./types.js').StoredRow} row
 * @param {Reference[]} references
 */
function scenarioRow(asset, row, references) {
  const [index, name, status, frames, values, events, error, usage, causes, reference, tags] = row;
  const has = (/** @type {string} */ kind) => document.getElementById(`${kind}-${asset.index}-${index}`);
  const lacksReplay =
    ['fail', 'expected'].includes(status) && !tags.includes('refused') && !has('replay') && !has('pictures');
  return {
    ...{ name, status, frames, values, events, causes, max_error: error, tolerance_used: usage },
    references: references.slice(reference, reference + 1),
    tags: lacksReplay ? [...tags, 'no replay'] : tags,
  };
}

/**
 * @template {{values: number, events: number, max_error: number | string, tolerance_used: number | string}} Row
 * @param {(row: Row) => Reference[]} referencesOf
 * @returns {import('./table.js').Column<Row>[]}
 */
function comparisonColumns(referencesOf) {
  // A picture uses up its tolerance without having an error.
  const errorCell = (/** @type {number} */ error, /** @type {Row} */ row) =>
    row.values > 0 && (error > 0 || row.tolerance_used === 0) ? formatError(error) : '—';
  const usageCell = (/** @type {number} */ usage, /** @type {Row} */ row) =>
    row.values > 0 ? formatUsage(usage) : '—';
  const line = (/** @type {Reference} */ { name, independent }) =>
    element(
      'div',
      { className: 'reference', title: name },
      !independent && badge('not independent'),
      ` ${name}`,
    );
  return [
    numberColumn('values', (row) => row.values),
    numberColumn('events', (row) => row.events),
    numberColumn('worst error', (row) => row.max_error, errorCell),
    numberColumn('tolerance used', (row) => row.tolerance_used, usageCell),
    {
      title: 'reference',
      key: (row) => String(referencesOf(row).map(({ name }) => name)),
      cell: (row) => element('div', {}, ...referencesOf(row).map(line)),
    },
  ];
}

/**
 * @param {Asset} asset
 * @param {ScenarioRow[]} rows
 * @param {number} [cause] The number of the cause that the rows are filtered by.
 */
function scenarioTable(asset, rows, cause) {
  const nameCell = (/** @type {ScenarioRow} */ { name, status, tags, causes }) => {
    const href = addressOf({ asset: asset.asset, scenario: name, cause });
    return element(
      'div',
      {},
      status === 'pass' ? name : element('a', { className: 'link', href }, name),
      causes.length > 0 &&
        element('span', { className: 'quiet' }, ` cause ${causes.map((i) => i + 1).join(', ')}`),
      ...tags.flatMap((tag) => [' ', badge(tag)]),
    );
  };
  /** @type {import('./table.js').Column<ScenarioRow>[]} */
  const columns = [
    statusColumn((row) => row.status),
    { title: 'scenario', isName: true, key: (row) => row.name, cell: nameCell },
    numberColumn('frames', (row) => row.frames),
    ...comparisonColumns((/** @type {ScenarioRow} */ row) => row.references),
  ];
  return sortableTable(columns, rows).table;
}

/** @param {Asset} asset */
function assetName(asset) {
  const remarks = [asset.message, ...asset.remarks].map(
    (line) => line && element('div', { className: 'remark' }, line),
  );
  return element('div', {}, element('button', { className: 'link' }, asset.asset), ...remarks);
}

export class AssetTable {
  /** @type {Map<Asset, ScenarioRow[]>} */
  #rows;
  /** @type {Set<Asset>} They stay open while the table is sorted or filtered. */
  #opened = new Set();
  #filter = {
    /** @type {(text: string) => boolean} */
    text: () => true,
    word: '',
    /** @type {number | undefined} */
    cause: undefined,
    /** @type {((reference: Reference) => boolean) | undefined} */
    reference: undefined,
  };
  #setRows;
  #wordMenu;

  /** @param {import('./types.js').Run} run */
  constructor(run) {
    this.#rows = new Map(
      run.assets.map((asset) => [asset, asset.rows.map((row) => scenarioRow(asset, row, run.references))]),
    );
    const referencesOf = (/** @type {Asset} */ asset) => [
      ...new Set(this.#rows.get(asset)?.flatMap((row) => row.references)),
    ];
    /** @type {import('./table.js').Column<Asset>[]} */
    const columns = [
      statusColumn((asset) => asset.status),
      { title: 'asset', isName: true, key: (asset) => asset.asset, cell: assetName },
      { title: 'format', key: (asset) => asset.format },
      numberColumn('scenarios', (asset) => asset.scenario_count),
      numberColumn('failed', (asset) => asset.failed_count),
      ...comparisonColumns(referencesOf),
    ];
    const { table, setRows } = sortableTable(columns, run.assets, (asset, line) =>
      this.#makeOpenable(asset, line),
    );
    this.#setRows = setRows;

    const all = [...this.#rows.values()].flat();
    const statuses = new Set([...run.assets, ...all].map(({ status }) => status));
    const words = [
      ...WORST_FIRST.filter((word) => statuses.has(word)),
      ...new Set(all.flatMap((row) => row.tags)),
    ];
    this.#wordMenu = menu('Status', ['any status', ...words], (word, index) =>
      this.#change({ word: index > 0 ? word : '' }),
    );
    const causes = ['any cause', ...run.causes.map((cause, i) => `${i + 1}. ${cause.title}`)];
    const controls = element(
      'div',
      { className: 'controls' },
      searchBox('Filter by asset or scenario', (text) => this.#change({ text })),
      this.#wordMenu,
      run.causes.length > 0 &&
        menu('Cause', causes, (_, index) => this.#change({ cause: index || undefined })),
      this.#referenceMenu(run.references),
    );
    this.section = section('assets', 'Assets', controls, table);
  }

  /** @param {Asset} asset */
  open(asset) {
    if (this.#opened.has(asset)) return;
    this.#opened.add(asset);
    this.#change({});
  }

  /**
   * Shows the scenarios that have a status or a tag.
   * @param {string} word
   */
  list(word) {
    this.#wordMenu.value = this.#filter.word = word;
    for (const asset of this.#rows.keys()) if (this.#matchingRows(asset).length > 0) this.#opened.add(asset);
    this.#change({});
  }

  /** @param {Reference[]} references */
  #referenceMenu(references) {
    /** @type {Map<string, ((reference: Reference) => boolean) | undefined>} */
    const tests = new Map([
      ['any reference', undefined],
      ['independent', (/** @type {Reference} */ own) => own.independent],
      ['not independent', (/** @type {Reference} */ own) => !own.independent],
    ]);
    for (const { name } of references) tests.set(name, (own) => own.name === name);
    return menu('Reference', [...tests.keys()], (choice) => this.#change({ reference: tests.get(choice) }));
  }

  /** @param {object} changes To the filter. */
  #change(changes) {
    const { text, word, cause, reference } = Object.assign(this.#filter, changes);
    // An asset that could not be read has no scenario to match.
    const matchesAlone = (/** @type {Asset} */ asset) =>
      text(asset.asset) && ['', asset.status].includes(word) && !cause && !reference;
    this.#setRows(
      [...this.#rows.keys()].filter((asset) => matchesAlone(asset) || this.#matchingRows(asset).length > 0),
    );
  }

  /** @param {Asset} asset */
  #matchingRows(asset) {
    const { text, word, cause, reference } = this.#filter;
    return (this.#rows.get(asset) ?? []).filter(
      (row) =>
        text(`${asset.asset} ${row.name}`) &&
        ['', row.status, ...row.tags].includes(word) &&
        (!cause || row.causes.includes(cause - 1)) &&
        (!reference || row.references.some(reference)),
    );
  }

  /**
   * @param {Asset} asset
   * @param {HTMLTableRowElement} line
   */
  #makeOpenable(asset, line) {
    const toggle = /** @type {HTMLButtonElement} */ (line.querySelector('button'));
    const inner = element('tr', { className: 'inner' });
    const update = () => {
      toggle.ariaExpanded = String(this.#opened.has(asset));
      if (!this.#opened.has(asset)) return inner.remove();
      const scenarios = scenarioTable(asset, this.#matchingRows(asset), this.#filter.cause);
      inner.replaceChildren(element('td', { colSpan: line.cells.length }, scenarios));
      line.after(inner);
    };
    line.onclick = () => {
      if (!this.#opened.delete(asset)) this.#opened.add(asset);
      update();
    };
    update();
  }
}
