// The largest error of each frame, over the whole scenario.
import { element, freshContext } from './dom.js';
import { INK, formatError } from './format.js';

const MARGIN = { left: 58, right: 10, top: 10, bottom: 20 };

export class ErrorPlot {
  canvas = element('canvas', { className: 'plot', ariaLabel: 'The largest error in each frame' });
  #replay;
  #cursor = 0;

  /**
   * @param {import('./types.js').StoredReplay} replay
   * @param {(frame: number) => void} choose
   */
  constructor(replay, choose) {
    this.#replay = replay;
    this.canvas.onclick = (event) =>
      choose((event.offsetX - MARGIN.left) / (this.#xOf(1) - this.#xOf(0)) - 0.5);
    new ResizeObserver(() => this.show(this.#cursor)).observe(this.canvas);
  }

  /** @param {number} frame */
  #xOf(frame) {
    const width = this.canvas.clientWidth - MARGIN.left - MARGIN.right;
    return MARGIN.left + (width * frame) / (this.#replay.last_frame + 1);
  }

  /** @param {number} cursor The frame that the stage shows. */
  show(cursor) {
    this.#cursor = cursor;
    const { frames_per_bucket: perBucket, wrong, last_frame: lastFrame } = this.#replay;
    const errors = this.#replay.errors.map(Number);
    const context = freshContext(this.canvas);
    const floor = this.canvas.clientHeight - MARGIN.bottom;

    // The scale is logarithmic, because rounding and real faults lie many powers of ten apart.
    const powers = errors.filter((error) => error > 0 && Number.isFinite(error)).map(Math.log10);
    const high = powers.length > 0 ? Math.ceil(Math.max(...powers)) : 0;
    const low = Math.min(high - 2, ...powers.map((power) => Math.floor(power - 0.5)));
    const heightOf = (/** @type {number} */ error) =>
      error > 0 ? (floor - MARGIN.top) * Math.min(1, (Math.log10(error) - low) / (high - low)) : 0;
    errors.forEach((error, bucket) => {
      const [left, right] = [bucket, bucket + 1].map((edge) =>
        this.#xOf(Math.min(edge * perBucket, lastFrame + 1)),
      );
      const width = Math.max(1, right - left - 0.5);
      context.fillStyle = wrong[bucket] ? '#fbe3e6' : 'transparent';
      context.fillRect(left, MARGIN.top, width, floor - MARGIN.top);
      context.fillStyle = wrong[bucket] ? INK.wrong : INK.quiet;
      context.fillRect(left, floor - heightOf(error), width, heightOf(error));
    });

    context.fillStyle = INK.quiet;
    context.fillRect(MARGIN.left, floor, this.#xOf(lastFrame + 1) - MARGIN.left, 1);
    context.fillStyle = '#111';
    context.fillRect(this.#xOf(cursor + 0.5) - 1, MARGIN.top - 4, 2, floor - MARGIN.top + 8);
    context.fillStyle = '#556070';
    context.fillText('frame 0', MARGIN.left, floor + 16);
    context.textAlign = 'right';
    context.fillText(String(lastFrame), this.#xOf(lastFrame + 1), floor + 16);
    context.fillText(powers.length > 0 ? formatError(10 ** low) : '0', MARGIN.left - 6, floor);
    if (powers.length > 0) context.fillText(formatError(10 ** high), MARGIN.left - 6, MARGIN.top + 8);
  }
}
