// Parses a project file as a browser would before the player sees it.
import { DOMParser, Element } from '@xmldom/xmldom';
import { decodeText } from '../../../run/node/text.js';

/**
 * @typedef {Record<string, any>} Node An element of either kind of file, laid out as in SCON.
 * @typedef {{xml?: import('@xmldom/xmldom').Document, root: Node}} Document
 */

// The player needs this, and xmldom lacks it.
Object.defineProperty(Element.prototype, 'firstElementChild', {
  configurable: true,
  get() {
    let child = this.firstChild;
    while (child && !(child instanceof Element)) child = child.nextSibling;
    return child;
  },
});

/**
 * @param {Element} element
 * @returns {Node}
 */
function toNode(element) {
  const node = Object.create(null);
  for (const { name, value } of element.attributes) node[name] = value;
  for (let child = element.firstChild; child; child = child.nextSibling) {
    if (!(child instanceof Element)) continue;
    if (!Array.isArray(node[child.tagName])) node[child.tagName] = [];
    node[child.tagName].push(toNode(child));
  }
  return node;
}

/**
 * @param {Buffer} bytes
 * @returns {Document}
 */
export function parseDocument(bytes) {
  const text = decodeText(bytes).trimStart();
  if (!text.startsWith('<')) return { root: JSON.parse(text, (_, value) => value ?? undefined) };
  const parser = new DOMParser({
    normalizeLineEndings: (source) => source.replace(/\r\n?/g, '\n'),
    onError(level, message, { locator }) {
      if (level !== 'warning') throw new Error(`line ${locator?.lineNumber}: ${message}`);
    },
  });
  const xml = parser.parseFromString(text, 'text/xml');
  return { xml, root: toNode(/** @type {Element} */ (xml.documentElement)) };
}

/**
 * @param {Node | undefined} node
 * @param {string} name
 * @returns {Node[]}
 */
export const children = (node, name) => [node?.[name] ?? []].flat();

/**
 * Takes a comma for the decimal point, as the editor writes it under some locales.
 * @param {unknown} value
 * @param {number} [fallback]
 */
export const toNumber = (value, fallback = 0) =>
  typeof value === 'string' ? Number(value.replace(',', '.')) : Number(value ?? fallback);

/**
 * Pairs each item with its name, which ends in `#2`, `#3` and so on where it repeats.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => unknown} nameOf
 * @returns {Map<string, T>}
 */
export function byUniqueName(items, nameOf) {
  const named = new Map();
  const counts = new Map();
  /** @param {string} name */
  const tally = (name) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name);
  for (const item of items) {
    let name = String(nameOf(item) ?? '');
    for (let count = tally(name); count > 1; count = tally(name)) name += `#${count}`;
    named.set(name, item);
  }
  return named;
}
