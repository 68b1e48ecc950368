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
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [ariaLabel] For a label that is only a sign.
 */
export function button(label, onclick, ariaLabel) {
  return element('button', { onclick, ariaLabel, title: ariaLabel ?? '' }, label);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function section(id, title, ...children) {
  return element('section', { id }, element('h2', {}, title), ...children);
}

/**
 * Links to those of the sections that the page has.
 * @param {(HTMLElement | false)[]} sections
 */
export function contents(sections) {
  const links = sections.map(
    (each) => each && element('a', { href: `#${each.id}` }, each.firstChild?.textContent),
  );
  return element('nav', {}, ...links);
}

/** @param {Child[]} items */
export function list(items) {
  return element('ul', {}, ...items.map((item) => item && element('li', {}, item)));
}

/**
 * Hides all but some of the items, until the button that it returns is pressed.
 * @param {HTMLElement[]} items
 * @param {string} noun
 * @param {number} end
 * @param {number} [start]
 */
export function folded(items, noun, end, start = 0) {
  const hidden = items.filter((_, i) => i < start || i >= end);
  for (const item of hidden) item.hidden = true;
  const unfold = button(`show all ${items.length} ${noun}`, () => {
    for (const item of hidden) item.hidden = false;
    unfold.remove();
  });
  return hidden.length > 0 && unfold;
}

/**
 * @param {string} label
 * @param {(matches: (text: string) => boolean) => void} change A text matches if it has each word typed.
 */
export function searchBox(label, change) {
  const box = element('input', { type: 'search', placeholder: label, ariaLabel: label });
  box.oninput = () => {
    const words = box.value.toLowerCase().split(/\s+/);
    change((text) => words.every((word) => text.toLowerCase().includes(word)));
  };
  return box;
}

/**
 * A command, with a button that copies it.
 * @param {string} command
 */
export function commandBox(command) {
  const text = element('pre', { className: 'command' }, command);
  const copy = button('copy the command', async () => {
    try {
      await navigator.clipboard.writeText(command);
      copy.textContent = 'copied';
    } catch {
      // A page served without TLS has no clipboard.
      getSelection()?.selectAllChildren(text);
      copy.textContent = 'selected: press Ctrl+C';
    }
  });
  return element('div', {}, text, copy);
}

/**
 * @param {string} word A status or a class of divergence.
 * @param {string} [label]
 */
export function badge(word, label = word) {
  return element('span', { className: `badge ${word.replaceAll(' ', '-')}` }, label);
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
