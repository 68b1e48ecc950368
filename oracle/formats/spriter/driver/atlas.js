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

/**
 * @param {{name: string, width: number, height: number}} file
 * @param {string} atlasName The one that the file's folder names.
 * @param {Atlas[]} atlases
 * @returns {Image}
 */
export function locate(file, atlasName, atlases) {
  const holders = atlases.filter(({ frames }) => frames.has(file.name));
  const atlas = holders.find(({ name }) => name === atlasName.split(/[/\\]/).pop()) ?? holders[0];
  if (!atlas) return { ...file, texture: file.name, uvs: CORNERS };

  const entry = atlas.frames.get(file.name);
  const [page, frame, trim] = [atlas.meta.size, entry.frame, entry.spriteSourceSize].map(rectangle);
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
  const size = file.width || file.height ? {} : { width: whole.w, height: whole.h };
  return { ...file, ...size, texture: String(atlas.meta.image), uvs, kept };
}
