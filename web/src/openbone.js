import { list, optional, pointer, serial } from './c-types.js';
import { optionsOf } from './calls.js';
import * as structs from './structs.js';

/** @import * as Public from './types.js' */

/** `instance.openbone`. The library makes no sound: listeners get orders for your mixer. */
export class OpenBone {
  #handle;

  /** @param {import('./calls.js').Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * Fades once the animation before has run for `delay` seconds or, with 0, for one pass.
   * @param {string} animation
   * @param {Public.FadeOptions} [options]
   */
  queue(animation, delay = 0, options = {}) {
    this.#handle.tell('queue', 'sdp', animation, delay, optionsOf('play', structs.playOptions, options));
  }

  /**
   * @param {number} track
   * @returns {Public.Playback | null} Null if it is empty.
   */
  track(track) {
    return this.#handle.ask(optional(structs.playback), 'get_track', 'i', track);
  }

  /** @param {number} track @param {number} factor */
  setTrackSpeed(track, factor) {
    this.#handle.tell('set_track_speed', 'id', track, factor);
  }

  /** @param {number} track @param {number} weight */
  setTrackWeight(track, weight) {
    this.#handle.tell('set_track_weight', 'id', track, weight);
  }

  /** @param {number} track */
  stopTrack(track) {
    this.#handle.tell('stop_track', 'i', track);
  }

  /** @param {string} slot @param {string | null} template Null restores the slot's own. */
  setText(slot, template) {
    this.#handle.tell('set_text', 'ss', slot, template);
  }

  /** @param {string} slot @param {boolean} emitting */
  setEmitting(slot, emitting) {
    this.#handle.tell('set_emitting', 'sb', slot, emitting);
  }

  /** @param {string} slot @param {number} count */
  emitParticles(slot, count) {
    this.#handle.tell('emit_particles', 'si', slot, count);
  }

  /** Brings springs to rest. */
  resetPhysics() {
    this.#handle.tell('reset_physics');
  }

  /** @param {string} [machine] By default the first. Playing an animation ends it. */
  startMachine(machine) {
    this.#handle.tell('start_machine', 's', machine);
  }

  /** @param {string} input @param {boolean | number | string} value It is converted to the input's type. */
  setInput(input, value) {
    if (typeof value === 'boolean') this.#handle.tell('set_input_flag', 'sb', input, value);
    else if (typeof value === 'string') this.#handle.tell('set_input_text', 'ss', input, value);
    else this.#handle.tell('set_input_number', 'sd', input, value);
  }

  /**
   * @param {string} input
   * @returns {Public.Value}
   */
  input(input) {
    return this.#handle.ask(pointer(structs.plainValue), 'get_input', 's', input);
  }

  /** @param {string} trigger */
  fire(trigger) {
    this.#handle.tell('fire', 's', trigger);
  }

  /**
   * Queues a pointer event, in the rig's space, for the next advance.
   * @param {'down' | 'up' | 'move'} action
   * @param {number} x
   * @param {number} y
   */
  pointer(action, x, y) {
    this.#handle.tell('pointer', 'idd', structs.pointerAction.pass(action), x, y);
  }

  /** @returns {Public.NamedValue[]} Each layer's state, or null before it enters one. Empty in other formats. */
  states() {
    return this.#handle.ask(list(pointer(structs.namedValue)), 'get_states');
  }

  /** Forgets what scripts have set on bones and slots. */
  clearOverrides() {
    this.#handle.tell('clear_overrides');
  }

  /**
   * @param {string} sound
   * @returns {number} Its voice.
   */
  playSound(sound, volume = 1) {
    return this.#handle.ask(serial, 'play_sound', 'sd', sound, volume);
  }

  /** @param {number} voice @param {number} [seconds] Of the fade. By default the sound's own. */
  stopSound(voice, seconds = structs.UNSET) {
    this.#handle.tell('stop_sound', 'ud', voice, seconds);
  }

  /** @param {number} voice @param {number} volume */
  fadeSound(voice, volume, seconds = 0) {
    this.#handle.tell('fade_sound', 'udd', voice, volume, seconds);
  }

  /** @param {string | null} bus Null is the master. @param {boolean} muted */
  setMuted(bus, muted) {
    this.#handle.tell('set_muted', 'sb', bus, muted);
  }
}
