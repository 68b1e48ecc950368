// The steps and groups of docs/spriter.md.
import { Player, flips, matrices, offsetOf, withUniqueNames } from './player.js';

/** @import {DrawItem, NamedValue, RigEvent} from '../src/index.js' */

/** @type {Record<string, string>} */
const WORDS = { custom: 'event', complete: 'finish' };

export class SpriterPlayer extends Player {
  static fields = `bones nested_bones slots texture indices slot_details events event_details sounds
    points variables tags object_metadata time`.split(/\s+/);
  /** @type {Player['heard']} */
  heard = { events: [], sounds: [] };

  /** @type {Player['verbs']} */
  verbs = {
    play: (animation, { times }) => this.instance.play(animation, times),
    fade: (animation, { duration, times, layer }) =>
      this.instance.fade(animation, { duration, times, layer }),
    weight: (weight, { animation }) => this.instance.setWeight(weight, animation),
    seek: (seconds) => this.instance.seek(seconds),
    speed: (factor) => this.instance.setSpeed(factor),
    stop: (animation) => this.instance.setPaused(true, animation),
    resume: (animation) => this.instance.setPaused(false, animation),
    character_map: (map, { on = true }) => this.instance.spriter.setCharacterMap(map, on && map !== null),
    flip: (axes) => this.instance.setFlip(...flips(axes)),
    offset: (bone, step) => this.instance.setOffset(bone, offsetOf(step)),
    place: ([x, y], { angle, scale = [1, 1] }) => this.instance.setPlacement(x, y, angle, ...scale),
  };

  /** @param {RigEvent} event */
  hear({ type, name, value, sound }) {
    this.heard.events.push({ type: WORDS[type] ?? type, name, value: value ?? undefined });
    if (sound)
      this.heard.sounds.push({ name, file: sound.file, volume: sound.volume, panning: sound.panning });
  }

  /**
   * A trace has the untrimmed image, which a game never draws and for which the library has no uvs.
   * @param {DrawItem} item
   */
  slot(item) {
    const slot = super.slot(item);
    const trimmed = item.texture === item.attachment ? undefined : { vertices: slot.vertices };
    return { ...slot, vertices: item.corners ?? [], uvs: undefined, image: item.attachment, trimmed };
  }

  /** @param {number} seconds */
  advance(seconds) {
    const frame = super.advance(seconds);
    const [variables, tags] = [this.instance.spriter.variables(), this.instance.spriter.tags()];
    const metadataOf = (/** @type {string} */ object) => {
      const isIts = (/** @type {NamedValue} */ { owner }) => owner === object;
      return {
        variables: withUniqueNames(variables.filter(isIts).map(({ name, value }) => [name, value])),
        tags: tags.filter(isIts).map(({ name }) => name),
      };
    };
    const objects = [...variables, ...tags].map(({ owner }) => owner).filter(Boolean);
    return {
      ...frame,
      ...metadataOf(''),
      object_metadata: new Map(objects.map((object) => [object, metadataOf(object)])),
      time: 1000 * (this.instance.playback()?.time ?? 0),
      points: matrices(this.instance.points()),
    };
  }
}
