// The steps and groups of docs/openbone.md.
import { Player, flips } from './player.js';

/**
 * @import {DrawItem, RigEvent} from '../src/index.js'
 * @import {Step} from './player.js'
 */

const DEFAULT_FADE = 0.2;

/** @param {Step} step @param {number} fade */
const trackOptions = ({ duration, layer, times }, fade) => ({
  duration: duration ?? fade,
  layer,
  times: times === 1 ? 1 : 0,
});

/** @param {RigEvent} event */
function audioCommand({ type, name, value, sound }) {
  if (!sound) return { type: 'mix', bus: name || null, muted: value };
  const { volume, rate, loop, seconds } = sound;
  const id = `p${sound.voice}`;
  if (type === 'stop_sound') return { type: 'stop', id, fade: seconds };
  if (type === 'fade_sound') return { type: 'fade', id, volume, duration: seconds };
  return {
    type: 'play',
    id,
    sound: name,
    asset: sound.file,
    bus: sound.bus || null,
    volume,
    rate,
    loop,
    fadeIn: seconds,
    source: sound.cause,
  };
}

export class OpenBonePlayer extends Player {
  static fields = `bones slots texture uvs indices blend slot_details events event_details audio
    script_errors states boxes masks styles`.split(/\s+/);
  /** @type {Player['heard']} */
  heard = { events: [], audio: [], script_errors: [] };
  #own = this.instance.openbone;
  #placement = [0, 0, 1, 1];
  /** This frame's, in the order of first use. @type {NonNullable<DrawItem['mask']>[]} */
  #masks = [];
  /** @type {object[]} */
  #styles = [];
  #textures = this.instance.textures();

  /** @type {Player['verbs']} */
  verbs = {
    play: (animation, step) => this.instance.fade(animation, trackOptions(step, 0)),
    fade: (animation, step) => this.instance.fade(animation, trackOptions(step, DEFAULT_FADE)),
    queue: (animation, step) => this.#own.queue(animation, step.delay, trackOptions(step, DEFAULT_FADE)),
    stop: (animation) => this.instance.stop(animation),
    seek: (seconds) => this.instance.seek(seconds),
    speed: (factor, { layer = 0 }) => this.#own.setTrackSpeed(layer, factor),
    weight: (weight, { layer = 0 }) => this.#own.setTrackWeight(layer, weight),
    skin: (skin) => this.instance.setSkin(skin),
    place: (placement) => this.#place(placement),
    flip: (axes) => {
      const [x, y, ...scales] = this.#placement;
      this.#place([x, y, ...flips(axes).map((flipped, i) => (flipped ? -1 : 1) * Math.abs(scales[i]))]);
    },
    machine: (machine) => this.#own.startMachine(machine),
    input: (input, { value }) => this.#own.setInput(input, value),
    fire: (trigger) => this.#own.fire(trigger),
    pointer: (action, { x, y }) => this.#own.pointer(action, x, y),
    text: (template, { slot }) => this.#own.setText(slot, template),
    emitting: (emitting, { slot }) => this.#own.setEmitting(slot, emitting),
    emit: (count, { slot }) => this.#own.emitParticles(slot, count),
    reset: (what) => (what === 'physics' ? this.#own.resetPhysics() : this.#own.clearOverrides()),
    sound: (sound, { volume }) => this.#own.playSound(sound, volume),
    stop_sound: (voice, { duration }) => this.#own.stopSound(voice, duration),
    fade_sound: (voice, { volume, duration }) => this.#own.fadeSound(voice, volume, duration),
    mute: (bus, { muted = true }) => this.#own.setMuted(bus, muted),
    // It changes only the group `bounds`, which this port does not declare.
    query: () => {},
  };

  /** @param {number[]} placement */
  #place(placement) {
    const [x, y, scaleX, scaleY] = (this.#placement = placement);
    this.instance.setPlacement(x, y, 0, scaleX, scaleY);
  }

  /** @param {RigEvent} event */
  hear(event) {
    const { type, name, time, ints, floats, strings } = event;
    if (type === 'custom')
      this.heard.events.push({
        type: 'event',
        name,
        time,
        int: ints[0],
        float: floats[0],
        string: strings[0],
      });
    if (event.sound || type === 'mute') this.heard.audio.push(audioCommand(event));
    if (type !== 'script_error') return;
    const [called, message, cause] = strings;
    // How far the script got is not reproducible.
    if (cause !== 'exception') throw new Error(message);
    this.heard.script_errors.push({ script: name, function: called, message });
  }

  /** @param {NonNullable<DrawItem['mask']>} mask */
  #clipOf({ slot, vertices, indices }) {
    const index = this.#masks.findIndex((known) => known.slot === slot);
    return index >= 0
      ? index
      : this.#masks.push({ slot, vertices: vertices.slice(), indices: indices.slice() }) - 1;
  }

  /** @param {DrawItem} item */
  slot(item) {
    const stroke = item.stroke ?? undefined;
    const text = item.text
      ? { ...item.text, content: undefined, width: undefined, height: undefined }
      : undefined;
    const premultiplied = this.#textures[item.textureIndex]?.premultiplied || undefined;
    if (stroke || text || premultiplied) this.#styles.push({ slot: item.name, stroke, text, premultiplied });
    return {
      ...super.slot(item),
      blend: item.blend,
      attachment: item.attachment,
      type: item.kind,
      dark: item.dark?.slice(0, 3),
      colors: item.vertexColors?.slice(),
      clip: item.mask ? this.#clipOf(item.mask) : undefined,
      text: item.text?.content,
    };
  }

  /** @param {number} seconds */
  advance(seconds) {
    this.#masks = [];
    this.#styles = [];
    return {
      ...super.advance(seconds),
      nested_bones: undefined,
      masks: this.#masks,
      styles: this.#styles,
      states: new Map(this.#own.states().map(({ name, value }) => [name, value])),
      boxes: this.instance
        .boxes()
        .map(({ name, attachment, vertices }) => ({ slot: name, attachment, vertices: vertices.slice() })),
    };
  }
}
