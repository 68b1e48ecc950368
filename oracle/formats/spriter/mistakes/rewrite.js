// Lets one change serve SCML and SCON alike.
import { parseDocument } from '../driver/document.js';

const escaped = (/** @type {unknown} */ value) =>
  String(value).replace(/[&<"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * @param {string} tag
 * @param {import('../driver/document.js').Node} node
 * @returns {string}
 */
function toXml(tag, node) {
  let attributes = '';
  let inner = '';
  for (const [key, value] of Object.entries(node)) {
    if (Array.isArray(value)) inner += value.map((child) => toXml(key, child)).join('');
    else if (value !== undefined) attributes += ` ${key}="${escaped(value)}"`;
  }
  return `<${tag}${attributes}>${inner}</${tag}>`;
}

/** @type {import('../../../mistakes/relay.js').Rewrite} */
export function rewriteProject(bytes, change) {
  const { xml, root } = parseDocument(bytes);
  change(root);
  return xml ? toXml('spriter_data', root) : JSON.stringify(root);
}
