// Tables that read well in a terminal and are Markdown too.

/**
 * Three digits, or a dash for what was not measured.
 * @param {number | undefined} value
 */
export function figure(value) {
  if (value === undefined || !Number.isFinite(value)) return '-';
  return value.toLocaleString('en-US', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

/**
 * @param {number | undefined} value
 * @param {number | undefined} against
 */
export function ratio(value = NaN, against = NaN) {
  return Number.isFinite(value / against)
    ? `${(value / against).toFixed(value / against < 3 ? 2 : 1)}×`
    : '-';
}

/**
 * @param {string} title
 * @param {string[]} heads
 * @param {string[][]} rows
 */
export function printTable(title, heads, rows) {
  const widths = heads.map((head, i) => Math.max(4, head.length, ...rows.map((row) => row[i].length)));
  /** @param {string[]} cells */
  const line = (cells) =>
    `| ${cells.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join(' | ')} |`;
  const rule = widths.map((width, i) => (i ? ':' : '-').padStart(width, '-'));
  console.log(['', title, '', ...[heads, rule, ...rows].map(line)].join('\n'));
}
