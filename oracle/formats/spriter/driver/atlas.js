// Where an image lies in an atlas. The player leaves this to Phaser, whose parser takes the editor's
// `"rotated": "false"` for true, so the driver reads atlases itself.
import { basename } from 'node:path';
import { decodeText } from '../../../run/node/text.js';
import { toNumber } from './document.js';

/**
 * @typedef {{name: string, meta: any, frames: Map<string, any>}} Atlas
 * @typedef {object} Image
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {string} texture
 * @property {number[]} uvs Of the untrimmed corners, which may lie outside the region.
 * @property {number[]} [kept] The corners of the region, in fractions of the whole image.
 */

export const CORNERS = [0, 0, 1, 0, 1, 1, 0, 1];

/**
 * @param {number[]} pairs
 * @param {(x: number, y: number) => number[]} convert
 */
export const mapPairs = (pairs, convert) => pairs.flatMap((x, i) => (i % 2 ? [] : convert(x, pairs[i + 1])));

/**
 * @param {import('../../../run/node/file-cache.js').File} file
 * @returns {Atlas}
 */
export function parseAtlas({ path, bytes }) {
  const { meta, frames } = JSON.parse(decodeText(bytes));
  const entries = Array.isArray(frames)
    ? frames.map((frame) => [frame.filename, frame])
    : Object.entries(frames);
  return { name: basename(path), meta, frames: new Map(/** @type {[string, any][]} */ (entries)) };
}

/** @param {any} box */
const rectangle = (box) => ({
  x: toNumber(box?.x),
  y: toNumber(box?.y),
  w: toNumber(box?.w),
  h: toNumber(box?.h),
});

/** @param {string} path */
const lastComponent = (path) => path.replace(/.*[/\\]/, '');

/**
 * What the editor calls the image of an atlas or a project of this name.
 * @param {string} path
 */
const imageNamedAfter = (path) => `${lastComponent(path).replace(/\.[^.]*$/, '')}.png`;

/** @param {string} path */
const beforeDot = (path) => path.split('.')[0];

/**
 * The ways in which a game may tell the player to name an image's frame.
 * @type {((path: string) => string)[]}
 */
const NAMINGS = [(path) => path, beforeDot, lastComponent, (path) => beforeDot(lastComponent(path))];

/**
 * The atlas with its frames under the project's paths, by the first naming that finds the most.
 * @param {string[]} paths
 * @param {Atlas} atlas
 * @returns {Atlas}
 */
export function namedAsIn(paths, atlas) {
  const counts = NAMINGS.map(
    (name) => new Set(paths.map(name).filter((frame) => atlas.frames.has(frame))).size,
  );
  const naming = NAMINGS[counts.indexOf(Math.max(...counts))];
  const held = paths.filter((path) => atlas.frames.has(naming(path)));
  return { ...atlas, frames: new Map(held.map((path) => [path, atlas.frames.get(naming(path))])) };
}

/**
 * The region that the project itself states, laid out as in an atlas file.
 * @param {import('./document.js').Node} entry
 * @param {{width: number, height: number}} file
 */
function statedFrame({ ax, ay, aw, ah, axoff, ayoff, arot }, { width, height }) {
  if (aw === undefined || ah === undefined) return undefined;
  return {
    frame: { x: ax, y: ay, w: aw, h: ah },
    spriteSourceSize: { x: axoff, y: ayoff },
    sourceSize: width || height ? { w: width, h: height } : undefined,
    rotated: arot,
  };
}

/**
 * @param {{name: string, width: number, height: number}} file
 * @param {import('./document.js').Node} entry The file's element.
 * @param {{ofFolder: string, fallback: string}} names The atlas that the file's folder names, if any, and what
 *   names the page otherwise.
 * @param {Atlas[]} atlases
 * @returns {Image}
 */
export function locate(file, entry, { ofFolder, fallback }, atlases) {
  const holders = atlases.filter(({ frames }) => frames.has(file.name));
  const holder = holders.find(({ name }) => name === lastComponent(ofFolder)) ?? holders[0];
  if (holder) return inPage(file, holder.frames.get(file.name), holder);
  const stated = statedFrame(entry, file);
  if (!stated) return { ...file, texture: file.name, uvs: CORNERS };
  const name = lastComponent(ofFolder || fallback);
  return inPage(file, stated, atlases.find((atlas) => atlas.name === name) ?? { name });
}

/**
 * @param {{name: string, width: number, height: number}} file
 * @param {any} entry
 * @param {{name: string, meta?: any}} atlas
 * @returns {Image}
 */
function inPage(file, entry, { name, meta }) {
  // Without a size, uvs are in pixels.
  const size = meta?.size ?? { w: 1, h: 1 };
  const [page, frame, trim] = [size, entry.frame, entry.spriteSourceSize].map(rectangle);
  const whole = rectangle(entry.sourceSize ?? entry.frame);
  const rotated = ['true', '1'].includes(String(entry.rotated));
  const uvs = mapPairs(CORNERS, (across, down) => {
    const [x, y] = frame.w && frame.h ? [across * whole.w - trim.x, down * whole.h - trim.y] : [0, 0];
    return [(frame.x + (rotated ? frame.h - y : x)) / page.w, (frame.y + (rotated ? x : y)) / page.h];
  });
  const kept =
    whole.w >= 1 && whole.h >= 1
      ? mapPairs(CORNERS, (x, y) => [(trim.x + x * frame.w) / whole.w, (trim.y + y * frame.h) / whole.h])
      : CORNERS;
  const filledIn = file.width || file.height ? {} : { width: whole.w, height: whole.h };
  return { ...file, ...filledIn, texture: String(meta?.image || imageNamedAfter(name)), uvs, kept };
}
