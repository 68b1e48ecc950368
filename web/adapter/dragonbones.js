// The steps and groups of docs/dragonbones-traces.md, but for the frame cache, which games do not get.
import { Player, flips, offsetOf } from './player.js';

/**
 * @import {DrawItem, FadeOptions, Hit, Instance, RigEvent, Segment} from '../src/index.js'
 * @import {Step} from './player.js'
 */

/** @type {Record<string, string>} */
const WORDS = {
  start: 'start',
  loop: 'loopComplete',
  complete: 'complete',
  fade_in: 'fadeIn',
  fade_in_complete: 'fadeInComplete',
  fade_out: 'fadeOut',
  fade_out_complete: 'fadeOutComplete',
  custom: 'frameEvent',
  sound: 'soundEvent',
};

/**
 * @param {Step} step
 * @returns {FadeOptions}
 */
function fadeOptions(step) {
  const { duration, times, layer, weight, additive, start, length, group, mask } = step;
  return {
    ...{ duration, times, layer, weight, additive, start, length, group, mask },
    // To the reference, -100 or less means that none is given.
    speed: step.speed > -100 ? step.speed : undefined,
    others: step.fade_out_mode,
    autoFadeOut: step.auto_fade_out,
    displayControl: step.display_control,
    resetToPose: step.reset_to_pose,
  };
}

/** @param {Hit | null} hit */
const crossing = (hit) => ({
  query: 'segment',
  slot: hit?.name ?? null,
  vertices: hit?.crossings,
  normals: hit?.normals,
});

/** @param {Instance} rig @param {Step} step */
function stateOf(rig, { ask_state: animation, layer }) {
  const run = rig.dragonbones.run({ animation, layer });
  if (!run) return { animation: null };
  return {
    animation: run.animation,
    layer: run.layer,
    total_time: run.totalTime,
    passes: run.passesDone,
    fade: ['out', 'none', 'in'][run.fading + 1],
    playing: run.playing,
    completed: run.finished,
  };
}

/** @param {Instance} rig */
function described(rig) {
  const { name, animations, armature } = rig.rig();
  return {
    rig: name,
    parents: new Map(armature?.bones.map((bone) => [bone.name, armature.bones[bone.parent]?.name ?? null])),
    animations: new Map(animations.map((animation) => [animation.name, animation.duration])),
    bounds: armature?.bounds,
    canvas: armature?.canvas,
  };
}

export class DragonBonesPlayer extends Player {
  static fields = `bones nested_bones slots texture uvs indices blend color_offset
    events event_details sounds hits boxes`.split(/\s+/);
  /** @type {Player['heard']} */
  heard = { events: [], sounds: [], hits: [] };
  /** @type {{rig: Instance, step: Step}[]} */
  #reactions = [];
  /** The one that the step under way acts on. */
  #rig = this.instance;

