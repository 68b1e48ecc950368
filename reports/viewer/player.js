// The stage with its controls, the error plot and the two lists of events, all kept on one frame.
import { element, menu } from './dom.js';
import { formatError } from './format.js';
import { ErrorPlot } from './plot.js';
import { Stage } from './stage.js';

const FRAME_MS = 50;

/** @param {Stage} stage */
function stageControls(stage) {
  /** @type {import('./stage.js').Side[][]} */
  const choices = [['expected', 'actual'], ['expected'], ['actual']];
  const sides = menu('Sides shown', ['both sides', 'reference only', 'under test only'], (_, index) => {
    stage.sides = choices[index];
    stage.draw();
  });
  const layers = /** @type {const} */ (['textures', 'outlines', 'bones']).map((layer) => {
    const box = element('input', { type: 'checkbox', checked: true });
    box.onchange = () => {
      stage.layers[layer] = box.checked;
      stage.draw();
    };
    return element('label', {}, box, layer);
  });
  return element(
    'div',
    { className: 'controls' },
    sides,
    ...layers,
    element('button', { onclick: () => stage.zoom(1.5), ariaLabel: 'Zoom in' }, '+'),
    element('button', { onclick: () => stage.zoom(1 / 1.5), ariaLabel: 'Zoom out' }, '−'),
    element('button', { onclick: () => stage.fit() }, 'fit'),
    element('button', { onclick: () => stage.focus() }, 'origin'),
  );
}

/** @param {import('./types.js').Replay} replay */
function eventTable(replay) {
  const cells = (/** @type {import('./types.js').EventCell} */ cell) => [
    element('td', { className: 'number' }, cell && String(cell[0])),
    element('td', {}, cell ? cell[1] : '—'),
  ];
  const rows = replay.events.map(([expected, actual, fault]) => {
    const differs = fault !== 'none';
    return element(
      'tr',
      { className: differs ? 'differs' : '' },
      ...cells(expected),
      ...cells(actual),
      element('td', {}, differs && fault),
    );
  });
  const titles = ['frame', 'reference', 'frame', 'under test', ''].map((title) =>
    element('th', { className: title === 'frame' ? 'number' : '' }, title),
  );
  return element(
    'table',
    { className: 'events' },
    element('thead', {}, element('tr', {}, ...titles)),
    element('tbody', {}, ...rows),
  );
}

/** @param {import('./types.js').ReplayFrame} frame */
function wrongThings({ wrong, wrong_count: count }) {
  if (count === 0) return 'All that was compared agrees in this frame.';
  const named = wrong.slice(0, 4).map(([kind, name, error]) => {
    return `${kind} ${name}`.trim() + (Number(error) > 0 ? ` by ${formatError(error)}` : '');
  });
  return `Wrong: ${named.join(', ')}${count > named.length ? ` and ${count - named.length} more` : ''}.`;
}

export class Player {
  #frames;
  #stage;
  #plot;
  #scrubber = element('input', { type: 'range', min: '0', ariaLabel: 'Frame' });
  #button = element('button', { className: 'play' }, 'play');
  #frameLabel = element('output');
  #wrongLabel = element('p', { className: 'wrong-things' });
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {import('./types.js').Replay} replay
   * @param {import('./types.js').Asset} asset
   */
  constructor(replay, asset) {
    this.#frames = replay.frames;
    this.#stage = new Stage(replay, asset);
    this.#plot = new ErrorPlot(replay, (frame) => this.#seek(frame));
    Object.assign(this.#scrubber, {
      min: this.#frames[0].frame,
      max: this.#frames[this.#frames.length - 1].frame,
    });
    this.#scrubber.oninput = () => this.#seek(this.#scrubber.valueAsNumber, true);
    this.#button.onclick = () => this.#togglePlay();

    const kept = `${replay.frames.length} of ${replay.last_frame + 1} frames were kept for playing.`;
    this.picture = element(
      'div',
      {},
      stageControls(this.#stage),
      this.#stage.canvas,
      element('div', { className: 'controls' }, this.#button, this.#scrubber, this.#frameLabel),
      element(
        'p',
        { className: 'legend' },
        element('i', { className: 'expected' }),
        'reference',
        element('i', { className: 'actual' }),
        'under test',
        element('i'),
        'the same',
      ),
      this.#wrongLabel,
      element('h4', {}, 'Largest error in each frame'),
      this.#plot.canvas,
      replay.frames.length <= replay.last_frame && element('p', { className: 'quiet' }, kept),
    );
    this.events =
      replay.events.length > 0 &&
      element(
        'div',
        {},
        element('h4', {}, replay.events_partial ? 'Events around the first difference' : 'Events'),
        element('div', { className: 'scroll' }, eventTable(replay)),
      );
  }

  /** @param {{frame: number, kind: string, name: string}} origin */
  showOrigin(origin) {
    this.#stage.origin = origin;
    this.#seek(origin.frame);
  }

  #position = 0;

  /**
   * Goes to the nearest kept frame.
   * @param {number} wanted
   * @param {boolean} [mustMove] Whether to cross a gap in the kept frames, as a key press on the scrubber should.
   */
  #seek(wanted, mustMove = false) {
    const distances = this.#frames.map(({ frame }) => Math.abs(frame - wanted));
    const nearest = distances.indexOf(Math.min(...distances));
    const current = this.#frames[this.#position].frame;
    this.#showAt(mustMove && nearest === this.#position ? nearest + Math.sign(wanted - current) : nearest);
  }

  /** @param {number} position */
  #showAt(position) {
    this.#position = position % this.#frames.length;
    const frame = this.#frames[this.#position];
    this.#scrubber.valueAsNumber = frame.frame;
    this.#frameLabel.value = `frame ${frame.frame}`;
    this.#wrongLabel.textContent = wrongThings(frame);
    this.#stage.show(frame);
    this.#plot.show(frame.frame);
  }

  #togglePlay() {
    const tick = () => (this.picture.isConnected ? this.#showAt(this.#position + 1) : this.#togglePlay());
    clearInterval(this.#timer);
    this.#timer = this.#timer ? undefined : setInterval(tick, FRAME_MS);
    this.#button.textContent = this.#timer ? 'pause' : 'play';
  }
}
