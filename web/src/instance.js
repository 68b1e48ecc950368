import { handleOf } from './asset.js';
import { flag, int, list, optional, optionalText, pointer, serial, text } from './c-types.js';
import { Handle, arrayOf, optionsOf } from './calls.js';
import { DragonBones } from './dragonbones.js';
import { OpenBone } from './openbone.js';
import { Spriter } from './spriter.js';
import * as structs from './structs.js';

/**
 * @import {Asset} from './asset.js'
 * @import * as Public from './types.js'
 */

const NO_OFFSET = { x: 0, y: 0, rotation: 0, skew: 0, scaleX: 1, scaleY: 1, mode: 'additive' };

/**
 * One rig as it plays. Calls show after the next `advance`. Those that steer an animation do nothing if it is
 * not playing; without a name they mean the latest one, or in OpenBone every track.
 */
export class Instance {
  #handle;

  /**
   * @param {Asset} asset
   * @param {string} [rig] An armature or an entity. By default the first.
   */
  constructor(asset, rig) {
    // A nested rig comes with its handle.
    const handle = /** @type {unknown} */ (asset) instanceof Handle ? /** @type {any} */ (asset) : undefined;
    /** @type {Handle} */
    this.#handle = handle ?? new Handle('instance', handleOf(asset).ask(int, 'instance_create', 's', rig));
    /** What only DragonBones has. In another format these calls throw `unsupported`. @readonly */
    this.dragonbones = new DragonBones(this.#handle);
    /** What only Spriter has. @readonly */
    this.spriter = new Spriter(this.#handle);
    /** What only OpenBone has. @readonly */
    this.openbone = new OpenBone(this.#handle);
  }

  /** Frees it, which the garbage collector cannot. Its own listener may do this. */
  dispose() {
    this.#handle.free();
  }

  /**
   * Adds a listener, which may make any call but `advance`. What it throws comes out of the call that caused the event.
   * @param {Public.Listener} listener
   * @returns {() => void} Removes it.
   */
  listen(listener) {
    return this.#handle.listen(listener);
  }

  /**
   * Moves on, poses the rig and calls the listeners.
   * @param {number} seconds
   */
  advance(seconds) {
    this.#handle.tell('advance', 'd', seconds);
  }

  /**
   * Plays at once, in place of all else.
   * @param {string} animation
   * @param {number} [times] Passes; 0 loops for ever. By default the asset decides.
   */
  play(animation, times = -1) {
    this.#handle.tell('play', 'si', animation, times);
  }

  /**
   * Cross-fades.
   * @param {string} animation
   * @param {number | Public.FadeOptions} [options] A number is the `duration`.
   */
  fade(animation, options = {}) {
    const all = typeof options === 'number' ? { duration: options } : options;
    this.#handle.tell('fade', 'sp', animation, optionsOf('play', structs.playOptions, all));
  }

  /**
   * Ends it at once. Without a name it ends all, and in OpenBone the state machine and the sounds too.
   * @param {string | null} [animation]
   */
  stop(animation) {
    this.#handle.tell('stop', 's', animation);
  }

  /**
   * @param {boolean} paused
   * @param {string | null} [animation] By default all.
   */
  setPaused(paused, animation) {
    this.#handle.tell('set_paused', 'sb', animation, paused);
  }

  /**
   * @param {number} factor Below 0 plays backwards.
   * @param {string | null} [animation] By default the whole rig.
   */
  setSpeed(factor, animation) {
    this.#handle.tell('set_speed', 'sd', animation, factor);
  }

  /**
   * In Spriter it mixes a second animation in.
   * @param {number} weight
   * @param {string | null} [animation]
   */
  setWeight(weight, animation) {
    this.#handle.tell('set_weight', 'sd', animation, weight);
  }

  /**
   * Fires no events on the way.
   * @param {number} seconds
   * @param {string | null} [animation] OpenBone takes none.
   */
  seek(seconds, animation) {
    this.#handle.tell('seek', 'sd', animation, seconds);
  }

  /**
   * @param {string | null} [animation]
   * @returns {Public.Playback | null} Null if it is not playing.
   */
  playback(animation) {
    return this.#handle.ask(optional(structs.playback), 'get_playback', 's', animation);
  }

  /**
   * Mirrors the rig, on top of its placement.
   * @param {boolean} x
   */
  setFlip(x, y = false) {
    this.#handle.tell('set_flip', 'bb', x, y);
  }

  /**
   * Scales, turns and moves the rig.
   * @param {number} x
   * @param {number} y
   * @param {number} [degrees] From the x axis towards the y axis.
   */
  setPlacement(x, y, degrees = 0, scaleX = 1, scaleY = scaleX) {
    this.#handle.tell('set_placement', 'ddddd', x, y, degrees, scaleX, scaleY);
  }

  /** @param {string | null} skin Null is the default skin. Spriter has character maps instead. */
  setSkin(skin) {
    this.#handle.tell('set_skin', 's', skin);
  }

  /**
   * Turns, moves or scales a bone on top of whatever plays, until it is set again.
   * @param {string} bone
   * @param {Partial<Public.Offset>} [offset] None undoes it.
   */
  setOffset(bone, offset = {}) {
    const place = () => {
      const address = arrayOf(structs.offset, [NO_OFFSET])();
      structs.offset.write?.(address, offset);
      return address;
    };
    this.#handle.tell('set_offset', 'sp', bone, place);
  }

  /**
   * @param {string} name
   * @returns {Public.Matrix}
   */
  bone(name) {
    return this.#handle.ask(structs.matrix, 'get_bone_matrix', 's', name);
  }

  /** @returns {Public.Bone[]} In file order, with those of nested rigs. */
  bones() {
    return this.#handle.ask(list(pointer(structs.bone)), 'get_bones');
  }

  /**
   * @param {string} bone
   * @returns {string | null}
   */
  parent(bone) {
    return this.#handle.ask(optionalText, 'get_parent', 's', bone);
  }

  /** @returns {string[]} The rig's own, whether or not they show now. */
  slotNames() {
    return this.#handle.ask(list(text), 'get_slot_names');
  }

  /** @returns {Public.Bone[]} Spriter's action points and OpenBone's point attachments. */
  points() {
    return this.#handle.ask(list(pointer(structs.bone)), 'get_points');
  }

  /** @returns {Public.Box[]} */
  boxes() {
    return this.#handle.ask(list(pointer(structs.box)), 'get_boxes');
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {Public.Hit | null} The hindmost box that holds the point.
   */
  hitPoint(x, y) {
    return this.#handle.ask(optional(structs.hit), 'hit_point', 'dd', x, y);
  }

  /**
   * Spriter has no such test.
   * @param {Public.Segment} ends
   * @returns {Public.Hit | null} In DragonBones the box that it crosses first, in OpenBone the hindmost.
   */
  hitSegment(...ends) {
    return this.#handle.ask(optional(structs.hit), 'hit_segment', 'dddd', ...ends);
  }

  /**
   * Whether the slot shows a box that holds the point.
   * @param {string} slot
   * @param {number} x
   * @param {number} y
   */
  hitSlot(slot, x, y) {
    return this.#handle.ask(flag, 'hit_slot', 'sdd', slot, x, y);
  }

  /** @returns {Public.BatchList} What to draw, as a GPU takes it. */
  batches() {
    return this.#handle.ask(pointer(structs.batchList), 'get_batches');
  }

  /** @returns {Public.DrawItem[]} The same item by item, back to front. */
  drawList() {
    return this.#handle.ask(list(pointer(structs.drawItem)), 'get_draw_list');
  }

  /** @returns {Public.Texture[]} The asset's, then those that a DragonBones rig took from elsewhere. It only grows. */
  textures() {
    return this.#handle.ask(list(pointer(structs.textureInfo)), 'get_textures');
  }

  /** @returns {Public.Rig} With the animations that it can play now. */
  rig() {
    return this.#handle.ask(pointer(structs.rigInfo), 'get_rig');
  }

  /** The `source` of this rig's own events. */
  id() {
    return this.#handle.ask(serial, 'get_id');
  }

  /**
   * DragonBones: the rig that a slot shows, yours to dispose of. Its advance, lists and events are the root's.
   * @param {string} slot
   * @returns {Instance | null}
   */
  nested(slot) {
    const address = this.#handle.ask(int, 'open_nested', 's', slot);
    return address === 0 ? null : new Instance(/** @type {any} */ (new Handle('instance', address)));
  }
}
