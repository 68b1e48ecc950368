// The stage with its controls and the error plot, all kept on one frame.
import { button, element, menu } from './dom.js';
import { formatError } from './format.js';
import { ErrorPlot } from './plot.js';
import { framesOf } from './replay.js';
import { Stage } from './stage.js';

const FRAME_MS = 50;

/** @param {Stage} stage */
function stageControls(stage) {
  /** @type {import('./types.js').Side[][]} */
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
    button('+', () => stage.zoom(1.5), 'Zoom in'),
    button('−', () => stage.zoom(1 / 1.5), 'Zoom out'),
    button('fit', () => stage.fit()),
    button('origin', () => stage.focus()),
    sides,
    ...layers,
  );
}

function inkLegend() {
  const inks = { expected: 'reference', actual: 'under test', same: 'the same', unseen: 'not compared' };
  const entries = Object.entries(inks).map(([className, label]) =>
    element('span', {}, element('i', { className }), label),
  );
  return element('p', { className: 'legend' }, ...entries);
}

/** @param {import('./types.js').Frame} frame */
function wrongThings({ wrong, wrongCount }) {
  if (wrongCount === 0) return 'All that was compared agrees in this frame.';
  const named = wrong.map(
    ([thing, error]) => thing.trim() + (Number(error) > 0 ? ` by ${formatError(error)}` : ''),
  );
  return `Wrong: ${named.join(', ')}${wrongCount > named.length ? ` and ${wrongCount - named.length} more` : ''}.`;
}

export class Player {
  /** @type {(frame: number) => void} Told each frame at which the user stops. */
  onStop = () => {};

  #frames;
  #stage;
  #plot;
  #position = 0;
  #firstWrong = 0;
  #scrubber = element('input', { type: 'range', ariaLabel: 'Frame' });
  #playButton = element('button', { className: 'play', onclick: () => this.#togglePlay() }, 'play');
  #frameLabel = element('output');
  #wrongLabel = element('p', { className: 'wrong-things' });
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  /**
   * @param {import('./types.js').StoredReplay} replay
   * @param {import('./types.js').Asset} asset
   */
  constructor(replay, asset) {
    const frames = (this.#frames = framesOf(replay));
    const parents = new Map(
      replay.parents.map(([child, parent]) => [replay.names[child], replay.names[parent]]),
    );
    this.#stage = new Stage(frames, parents, asset);
    this.#plot = new ErrorPlot(replay, (frame) => this.#stopAt(this.#nearest(frame)));
    Object.assign(this.#scrubber, { min: frames[0].frame, max: frames[frames.length - 1].frame });
    this.#scrubber.oninput = () => this.#scrub(this.#scrubber.valueAsNumber);

    const kept = `${frames.length} of ${replay.last_frame + 1} frames were kept for playing.`;
    this.picture = element(
      'div',
      {},
      this.#stage.canvas,
      element(
        'div',
        { className: 'controls' },
        this.#playButton,
        button('◂', () => this.#stopAt(this.#position - 1), 'Previous frame'),
        button('▸', () => this.#stopAt(this.#position + 1), 'Next frame'),
        button('first wrong frame', () => this.#stopAt(this.#nearest(this.#firstWrong))),
        this.#scrubber,
        this.#frameLabel,
      ),
      this.#wrongLabel,
      stageControls(this.#stage),
      inkLegend(),
      element('h4', {}, 'Largest error in each frame'),
      this.#plot.canvas,
      frames.length <= replay.last_frame && element('p', { className: 'quiet' }, kept),
    );
  }

  /**
   * @param {import('./types.js').Origin} origin
   * @param {number} [frame] Where to stand, if not in the origin's.
   */
  showOrigin(origin, frame = origin.frame) {
    this.#stage.origin = origin;
    this.#firstWrong = origin.frame;
    this.#stopAt(this.#nearest(frame));
  }

  /**
   * The position of the nearest kept frame.
   * @param {number} wanted
   */
  #nearest(wanted) {
    const distances = this.#frames.map(({ frame }) => Math.abs(frame - wanted));
    return distances.indexOf(Math.min(...distances));
  }

  /**
   * A key press on the scrubber crosses a gap in the kept frames.
   * @param {number} wanted
   */
  #scrub(wanted) {
    const nearest = this.#nearest(wanted);
    const current = this.#frames[this.#position].frame;
    this.#stopAt(nearest === this.#position ? nearest + Math.sign(wanted - current) : nearest);
  }

  /** @param {number} position */
  #stopAt(position) {
    this.#setPlaying(false);
    this.#showAt(Math.max(0, Math.min(position, this.#frames.length - 1)));
    this.onStop(this.#frames[this.#position].frame);
  }

  /** @param {number} position */
  #showAt(position) {
    this.#position = position;
    const frame = this.#frames[position];
    this.#scrubber.valueAsNumber = frame.frame;
    this.#frameLabel.value = `frame ${frame.frame}`;
    this.#wrongLabel.textContent = wrongThings(frame);
    this.#stage.show(frame);
    this.#plot.show(frame.frame);
  }

  #togglePlay() {
    if (this.#timer) this.#stopAt(this.#position);
    else this.#setPlaying(true);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    const tick = () =>
      this.picture.isConnected
        ? this.#showAt((this.#position + 1) % this.#frames.length)
        : this.#setPlaying(false);
    clearInterval(this.#timer);
    this.#timer = playing ? setInterval(tick, FRAME_MS) : undefined;
    this.#playButton.textContent = playing ? 'pause' : 'play';
  }
}
