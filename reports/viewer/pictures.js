// A wrong screenshot beside the expected picture, with their difference and a wipe from one to the other.
import { button, element } from './dom.js';
import { onDragAndZoom } from './gestures.js';

const MAX_ZOOM = 64;

/** @param {import('./types.js').Picture} picture */
export function pictureComparison(picture) {
  const grid = element('div', { className: 'pictures' });
  // All four panes show the same part. `x` and `y` are shares of the picture's size.
  const view = { zoom: 1, x: 0, y: 0 };
  const setView = (/** @type {Partial<typeof view>} */ changes) => {
    Object.assign(view, changes);
    view.zoom = Math.min(MAX_ZOOM, Math.max(1, view.zoom));
    const reach = (1 - 1 / view.zoom) / 2;
    [view.x, view.y] = [view.x, view.y].map((shift) => Math.min(reach, Math.max(-reach, shift)));
    grid.style.setProperty('--view', `scale(${view.zoom}) translate(${100 * view.x}%, ${100 * view.y}%)`);
    grid.classList.toggle('zoomed', view.zoom > 1);
  };
  const zoom = (/** @type {number} */ factor) => setView({ zoom: view.zoom * factor });

  const image = (/** @type {'expected' | 'actual' | 'difference'} */ alt) =>
    element('img', { alt, src: `data:image/png;base64,${picture[alt]}`, draggable: false });
  const addPane = (/** @type {string} */ caption, /** @type {HTMLElement[]} */ ...layers) => {
    const pane = element('div', { className: 'pane' }, ...layers);
    const pan = (/** @type {number} */ x, /** @type {number} */ y) =>
      setView({
        x: view.x + x / view.zoom / pane.clientWidth,
        y: view.y + y / view.zoom / pane.clientHeight,
      });
    onDragAndZoom(pane, pan, zoom);
    grid.append(element('figure', {}, pane, element('figcaption', {}, caption)));
  };
  addPane('expected', image('expected'));
  addPane('actual', image('actual'));
  addPane('difference', image('difference'));
  addPane('expected | actual', image('expected'), element('div', { className: 'wiped' }, image('actual')));

  const wipe = element('input', { type: 'range', value: '50', ariaLabel: 'Wipe' });
  wipe.oninput = () => grid.style.setProperty('--wipe', `${wipe.value}%`);
  return element(
    'div',
    {},
    grid,
    element(
      'div',
      { className: 'controls' },
      `frame ${picture.frame}`,
      button('+', () => zoom(2), 'Zoom into the pictures'),
      button('−', () => zoom(1 / 2), 'Zoom out of the pictures'),
      'wipe',
      wipe,
    ),
  );
}
