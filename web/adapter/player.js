// What the three formats' players share: loading, choosing a step's call, and the common part of a frame.
import { readFileSync } from 'node:fs';
import { Unsupported } from '../../oracle/run/node/adapter.js';

/**
 * @import {Asset, Bone, DrawItem, Format, LoadOptions, RigEvent} from '../src/index.js'
 * @import {AssetFiles} from '../../oracle/run/node/adapter.js'
 * @import {Frame, Slot} from '../../oracle/run/node/trace-writer.js'
 * @typedef {import('../../oracle/run/node/adapter.js').Scenario} Scenario
 * @typedef {Record<string, any>} Step
 * @typedef {Record<string, (value: any, step: Step) => void>} Verbs
 */

// A check expects the references' conventions and defects, and must not depend on how fast scripts run.
const AS_THE_REFERENCE = {
  commonConventions: false,
  referenceDefects: true,
  scriptCallSeconds: 0.25,
  scriptLoadSeconds: 0.25,
};

/**
 * A repeated name gets #2, #3.
 * @template T
 * @param {[string, T][]} pairs
 */
export function withUniqueNames(pairs) {
  const [seen, result] = [new Map(), new Map()];
  const count = (/** @type {string} */ name) => seen.set(name, (seen.get(name) ?? 0) + 1).get(name);
  for (const [given, value] of pairs) {
    let name = given;
    for (let times; (times = count(name)) > 1;) name += `#${times}`;
    result.set(name, value);
  }
  return result;
}

/** @param {Bone[]} bones */
export const matrices = (bones) => withUniqueNames(bones.map(({ name, matrix }) => [name, matrix]));

/**
 * @param {string} axes
 * @returns {[boolean, boolean]}
 */
export const flips = (axes) => [axes.includes('x'), axes.includes('y')];

/** @param {Step} step */
export function offsetOf({ x, y, rotation, skew, scale = [1, 1], mode }) {
  return { x, y, rotation, skew, scaleX: scale[0], scaleY: scale[1], mode };
}

/** Plays one scenario. */
export class Player {
  /** In order of precedence, since `speed` and `weight` are also options of `fade`. @type {Verbs} */
  verbs = {};
  /** By group, since the last frame. @type {Record<string, unknown[]>} */
  heard = {};
  /** @type {{dispose: () => void}[]} */
  owned = [];
  #library;
  /** @type {Map<string, Asset>} */
  #assets = new Map();
  /** @type {LoadOptions} */
  #options = {};

  /**
   * @param {typeof import('../src/index.js')} library
   * @param {Scenario} scenario
   */
  constructor(library, scenario) {
    this.#library = library;
    this.scenario = scenario;
    this.instance = this.start();
  }

  /** @param {LoadOptions} [options] */
  start(options = {}) {
    this.dispose();
    this.#options = { ...AS_THE_REFERENCE, format: /** @type {Format} */ (this.scenario.format), ...options };
    const instance = new this.#library.Instance(this.asset(this.scenario), this.scenario.rig);
    this.owned.push(instance);
    instance.listen((event) => this.hear(event));
    return instance;
  }

  /** @param {AssetFiles} files */
  asset({ asset, atlases }) {
    const key = JSON.stringify([asset, atlases]);
    const read = (/** @type {string} */ name) => ({ name, bytes: readFileSync(name) });
    const loaded =
      this.#assets.get(key) ??
      this.#library.Asset.parse(read(asset), { ...this.#options, atlases: atlases.map(read) });
    this.#assets.set(key, loaded);
    return loaded;
  }

  dispose() {
    for (const thing of [...this.owned.splice(0), ...this.#assets.values()]) thing.dispose();
    this.#assets.clear();
  }

  /** @param {Step} step */
  apply(step) {
    const verb = Object.keys(this.verbs).find((key) => key in step);
    if (verb === undefined) throw new Unsupported(`the step ${JSON.stringify(step)}`);
    try {
      this.verbs[verb](step[verb], step);
    } catch (error) {
      const isLack = error instanceof this.#library.RigproofError && error.code === 'unsupported';
      throw isLack ? new Unsupported(error.message) : error;
    }
  }

  /** @param {RigEvent} event */
  hear(event) {
    throw new Error(`no player heard the event ${event.type}`);
  }

  /**
   * The trace's writer keeps a frame until the next, so views are copied.
   * @param {DrawItem} item
   * @returns {Slot}
   */
  slot({ name, color, vertices, texture, uvs, indices }) {
    return {
      name,
      color,
      vertices: vertices.slice(),
      texture,
      uvs: uvs?.slice() ?? [],
      indices: indices.slice(),
    };
  }

  /**
   * @param {number} seconds
   * @returns {Frame}
   */
  advance(seconds) {
    this.instance.advance(seconds);
    const bones = this.instance.bones();
    const heard = Object.entries(this.heard).map(([group, entries]) => [group, entries.splice(0)]);
    return {
      bones: matrices(bones.filter(({ nested }) => !nested)),
      nested_bones: matrices(bones.filter(({ nested }) => nested)),
      slots: this.instance.drawList().map((item) => this.slot(item)),
      ...Object.fromEntries(heard),
    };
  }
}
