// Draws one frame of both sides, one over the other.
import { element, freshContext } from './dom.js';
import { INK } from './format.js';
import { drawTextured, textureImage } from './textures.js';

/**
 * @typedef {import('./types.js').Thing} Thing
 * @typedef {import('./types.js').ReplayFrame} ReplayFrame
 * @typedef {'expected' | 'actual'} Side
 */

/**
 * @param {Thing} thing
 * @returns {number[][]} A bone's position, or a slot's vertices.
 */
function pointsOf(thing) {
  const numbers = thing.slice(thing[0] === 'b' ? 4 : 3).map(Number);
  return Array.from({ length: numbers.length >> 1 }, (_, i) => numbers.slice(2 * i, 2 * i + 2));
}

/**
 * The edges that only one triangle has. Without triangles, a quad's sides.
 * @param {number[]} indices
 * @param {number} vertexCount
 */
function outlineOf(indices, vertexCount) {
  if (indices.length === 0) return vertexCount === 4 ? [0, 1, 2, 3].map((i) => [i, (i + 1) % 4]) : [];
  /** @type {Map<string, number[]>} */
  const edges = new Map();
  indices.forEach((from, at) => {
    const edge = [from, indices[at % 3 === 2 ? at - 2 : at + 1]].sort((one, other) => one - other);
    if (!edges.delete(String(edge))) edges.set(String(edge), edge);
  });
  return [...edges.values()];
}

export class Stage {
  canvas = element('canvas', { className: 'stage', ariaLabel: 'Both sides of the current frame' });
  /** @type {Side[]} */
  sides = ['expected', 'actual'];
  layers = { textures: true, outlines: true, bones: true };
  /** @type {{kind: string, name: string} | undefined} */
  origin;

  #replay;
  #asset;
  #frame;
  /** The part of the rig's space that is shown. */
  #view = { x: 0, y: 0, width: 1, height: 1 };