  get #own() {
    return this.#rig.dragonbones;
  }

  /** @type {Player['verbs']} */
  verbs = {
    load: (scale, { atlas_scale: atlasScale }) => {
      this.#reactions = [];
      this.instance = this.start({ scale, atlasScale });
    },
    play: (animation, { times }) => this.#rig.play(animation, times),
    fade: (animation, step) => this.#rig.fade(animation, fadeOptions(step)),
    interval: (animation, step) => this.#rig.fade(animation, fadeOptions(step)),
    goto: (animation, { time, frame, progress, hold, times }) => {
      const unit = time !== undefined ? 'seconds' : frame !== undefined ? 'frames' : 'progress';
      this.#own[hold ? 'stopAt' : 'playFrom'](animation, time ?? frame ?? progress, unit, times);
    },
    play_default: (_, { times }) => this.#own.playDefault(times),
    reset: () => this.#own.reset(),
    stop: (animation, { layer }) =>
      animation === null ? this.#rig.setPaused(true) : this.#own.steer('paused', 1, { animation, layer }),
    resume: (animation, { layer }) => this.#own.steer('paused', 0, { animation, layer }),
    seek: (seconds, step) => this.#own.steer('time', seconds, step),
    speed: (factor, step) =>
      'animation' in step ? this.#own.steer('speed', factor, step) : this.#rig.setSpeed(factor),
    weight: (weight, step) => this.#own.steer('weight', weight, step),
    parameter: (x, step) => this.#own.steer('parameter', x, step),
    fade_out: (seconds, step) =>
      this.#own.steer(step.pause === false ? 'fade_out_playing' : 'fade_out', seconds, step),
    passes: (times, step) => this.#own.steer('times', times, step),
    fade_when_done: (seconds, step) => this.#own.steer('auto_fade_out', seconds, step),
    mask_add: (bone, step) => this.#own.setMask(bone, true, step),
    mask_remove: (bone, step) => this.#own.setMask(bone, false, step),
    mask_clear: (_, step) => this.#own.setMask(null, false, step),
    inherit_animation: (inherit) => this.#own.setInheritAnimation(inherit),
    flip: (axes) => this.#rig.setFlip(...flips(axes)),
    offset: (bone, step) => this.#rig.setOffset(bone, offsetOf(step)),
    visible: (visible, { bone, slot }) =>
      bone === undefined ? this.#own.setSlotVisible(slot, visible) : this.#own.setBoneVisible(bone, visible),
    skin: (skin, { from, exclude, override }) => {
      if ((from ?? exclude ?? override) === undefined) this.#rig.setSkin(skin);
      else this.#own.replaceSkin(this.#donor(from), skin, { exclude, clearOthers: override });
    },
    display: (index, { slot }) => this.#own.setDisplay(slot, index),
    controller: (controller, { slot }) => this.#own.setDisplayController(slot, controller),
    attach: (texture, { slot, area = [] }) => this.#own.attach(slot, texture, ...area),
    nest: (rig, { slot, from }) =>
      this.#own.nest(slot, rig !== null && from ? { asset: this.asset(from), rig } : rig),
    replace_display: (display, { slot, from, from_slot: fromSlot, index }) =>
      this.#own.replaceDisplay(slot, this.#donor(from), display, { fromSlot, index }),
    replace_displays: (slot, step) => this.#own.replaceDisplays(slot, this.#donor(step.from), step.from_slot),
    animations: (from, { override }) => this.#own.replaceAnimations(this.#donor(from), override === false),
    on: (_, step) => this.#reactions.push({ rig: this.#rig, step }),
    hit_point: ([x, y]) =>
      this.heard.hits.push({ query: 'point', slot: this.#rig.hitPoint(x, y)?.name ?? null }),
    hit_segment: (/** @type {Segment} */ ends) =>
      this.heard.hits.push(crossing(this.#rig.hitSegment(...ends))),
    hit_slot: (slot, { at }) => {
      if (at.length > 2)
        this.heard.hits.push(crossing(this.#own.hitSlotSegment(slot, .../** @type {Segment} */ (at))));
      else
        this.heard.hits.push({ query: 'point', slot: this.#rig.hitSlot(slot, at[0], at[1]) ? slot : null });
    },
    ask_state: (_, step) => this.heard.hits.push({ query: 'state', ...stateOf(this.#rig, step) }),
    ask_slot: (slot) => {
      const { index, display, matrix } = this.#own.slot(slot);
      this.heard.hits.push({ query: 'slot', slot, index, display, matrix });
    },
    ask_rig: () => this.heard.hits.push({ query: 'rig', ...described(this.#rig) }),
  };

  /** @param {Parameters<Player['asset']>[0] & {rig: string}} [files] */
  #donor(files = { ...this.scenario, rig: this.#rig.rig().name }) {
    return { asset: this.asset(files), rig: files.rig };
  }

  /** @param {Step} step */
  apply(step) {
    this.#rig = this.instance;
    for (const slot of step.in ?? []) {
      const nested = this.#rig.nested(slot);
      if (!nested) throw new Error(`the slot ${slot} shows no nested rig`);
      this.owned.push((this.#rig = nested));
    }
    super.apply(step);
  }

  /** @param {RigEvent} event */
  hear(event) {
    const { name, time, rig, animation, bone, slot, ints, floats, strings } = event;
    const type = WORDS[event.type];
    this.heard.events.push({ type, name, time, rig, animation, bone, slot, ints, floats, strings });
    if (event.type === 'sound') this.heard.sounds.push(name);
    for (const reaction of this.#reactions.splice(0)) {
      const { step } = reaction;
      const isDue = reaction.rig.id() === event.source && step.on === type && (step.name ?? name) === name;
      if (isDue) reaction.rig.fade(step.then, fadeOptions(step));
      else this.#reactions.push(reaction);
    }
  }

  /** @param {DrawItem} item */
  slot(item) {
    return { ...super.slot(item), blend: item.blend, color_offset: item.colorOffset };
  }

  /** @param {number} seconds */
  advance(seconds) {
    return {
      ...super.advance(seconds),
      boxes: this.instance
        .boxes()
        .map(({ name, shape, vertices }) => ({ name, shape, vertices: vertices.slice() })),
    };
  }
}
