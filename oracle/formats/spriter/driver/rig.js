// Applies a scenario's steps to the player.
import { playFailure } from './causes.js';
import { readFrame, soundOf, valueOf } from './frame.js';
import { cannotJudge } from './limits.js';
import { bonesOf, followOffsets } from './offsets.js';

/** @typedef {import('../../../run/node/adapter.js').Step} Step */

// The player's eAnimationLooping.
const NO_LOOPING = 0;
const LOOPING = 1;

/**
 * @template T
 * @param {string} kind
 * @param {Map<string, T>} known
 * @param {string} name
 */
export function lookUp(kind, known, name) {
  const found = known.get(name);
  if (found !== undefined) return found;
  throw new Error(`unknown ${kind} "${name}"; the choices are ${[...known.keys()].join(', ')}`);
}

/**
 * @param {string} key
 * @param {unknown} value
 */
function pair(key, value) {
  if (Array.isArray(value) && value.length === 2) return /** @type {number[]} */ (value);
  throw new Error(`\`${key}\` takes two numbers, x and y`);
}

export class Rig {
  /** @type {any} The player's SpriterGroup. It is made when a frame needs it. */
  #group;
  /** @type {import('./project.js').Animation | undefined} */
  #animation;
  /** @type {string | undefined} */
  #animationName;
  #startTime = 0;
  #wrapsLeft = 0;
  #speed = 1;
  #paused = false;
  /** @type {any[]} */
  #maps = [];
  #placement = { position: [0, 0], angle: 0, scale: [1, 1] };
  #flip = 'none';
  /** @type {Map<string, import('./offsets.js').Offset>} */
  #offsets = new Map();
  /** @type {object[]} */
  #events = [];
  /** @type {object[]} */
  #sounds = [];

  /**
   * @param {import('./player.js').Player} player
   * @param {import('./project.js').Project} project
   * @param {import('./project.js').Entity} entity
   */
  constructor(player, project, entity) {
    this.player = player;
    this.project = project;
    this.entity = entity;
    const [first] = entity.animations.keys();
    if (first !== undefined) this.#play(first);
  }

