// Building elements. Text goes in only as text nodes, so nothing from a user's file becomes markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  Object.assign(node, properties);
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * One of the page's blocks of JSON, or undefined if it was left out.
 * @param {string} id
 * @returns {any}
 */
export function dataBlock(id) {
  const text = document.getElementById(id)?.textContent;
  return text ? JSON.parse(text) : undefined;
}

/**
 * @param {string} word A status or a class of divergence.
 */
export function badge(word) {
  return element('span', { className: `badge ${word.replaceAll(' ', '-')}` }, word);
}

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {(choice: string, index: number) => void} choose
 */
export function menu(label, choices, choose) {
  const select = element(
    'select',
    { ariaLabel: label },
    ...choices.map((choice) => element('option', {}, choice)),
  );
  select.onchange = () => choose(choices[select.selectedIndex], select.selectedIndex);
  return select;
}

/**
 * Gives a canvas one pixel for each of the screen's, and returns a cleared context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshContext(canvas) {
  canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = '12px system-ui, sans-serif';
  return context;
}
