// board.json, as the board's page embeds it. Only the type checker reads this file.

/**
 * @typedef {{passed: number, failed: number, refused: number, not_compared: number, inconclusive?: number}} Score
 * @typedef {Score & {report: string, qualifiers: string[], marks: string[]}} TrendPoint
 *
 * @typedef {object} PortCause
 * @property {string} id
 * @property {string} title
 * @property {string} class
 * @property {string} hint
 * @property {{asset: string, scenario: string}} example
 * @property {string[]} account
 * @property {string} reproduce
 *
 * @typedef {Score & {name: string, subject: string, badge: string, caveats: string[], trend: TrendPoint[],
 *   causes: PortCause[]}} Port
 * @typedef {Score & {port: string, status?: string, marks?: string[],
 *   causes: {cause: number, scenarios: number}[]}} Cell
 *
 * @typedef {object} FormatTable
 * @property {string} format
 * @property {{port: string, scenarios: number, tolerance: string,
 *   references: import('../types.js').Reference[]}} standard What the marks are relative to.
 * @property {Cell[]} totals
 * @property {{feature: string, cells: Cell[]}[]} features
 *
 * @typedef {{format: string, asset: string, scenario: string, ports: string[], dissenting: string[],
 *   difference: string, class: string, suspect: string}} Agreement
 *
 * @typedef {object} Board
 * @property {{report: string, error: string}[]} broken
 * @property {Port[]} ports
 * @property {FormatTable[]} formats
 * @property {Agreement[]} agreements
 * @property {Agreement[]} partial_agreements
 */
export {};