  /**
   * @param {import('./types.js').Replay} replay
   * @param {import('./types.js').Asset} asset
   */
  constructor(replay, asset) {
    this.#replay = replay;
    this.#asset = asset;
    this.#frame = replay.frames[0];
    this.canvas.onwheel = (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.25 : 0.8);
    };
    this.canvas.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      this.#view.x -= event.movementX / this.#scale();
      this.#view.y -= (event.movementY / this.#scale()) * this.#ySign();
      this.draw();
    };
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.fit();
  }

  /** @param {ReplayFrame} frame */
  show(frame) {
    this.#frame = frame;
    this.draw();
  }

  /** Shows all that either side has in the first kept frame, and all that the reference has in any. */
  fit() {
    const { frames } = this.#replay;
    this.#frameAround(
      [...frames.flatMap((frame) => frame.expected), ...this.#things('actual', frames[0])],
      1,
    );
  }

  /** Shows the origin of the divergence from close by. */
  focus() {
    const things = [...this.#things('expected'), ...this.#things('actual')].filter((thing) =>
      this.#isOrigin(thing),
    );
    if (things.length === 0) return;
    this.fit();
    this.#frameAround(things, Math.max(this.#view.width, this.#view.height) / 4);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#view.width /= factor;
    this.#view.height /= factor;
    this.draw();
  }

  draw() {
    const context = freshContext(this.canvas);
    context.lineJoin = context.lineCap = 'round';
    if (this.layers.textures) for (const side of this.sides) this.#drawTextures(context, side);
    for (const side of this.sides) {
      for (const thing of this.#things(side)) {
        this.#chooseInk(context, side, thing);
        if (thing[0] === 's' && this.layers.outlines) this.#drawOutline(context, thing);
        if (thing[0] === 'b' && this.layers.bones) this.#drawBone(context, side, thing);
      }
    }
    this.#markOrigin(context);
  }

  /**
   * @param {Thing[]} things
   * @param {number} leastSize
   */
  #frameAround(things, leastSize) {
    const points = things.flatMap(pointsOf).filter((point) => point.every((value) => Math.abs(value) < 1e7));
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      points.reduce(
        ([low, high], p) => [Math.min(low, p[axis]), Math.max(high, p[axis])],
        [Infinity, -Infinity],
      ),
    );
    const [width, height] = [right - left, bottom - top].map((size) => Math.max(size, leastSize) * 1.15);
    if (points.length > 0) this.#view = { x: (left + right) / 2, y: (top + bottom) / 2, width, height };
    this.draw();
  }

  #ySign() {
    return this.#asset.y_up ? -1 : 1;
  }

  #scale() {
    return Math.min(this.canvas.clientWidth / this.#view.width, this.canvas.clientHeight / this.#view.height);
  }

  /** @param {Thing} thing */
  #onCanvas(thing) {
    const scale = this.#scale();
    const [centreX, centreY] = [this.canvas.clientWidth / 2, this.canvas.clientHeight / 2];
    return pointsOf(thing).map(([x, y]) => [
      centreX + (x - this.#view.x) * scale,
      centreY + (y - this.#view.y) * scale * this.#ySign(),
    ]);
  }

  /** @param {Side} side */
  #things(side, frame = this.#frame) {
    return frame[side].map((thing) => (typeof thing === 'number' ? frame.expected[thing] : thing));
  }

  /**
   * @param {Thing} thing
   * @param {string} kind
   * @param {string} name
   */
  #isNamed(thing, kind, name) {
    const isBone = thing[0] === 'b';
    const own = isBone ? this.#replay.names[thing[1]] : this.#replay.shapes[thing[1]].name;
    return own === name && isBone === kind.includes('bone') && !kind.startsWith('event');
  }

  /** @param {Thing} thing */
  #isOrigin(thing) {
    return this.origin !== undefined && this.#isNamed(thing, this.origin.kind, this.origin.name);
  }

  /**
   * What agrees is thin and grey. What differs takes its side's colour, the tested side's dashed.
   * @param {CanvasRenderingContext2D} context
   * @param {Side} side
   * @param {Thing} thing
   */
  #chooseInk(context, side, thing) {
    const { expected, actual, wrong } = this.#frame;
    const differs =
      !actual.includes(expected.indexOf(thing)) ||
      wrong.some(([kind, name]) => this.#isNamed(thing, kind, name));
    context.strokeStyle = context.fillStyle = differs ? INK[side] : INK.agreed;
    context.lineWidth = differs ? (this.#isOrigin(thing) ? 3 : 1.6) : 0.6;
    context.setLineDash(differs && side === 'actual' && this.sides.length > 1 ? [5, 4] : []);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Side} side
   */
  #drawTextures(context, side) {
    const layer = new OffscreenCanvas(this.canvas.width, this.canvas.height);
    const painter = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (layer.getContext('2d')));
    painter.scale(devicePixelRatio, devicePixelRatio);
    for (const thing of this.#things(side)) {
      if (thing[0] !== 's') continue;
      const shape = this.#replay.shapes[thing[1]];
      const textures = this.#asset.textures ?? {};
      const image =
        Object.hasOwn(textures, shape.texture) && textureImage(textures[shape.texture], () => this.draw());
      painter.globalAlpha = Math.min(1, Math.max(0, Number(thing[2])));
      if (image) drawTextured(painter, image, shape, this.#onCanvas(thing));
    }
    context.globalAlpha = this.sides.length > 1 ? 0.5 : 1;
    context.drawImage(layer, 0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    context.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Thing} thing
   */
  #drawOutline(context, thing) {
    const points = this.#onCanvas(thing);
    const edges = outlineOf(this.#replay.shapes[thing[1]].indices, points.length);
    context.beginPath();
    for (const [from, to] of edges.map((edge) => edge.map((i) => points[i]))) {
      if (!from || !to) continue;
      context.moveTo(from[0], from[1]);
      context.lineTo(to[0], to[1]);
    }
    context.stroke();
    if (points.length !== 4) for (const [x, y] of points) context.fillRect(x - 1, y - 1, 2, 2);
  }

  /**
   * A dot, a stub along the bone's x axis, and a faint line to its parent.
   * @param {CanvasRenderingContext2D} context
   * @param {Side} side
   * @param {Thing} thing
   */
  #drawBone(context, side, thing) {
    const [[x, y]] = this.#onCanvas(thing);
    const angle = Math.atan2(Number(thing[3]) * this.#ySign(), Number(thing[2]));
    context.beginPath();
    context.arc(x, y, 2.5, 0, 2 * Math.PI);
    context.fill();
    context.moveTo(x, y);
    context.lineTo(x + 18 * Math.cos(angle), y + 18 * Math.sin(angle));
    context.stroke();

    const parentName = this.#replay.parents.find(([child]) => child === thing[1])?.[1];
    const parent = this.#things(side).find((other) => other[0] === 'b' && other[1] === parentName);
    if (!parent) return;
    const [[parentX, parentY]] = this.#onCanvas(parent);
    context.globalAlpha = 0.4;
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(parentX, parentY);
    context.stroke();
    context.globalAlpha = 1;
  }

  /** @param {CanvasRenderingContext2D} context */
  #markOrigin(context) {
    const thing = [...this.#things('expected'), ...this.#things('actual')].find((each) =>
      this.#isOrigin(each),
    );
    const point = thing && this.#onCanvas(thing)[0];
    if (!point || !this.origin) return;
    const [x, y] = point;
    context.setLineDash([]);
    context.strokeStyle = context.fillStyle = INK.wrong;
    context.lineWidth = 1.5;
    context.beginPath();
    context.arc(x, y, 9, 0, 2 * Math.PI);
    context.stroke();
    context.strokeStyle = '#fff';
    context.lineWidth = 4;
    context.font = '600 13px system-ui, sans-serif';
    context.strokeText(this.origin.name, x + 13, y - 8);
    context.fillText(this.origin.name, x + 13, y - 8);
  }
}