  /** @param {Step} step */
  apply(step) {
    if (step.layer) throw new Error('Spriter has no layers, so `layer` must be 0');
    if ('play' in step) this.#play(step.play, step.times);
    else if ('fade' in step && !step.duration) this.#play(step.fade, step.times);
    else if ('fade' in step || 'weight' in step) throw cannotJudge('no-blending', 'the player cannot blend');
    else if ('seek' in step) this.#seek(step.seek * 1000);
    else if ('speed' in step) this.#setSpeed(step.speed);
    else if ('stop' in step) this.#pause(step.stop, true);
    else if ('resume' in step) this.#pause(step.resume, false);
    else if ('character_map' in step) this.#map(step.character_map, step.on ?? true);
    else if ('flip' in step) this.#setFlip(step.flip);
    else if ('place' in step) this.#place(step);
    else if ('offset' in step) this.#offset(step);
    else throw new Error(`unknown step ${JSON.stringify(step)}`);
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (this.#animation?.limit) throw this.#animation.limit;
    try {
      const group = (this.#group ??= this.#newGroup());
      if (this.#offsets.size > 0) followOffsets(group, this.#offsets);
      if (this.#animation && !group._finished) this.#update(this.#paused ? 0 : seconds * 1000 * this.#speed);
      else if (this.#offsets.size > 0) group.updateCharacter();
      const { position, angle, scale } = this.#placement;
      group.position.set(...position);
      group.scale.set(...['x', 'y'].map((axis, i) => (this.#flip.includes(axis) ? -scale[i] : scale[i])));
      group.angle = angle;
      group.displayObjectUpdateTransform();
      return {
        ...readFrame(group, this.project),
        events: this.#events.splice(0),
        sounds: this.#sounds.splice(0),
      };
    } catch (error) {
      throw playFailure(this.#animation?.node ?? {}, error);
    }
  }

  /**
   * A group that is reused keeps keys of its earlier animation, so each start gets a new one.
   * @param {string} name
   * @param {number} [times]
   */
  #play(name, times) {
    this.#animation = lookUp('animation', this.entity.animations, name);
    this.#animationName = name;
    const passes = times ?? (this.#animation.data.loopType === LOOPING ? 0 : 1);
    this.#wrapsLeft = passes === 0 ? Infinity : passes - 1;
    this.#group = undefined;
    this.#startTime = 0;
    this.#paused = false;
  }

  /** @param {number} time */
  #seek(time) {
    const length = this.#animation?.data.length ?? 0;
    this.#startTime = time <= length ? time : this.#wrapsLeft > 0 ? time % length || length : length;
    this.#group = undefined;
  }

  /** @param {number} speed */
  #setSpeed(speed) {
    if (speed < 0) throw cannotJudge('no-reverse', 'the player cannot play backwards');
    this.#speed = speed;
  }

  /**
   * @param {string | null} name
   * @param {boolean} paused
   */
  #pause(name, paused) {
    if (name !== null) lookUp('animation', this.entity.animations, name);
    if (name === null || name === this.#animationName) this.#paused = paused;
  }

  /**
   * @param {string | null} name
   * @param {boolean} on
   */
  #map(name, on) {
    const map = name === null ? undefined : lookUp('character map', this.entity.maps, name);
    this.#maps = map ? this.#maps.filter((other) => other !== map) : [];
    if (map && on && map._map === undefined) {
      throw cannotJudge('empty-character-map', `the player throws on the empty character map "${name}"`);
    }
    if (map && on) this.#maps.push(map);
    if (this.#group) this.#applyMaps(this.#group);
  }

  /**
   * `removeCharMap` may drop the wrong map, and `pushCharMap` needs unique names, so this fills the stack.
   * @param {any} group
   */
  #applyMaps(group) {
    Object.assign(group.charMapStack, { _stack: [...this.#maps], _length: this.#maps.length });
    group.resetSprites();
  }

  /** @param {string} axes */
  #setFlip(axes) {
    if (!['x', 'y', 'xy', 'none'].includes(axes)) throw new Error('`flip` takes x, y, xy or none');
    this.#flip = axes;
  }

  /** @param {Step} step */
  #place({ place, angle = 0, scale = [1, 1] }) {
    this.#placement = { position: pair('place', place), angle, scale: pair('scale', scale) };
  }

  /** @param {Step} step */
  #offset({ offset, x = 0, y = 0, rotation = 0, skew = 0, scale = [1, 1], mode = 'additive' }) {
    if (skew !== 0) throw new Error('Spriter has no skew, so `skew` must be 0');
    if (!['additive', 'override', 'none'].includes(mode))
      throw new Error('`mode` takes additive, override or none');
    const bone = lookUp('bone', bonesOf(this.entity), offset);
    this.#offsets.set(bone, { x, y, angle: rotation * (180 / Math.PI), scale: pair('scale', scale), mode });
  }

  #newGroup() {
    const { Phaser, Spriter } = this.player;
    const game = { time: { delta: 0 }, world: { worldTransform: new Phaser.Matrix(), worldAlpha: 1 } };
    const data = Object.create(this.project.data, { getEntityByName: { value: () => this.entity.data } });
    const group = new Spriter.SpriterGroup(game, data, null, '', this.#animation?.data.id);
    this.#applyMaps(group);
    // The player cannot seek, so it plays up to just before the time while nobody listens.
    if (this.#startTime > 0) {
      group._time = this.#startTime * (1 - Number.EPSILON);
      group.updateAnimation();
      group._time = this.#startTime;
    }
    this.#listenTo(group);
    return group;
  }

  /** @param {any} group */
  #listenTo(group) {
    /** @type {(signal: any, type: string, describe: (...parts: any[]) => unknown[]) => void} */
    const listen = (signal, type, describe) =>
      signal.add((/** @type {any[]} */ ...[, ...parts]) => {
        const [name, value] = describe(...parts);
        this.#events.push({ type, name: String(name ?? ''), value });
      });
    listen(group.onLoop, 'loop', () => []);
    listen(group.onFinish, 'finish', () => []);
    listen(group.onEvent, 'event', (name) => [name]);
    listen(group.onSound, 'sound', (index) => {
      const line = this.#animation?.soundlines[index];
      const sound = soundOf(line, group._lineSteppers[index].currentIndex, this.project);
      this.#sounds.push(sound);
      return [sound.name];
    });
    listen(group.onTagChange, 'tag', (name, on) => [name, on]);
    listen(group.onVariableSet, 'variable', (variable) => [variable.name, valueOf(variable)]);
  }

  /**
   * The player adds its step after it poses. With the game's own step at 0, this adds one before.
   * @param {number} milliseconds
   */
  #update(milliseconds) {
    const animation = this.#group._animation;
    this.#group._time += milliseconds;
    if (this.#group._time > animation.length) {
      const wraps = this.#wrapsLeft > 0;
      if (wraps) this.#wrapsLeft--;
      // `times` answers only the player's first question, whether to go on. Its tweens still follow the file.
      Object.defineProperty(animation, 'loopType', {
        configurable: true,
        get() {
          delete animation.loopType;
          return wraps ? LOOPING : NO_LOOPING;
        },
      });
    }
    this.#group.updateAnimation();
  }
}
