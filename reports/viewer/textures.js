// Textured triangles on a 2D canvas.
import { dataBlock } from './dom.js';

/** @type {Map<string, HTMLImageElement>} */
const images = new Map();

/**
 * @param {string | null | undefined} id Of the texture's block.
 * @param {() => void} onLoad
 * @returns {HTMLImageElement | undefined} The image, once it can be drawn.
 */
export function textureImage(id, onLoad) {
  if (!id) return undefined;
  let image = images.get(id);
  if (!image) {
    image = Object.assign(new Image(), { src: dataBlock(id) });
    images.set(id, image);
  }
  if (!image.complete) image.onload = onLoad;
  return image.complete && image.naturalWidth > 0 ? image : undefined;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLImageElement} image
 * @param {import('./types.js').Shape} shape
 * @param {number[][]} points On the canvas.
 */
export function drawTextured(context, image, shape, points) {
  const { uvs, indices } = shape;
  if (uvs.length !== 2 * points.length) return;
  // An atlas that states no size gives its uvs in pixels.
  const inPixels = uvs.some((uv) => uv > 2);
  const texel = (/** @type {number} */ i) =>
    inPixels
      ? [uvs[2 * i], uvs[2 * i + 1]]
      : [uvs[2 * i] * image.naturalWidth, uvs[2 * i + 1] * image.naturalHeight];
  for (let at = 0; at + 2 < indices.length; at += 3) {
    const corners = indices.slice(at, at + 3);
    if (!corners.every((i) => points[i])) continue;
    drawTriangle(
      context,
      image,
      corners.map(texel),
      corners.map((i) => points[i]),
    );
  }
}

/**
 * The transform that takes (0, 0), (1, 0) and (0, 1) to the three corners.
 * @param {number[][]} corners
 */
function triangleBasis([[x, y], [x1, y1], [x2, y2]]) {
  return new DOMMatrix([x1 - x, y1 - y, x2 - x, y2 - y, x, y]);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {HTMLImageElement} image
 * @param {number[][]} from
 * @param {number[][]} to
 */
function drawTriangle(context, image, from, to) {
  const { a, b, c, d, e, f } = triangleBasis(to).multiply(triangleBasis(from).inverse());
  if (![a, b, c, d, e, f].every(Number.isFinite)) return;
  const [centreX, centreY] = [0, 1].map((axis) => (to[0][axis] + to[1][axis] + to[2][axis]) / 3);
  context.save();
  context.beginPath();
  for (const [x, y] of to) {
    // Neighbours overlap slightly, or their smoothed edges would show as seams.
    const grow = 0.9 / (Math.hypot(x - centreX, y - centreY) || 1);
    context.lineTo(x + (x - centreX) * grow, y + (y - centreY) * grow);
  }
  context.clip();
  context.transform(a, b, c, d, e, f);
  context.drawImage(image, 0, 0);
  context.restore();
}
