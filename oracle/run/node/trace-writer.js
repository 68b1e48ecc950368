// Turns frames into the lines of a trace.
import { BoneList } from './bone-list.js';

/**
 * @typedef {{name: string, color: ArrayLike<number>, vertices: ArrayLike<number>, texture?: string,
 *   uvs?: ArrayLike<number>, indices?: ArrayLike<number>, [key: string]: unknown}} Slot
 * @typedef {{slots?: Slot[], [group: string]: unknown}} Frame
 *   Each key is a group. A Map stands for an object, and keeps any name and its order.
 */

const WRITTEN_ON_CHANGE = /** @type {const} */ (['texture', 'uvs', 'indices']);

/**
 * As JSON.stringify, but non-finite numbers become strings, and Maps, BoneLists and typed arrays are understood.
 * @param {unknown} value
 * @returns {string}
 */
export function toJson(value) {
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : `"${value}"`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value ?? null);
  if (ArrayBuffer.isView(value)) return toJson(Array.from(/** @type {Float64Array} */ (value)));
  if (Array.isArray(value)) {
    return value.every(Number.isFinite) ? JSON.stringify(value) : `[${value.map(toJson).join(',')}]`;
  }
  let text = '';
  for (const [key, member] of value instanceof Map || value instanceof BoneList
    ? value.entries()
    : Object.entries(value)) {
    if (member !== undefined) text += `${text && ','}${JSON.stringify(key)}:${toJson(member)}`;
  }
  return `{${text}}`;
}

/**
 * @param {ArrayLike<unknown> | undefined} before
 * @param {ArrayLike<unknown>} now
 */
function same(before, now) {
  if (typeof now === 'string') return before === now;
  if (before?.length !== now.length) return false;
  for (let i = 0; i < now.length; i++) if (before[i] !== now[i]) return false;
  return true;
}

/** Numbers the frames of one trace, and leaves out what a slot last had under the same name. */
export class TraceWriter {
  frames = 0;
  /** @type {Map<string, Record<string, ArrayLike<unknown>>>} */
  #lastWritten = new Map();

  /** @param {Frame} frame */
  line(frame) {
    return toJson({
      frame: this.frames++,
      ...frame,
      slots: frame.slots?.map((slot) => this.#changesOf(slot)),
    });
  }

  /** @param {Slot} slot */
  #changesOf(slot) {
    let last = this.#lastWritten.get(slot.name);
    if (!last) this.#lastWritten.set(slot.name, (last = {}));
    const changes = { ...slot };
    for (const key of WRITTEN_ON_CHANGE) {
      const value = slot[key];
      if (value === undefined) continue;
      if (same(last[key], value)) changes[key] = undefined;
      else last[key] = typeof value === 'string' ? value : Array.from(value);
    }
    return changes;
  }
}
