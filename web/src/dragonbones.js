import { handleOf } from './asset.js';
import { optional, pointer, text } from './c-types.js';
import { arrayOf } from './calls.js';
import * as structs from './structs.js';

/** @import * as Public from './types.js' */

/**
 * @typedef {{animation?: string | null, layer?: number}} Run The latest run of that animation on that layer.
 * @typedef {{asset: import('./asset.js').Asset, rig?: string}} Donor A rig to take from; by default the first.
 * @typedef {'seconds' | 'frames' | 'progress'} Unit
 */

/** @param {Run} run */
const named = ({ animation, layer = structs.ANY_LAYER }) => [animation, layer];
/** @param {Donor} donor */
const from = ({ asset, rig }) => [handleOf(asset).address, rig];

/** `instance.dragonbones`. A call whose donor does not fit throws, and changes nothing. */
export class DragonBones {
  #handle;

  /** @param {import('./calls.js').Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** Resumes the latest run if it is paused, or plays it again. With none, plays the default animation. */
  playDefault(times = -1) {
    this.#handle.tell('play_default', 'i', times);
  }

  /** @param {string} animation @param {number} place @param {Unit} [unit] */
  playFrom(animation, place, unit = 'seconds', times = -1) {
    this.#handle.tell('play_from', 'sdii', animation, place, structs.timeUnit.pass(unit), times);
  }

  /** Shows that place and holds it. @param {string} animation @param {number} place @param {Unit} [unit] */
  stopAt(animation, place, unit = 'seconds') {
    this.#handle.tell('stop_at', 'sdi', animation, place, structs.timeUnit.pass(unit));
  }

  /** Drops every run at once, without events. The pose stays. */
  reset() {
    this.#handle.tell('reset');
  }

  /**
   * Sets one thing of a run. `parameter` steers a blend node, and `paused` is 0 or 1. The last three take seconds.
   * @param {'speed' | 'weight' | 'time' | 'paused' | 'parameter' | 'times' | 'auto_fade_out' | 'fade_out' |
   *   'fade_out_playing'} control
   * @param {number} value
   * @param {Run} [run]
   */
  steer(control, value, run = {}) {
    this.#handle.tell('steer', 'siid', ...named(run), structs.control.pass(control), value);
  }

  /**
   * Adds a bone to a run's mask, or takes it out.
   * @param {string | null} bone Null, with `on` false, clears the mask.
   * @param {boolean} on
   * @param {Run & {children?: boolean}} [options] Its children go with it by default.
   */
  setMask(bone, on, { children = true, ...run } = {}) {
    this.#handle.tell('set_mask', 'sisbb', ...named(run), bone, on, children);
  }

  /**
   * @param {Run} [run]
   * @returns {Public.Playback | null}
   */
  run(run = {}) {
    return this.#handle.ask(optional(structs.playback), 'get_run', 'si', ...named(run));
  }

  /**
   * @param {string} slot
   * @returns {Public.Slot}
   */
  slot(slot) {
    return this.#handle.ask(pointer(structs.slot), 'get_slot', 's', slot);
  }

  /**
   * @param {string} slot
   * @param {Public.Segment} ends
   * @returns {Public.Hit | null}
   */
  hitSlotSegment(slot, ...ends) {
    return this.#handle.ask(optional(structs.hit), 'hit_slot_segment', 'sdddd', slot, ...ends);
  }

  /** @param {string} slot @param {number} index Of its displays. -1 shows nothing. */
  setDisplay(slot, index) {
    this.#handle.tell('set_display', 'si', slot, index);
  }

  /** Hides the bone's own slots, not those of its children. @param {string} bone @param {boolean} visible */
  setBoneVisible(bone, visible) {
    this.#handle.tell('set_bone_visible', 'sb', bone, visible);
  }

  /** @param {string} slot @param {boolean} visible */
  setSlotVisible(slot, visible) {
    this.#handle.tell('set_slot_visible', 'sb', slot, visible);
  }

  /**
   * @param {string} slot
   * @param {string | null} controller The one animation or group that sets its display and colour. With null, all do.
   */
  setDisplayController(slot, controller) {
    this.#handle.tell('set_display_controller', 'ss', slot, controller);
  }

  /**
   * Shows all of your own texture in a rectangle of the slot's space.
   * @param {string} slot
   * @param {string | null} texture Null removes it.
   */
  attach(slot, texture, x = 0, y = 0, width = 1, height = 1) {
    this.#handle.tell('attach', 'ssdddd', slot, texture, x, y, width, height);
  }

  /**
   * Puts a new rig in a slot.
   * @param {string} slot
   * @param {string | Donor | null} rig A name is of the same asset. Null removes the nested rig.
   */
  nest(slot, rig) {
    if (rig && typeof rig === 'object') this.#handle.tell('nest_from', 'sis', slot, ...from(rig));
    else this.#handle.tell('nest', 'ss', slot, rig);
  }

  /** @param {boolean} inherit Whether this nested rig takes its host's speed and animations. */
  setInheritAnimation(inherit) {
    this.#handle.tell('set_inherit_animation', 'b', inherit);
  }

  /**
   * @param {string} slot
   * @param {Donor} donor
   * @param {string} display
   * @param {{fromSlot?: string, index?: number}} [options]
   *   By default the slot of the same name, and the current display.
   */
  replaceDisplay(slot, donor, display, { fromSlot, index = -1 } = {}) {
    this.#handle.tell('replace_display', 'siisss', slot, index, ...from(donor), fromSlot, display);
  }

  /** @param {string} slot @param {Donor} donor @param {string} [fromSlot] */
  replaceDisplays(slot, donor, fromSlot) {
    this.#handle.tell('replace_displays', 'siss', slot, ...from(donor), fromSlot);
  }

  /**
   * @param {Donor} donor
   * @param {string | null} [skin]
   * @param {{exclude?: string[], clearOthers?: boolean}} [options] The slots that stay as they are, and whether to
   *   empty those that the skin has nothing for.
   */
  replaceSkin(donor, skin, { exclude = [], clearOthers = false } = {}) {
    this.#handle.tell(
      'replace_skin',
      'isspib',
      ...from(donor),
      skin,
      arrayOf(text, exclude),
      exclude.length,
      clearOthers,
    );
  }

  /** @param {Donor} donor @param {boolean} [keepOthers] Whether animations of other names stay. */
  replaceAnimations(donor, keepOthers = false) {
    this.#handle.tell('replace_animations', 'isb', ...from(donor), keepOthers);
  }
}
