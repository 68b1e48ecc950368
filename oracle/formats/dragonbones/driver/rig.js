// One scenario's armature, in a world of its own.
import { explained } from './dead-ends.js';
import { DATA_NAME } from './headless.js';
import { PoseReader } from './pose.js';
import { applyStep } from './steps.js';
import { armatureNamed } from './steps/looks.js';

/** @typedef {import('./core.js').CoreObject} CoreObject */

/**
 * A copy, since the core clears its event objects after delivery.
 * @param {CoreObject} event
 */
function describeEvent({ type, name, time, armature, animationState, bone, slot, data }) {
  return {
    type,
    name,
    time,
    rig: armature.name,
    animation: animationState?.name ?? '',
    bone: bone?.name ?? '',
    slot: slot?.name ?? '',
    ints: [...(data?.ints ?? [])],
    floats: [...(data?.floats ?? [])],
    strings: [...(data?.strings ?? [])],
  };
}

/**
 * Empties a list, and returns what it held. Most are empty, and `splice` is slow even then.
 * @template T
 * @param {T[]} list
 */
const drain = (list) => (list.length > 0 ? list.splice(0) : []);

export class Rig {
  #world;
  #armature;
  #reader;
  /** @type {import('./steps.js').Stage} */
  #stage;
  /** @type {object[]} */
  #events = [];
  /** @type {string[]} */
  #sounds = [];

  /**
   * @param {import('./core.js').Core} core
   * @param {CoreObject} factory From `defineFactory`, holding the asset.
   * @param {string} name
   */
  constructor(core, factory, name) {
    this.#reader = new PoseReader(core);
    this.#stage = { factory, hits: [], reactions: [] };
    this.#world = factory.newWorld({
      onEvent: (/** @type {CoreObject} */ event) => this.#receive(event),
      onSound: (/** @type {CoreObject} */ event) => this.#sounds.push(event.name),
    });
    armatureNamed(factory.getDragonBonesData(DATA_NAME), name);
    this.#armature = factory.buildArmature(name, DATA_NAME);
    this.#world.clock.add(this.#armature);
  }

  /** @param {import('./steps.js').Step} step */
  apply(step) {
    applyStep(this.#armature, step, this.#stage);
  }

  /** @param {number} seconds */
  advance(seconds) {
    // The core's clock would take a negative step to mean the time of day.
    if (!(seconds >= 0)) throw new Error(`"advance" is ${seconds}, and must be 0 or more`);
    try {
      this.#world.advanceTime(seconds);
    } catch (error) {
      throw explained(error, this.#armature);
    }
    const { bones, nested_bones, slots, boxes } = this.#reader.read(this.#armature);
    return {
      bones,
      nested_bones,
      slots,
      boxes,
      events: drain(this.#events),
      sounds: drain(this.#sounds),
      hits: drain(this.#stage.hits),
    };
  }

  /** @param {CoreObject} event */
  #receive(event) {
    this.#events.push(describeEvent(event));
    if (this.#stage.reactions.length === 0) return;
    const due = this.#stage.reactions.filter(
      ({ armature, type, name = event.name }) =>
        armature === event.armature && type === event.type && name === event.name,
    );
    this.#stage.reactions = this.#stage.reactions.filter((reaction) => !due.includes(reaction));
    for (const { react } of due) react();
  }
}
