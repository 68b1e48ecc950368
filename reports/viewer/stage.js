// Draws one frame of both sides, one over the other.
import { element, freshContext } from './dom.js';
import { INK } from './format.js';
import { onDragAndZoom } from './gestures.js';
import { drawTextured, textureImage } from './textures.js';

/**
 * @typedef {import('./types.js').Thing} Thing
 * @typedef {import('./types.js').Side} Side
 */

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

  #frames;
  #parents;
  #asset;
  #frame;
  /** The part of the rig's space that is shown. */
  #view = { x: 0, y: 0, width: 1, height: 1 };

  /**
   * @param {import('./types.js').Frame[]} frames
   * @param {Map<string, string>} parents Of bones, by name.
   * @param {import('./types.js').Asset} asset
   */
  constructor(frames, parents, asset) {
    this.#frames = frames;
    this.#parents = parents;
    this.#asset = asset;
    this.#frame = frames[0];
    const pan = (/** @type {number} */ x, /** @type {number} */ y) => {
      this.#view.x -= x / this.#scale();
      this.#view.y -= (y / this.#scale()) * this.#ySign();
      this.draw();
    };
    onDragAndZoom(this.canvas, pan, (factor) => this.zoom(factor));
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.fit();
  }

  /** @param {import('./types.js').Frame} frame */
  show(frame) {
    this.#frame = frame;
    this.draw();
  }

  /** Shows all that either side has in the first kept frame, and all that the reference has in any. */
  fit() {
    this.#frameAround([...this.#frames.flatMap((frame) => frame.expected), ...this.#frames[0].actual], 1);
  }

  /** Shows the origin of the divergence from close by. */
  focus() {
    const things = this.#originThings();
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
    const textured = this.sides.filter((side) => this.#frame[side].some((thing) => thing.shape));
    if (this.layers.textures)
      for (const side of textured) this.#drawTextures(context, side, 1 / textured.length);
    for (const side of this.sides) {
      const bones = new Map(this.#frame[side].filter(({ shape }) => !shape).map((bone) => [bone.name, bone]));
      for (const thing of this.#frame[side]) {
        this.#chooseInk(context, side, thing);
        if (thing.shape && this.layers.outlines) this.#drawOutline(context, thing, thing.shape);
        if (!thing.shape && this.layers.bones) this.#drawBone(context, thing, bones);
      }
    }
    this.#markOrigin(context);
  }

  /**
   * @param {Thing[]} things
   * @param {number} leastSize
   */
  #frameAround(things, leastSize) {
    const points = things
      .flatMap((thing) => thing.points)
      .filter((point) => point.every((value) => Math.abs(value) < 1e7));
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
    return thing.points.map(([x, y]) => [
      centreX + (x - this.#view.x) * scale,
      centreY + (y - this.#view.y) * scale * this.#ySign(),
    ]);
  }

  /** @param {Thing} thing */
  #isOrigin(thing) {
    const kinds = thing.shape ? ['slot', 'order'] : ['bone', 'nested_bones'];
    return thing.name === this.origin?.name && kinds.includes(this.origin.kind);
  }

  #originThings() {
    return [...this.#frame.expected, ...this.#frame.actual].filter((thing) => this.#isOrigin(thing));
  }

  /**
   * What differs takes its side's colour, the tested side's dashed. All else is thin and grey, and dotted if it
   * was not compared.
   * @param {CanvasRenderingContext2D} context
   * @param {Side} side
   * @param {Thing} thing
   */
  #chooseInk(context, side, thing) {
    const { agreement } = thing;
    const differs = agreement === 'wrong';
    context.strokeStyle = context.fillStyle = INK[differs ? side : agreement];
    context.lineWidth = differs ? (this.#isOrigin(thing) ? 3 : 1.8) : 0.7;
    const isDashed = differs && side === 'actual' && this.sides.length > 1;
    context.setLineDash(isDashed ? [5, 4] : agreement === 'unseen' ? [1, 3] : []);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Side} side
   * @param {number} opacity
   */
  #drawTextures(context, side, opacity) {
    const layer = new OffscreenCanvas(this.canvas.width, this.canvas.height);
    const painter = /** @type {CanvasRenderingContext2D} */ (/** @type {unknown} */ (layer.getContext('2d')));
    painter.scale(devicePixelRatio, devicePixelRatio);
    for (const thing of this.#frame[side]) {
      const { shape, alpha = 1 } = thing;
      if (!shape) continue;
      const textures = this.#asset.textures ?? {};
      const image =
        Object.hasOwn(textures, shape.texture) && textureImage(textures[shape.texture], () => this.draw());
      painter.globalAlpha = Math.min(1, Math.max(0, alpha));
      if (image) drawTextured(painter, image, shape, this.#onCanvas(thing));
    }
    context.globalAlpha = opacity;
    context.drawImage(layer, 0, 0, this.canvas.clientWidth, this.canvas.clientHeight);
    context.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Thing} thing
   * @param {import('./types.js').Shape} shape
   */
  #drawOutline(context, thing, shape) {
    const points = this.#onCanvas(thing);
    const edges = outlineOf(shape.indices, points.length);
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
   * @param {Thing} thing
   * @param {Map<string, Thing>} bones Of its side, by name.
   */
  #drawBone(context, thing, bones) {
    const [[x, y]] = this.#onCanvas(thing);
    const angle = (thing.angle ?? 0) * this.#ySign();
    context.beginPath();
    context.arc(x, y, 2.5, 0, 2 * Math.PI);
    if (thing.agreement !== 'unseen') context.fill();
    context.moveTo(x, y);
    context.lineTo(x + 18 * Math.cos(angle), y + 18 * Math.sin(angle));
    context.stroke();

    const parentName = this.#parents.get(thing.name);
    const parent = parentName !== undefined && bones.get(parentName);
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
    const [thing] = this.#originThings();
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
