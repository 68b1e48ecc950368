// The call on the core that each scenario step stands for. docs/dragonbones-traces.md is the contract.
import { Unsupported } from '../../../run/node/adapter.js';
import { DATA_NAME } from './headless.js';

/**
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {import('../../../run/node/adapter.js').Step} Step
 * @typedef {{armature: CoreObject, type: string, name?: string, react: () => void}} Reaction
 * @typedef {{factory: CoreObject, hits: object[], reactions: Reaction[]}} Stage
 */

/** @type {Record<string, number>} */
const FADE_OUT_MODES = { same_layer: 1, same_group: 2, same_layer_and_group: 3, all: 4, single: 5 };

/** Options of `fade` that `fadeIn` has no parameter for, and the members of AnimationConfig that they set. */
const STATE_OPTIONS = {
  speed: 'timeScale',
  weight: 'weight',
  additive: 'additive',
  start: 'position',
  auto_fade_out: 'autoFadeOutTime',
  display_control: 'displayControl',
  reset_to_pose: 'resetToPose',
};

const EVENT_TYPES = [
  ...['start', 'loopComplete', 'complete', 'fadeIn', 'fadeInComplete', 'fadeOut', 'fadeOutComplete'],
  ...['frameEvent', 'soundEvent'],
];

/**
 * @param {string} option
 * @param {string} value
 * @param {string[]} allowed
 */
function oneOf(option, value, allowed) {
  if (!allowed.includes(value))
    throw new Error(`"${option}" is "${value}", not one of ${allowed.join(', ')}`);
  return value;
}

/**
 * @param {Step} step
 * @param {string} key
 * @param {number} count
 * @returns {number[]}
 */
function numbers(step, key, count) {
  if (step[key].length !== count) throw new Error(`"${key}" takes ${count} numbers`);
  return step[key];
}

/**
 * The core passes over a name that it does not know, and a scenario with a misspelt one would prove nothing.
 * @param {CoreObject} armature
 * @param {string} name
 */
function animationNamed(armature, name) {
  if (!armature.animation.animationNames.includes(name)) {
    throw new Error(`the rig "${armature.name}" has no animation "${name}"`);
  }
  return name;
}

/**
 * @param {CoreObject} armature
 * @param {string} name
 */
function slotNamed(armature, name) {
  const slot = armature.getSlot(name);
  if (!slot) throw new Error(`the rig "${armature.name}" has no slot "${name}"`);
  return slot;
}

/**
 * Calls `change` with the state that the step names, or the latest. It is no error that none is playing.
 * @param {CoreObject} armature
 * @param {string | undefined} name
 * @param {(state: CoreObject) => void} change
 */
function withState(armature, name, change) {
  const { animation } = armature;
  const state =
    name === undefined ? animation.lastAnimationState : animation.getState(animationNamed(armature, name));
  if (state) change(state);
}

/**
 * @param {CoreObject} armature
 * @param {Step} step
 */
function fade(armature, step) {
  const { duration = -1, times = -1, layer = 0, group = '', fade_out_mode = 'same_layer_and_group' } = step;
  const name = animationNamed(armature, step.fade);
  const fadeOutMode = FADE_OUT_MODES[oneOf('fade_out_mode', fade_out_mode, Object.keys(FADE_OUT_MODES))];
  const options = Object.entries(STATE_OPTIONS).filter(([option]) => option in step);
  if (options.length === 0 && !step.mask) {
    armature.animation.fadeIn(name, duration, times, layer, group, fadeOutMode);
    return;
  }
  const config = armature.animation.animationConfig;
  Object.assign(config, {
    animation: name,
    fadeInTime: duration,
    playTimes: times,
    layer,
    group,
    fadeOutMode,
  });
  for (const [option, member] of options) config[member] = step[option];
  // Its name before 5.7.
  if ('additive' in step) config.additiveBlending = step.additive;
  for (const bone of step.mask ?? []) {
    if (!armature.getBone(bone)) throw new Error(`the rig "${armature.name}" has no bone "${bone}"`);
    config.boneMask.push(bone);
  }
  armature.animation.playConfig(config);
}

/**
 * @param {CoreObject} armature
 * @param {number[]} ends
 */
function hitBySegment(armature, ends) {
  const [near, far, angles] = [0, 1, 2].map(() => ({ x: 0, y: 0 }));
  const slot = armature.intersectsSegment(...ends, near, far, angles);
  if (!slot) return { query: 'segment', slot: null };
  // As directions, because an angle jumps at half a turn.
  const normals = [angles.x, angles.y].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  return { query: 'segment', slot: slot.name, vertices: [near.x, near.y, far.x, far.y], normals };
}

/**
 * `fade` comes before the verbs that are also its options.
 * @type {Record<string, (armature: CoreObject, step: Step, stage: Stage) => void>}
 */
const VERBS = {
  play: (armature, step) => armature.animation.play(animationNamed(armature, step.play), step.times ?? -1),
  fade,
  stop: (armature, { stop }) =>
    armature.animation.stop(stop === null ? null : animationNamed(armature, stop)),
  resume: (armature, step) => withState(armature, step.resume, (state) => state.play()),
  seek: (armature, step) => withState(armature, step.animation, (state) => (state.currentTime = step.seek)),
  weight: (armature, step) => withState(armature, step.animation, (state) => (state.weight = step.weight)),
  speed(armature, step) {
    if (step.animation === undefined) armature.animation.timeScale = step.speed;
    else withState(armature, step.animation, (state) => (state.timeScale = step.speed));
  },
  parameter(armature, step) {
    withState(armature, step.animation, (state) => {
      if (!('parameterX' in state)) throw new Unsupported('the step "parameter", which came with 5.7');
      state.parameterX = step.parameter;
    });
  },
  fade_out(armature, step) {
    withState(armature, step.animation, (state) => state.fadeOut(step.fade_out, step.pause ?? true));
  },
  flip(armature, step) {
    const axes = oneOf('flip', step.flip, ['x', 'y', 'xy', 'none']);
    armature.flipX = axes.includes('x');
    armature.flipY = axes.includes('y');
  },
  skin(armature, step, { factory }) {
    if (!Object.hasOwn(armature.armatureData.skins, step.skin)) {
      throw new Error(`the rig "${armature.name}" has no skin "${step.skin}"`);
    }
    factory.replaceSkin(armature, armature.armatureData.getSkin(step.skin));
  },
  display(armature, step) {
    slotNamed(armature, step.slot).displayIndex = step.display;
  },
  nest(armature, step, { factory }) {
    slotNamed(armature, step.slot).childArmature = step.nest === null ? null : buildRig(factory, step.nest);
  },
  hit_point(armature, step, { hits }) {
    const slot = armature.containsPoint(...numbers(step, 'hit_point', 2));
    hits.push({ query: 'point', slot: slot?.name ?? null });
  },
  hit_segment(armature, step, { hits }) {
    hits.push(hitBySegment(armature, numbers(step, 'hit_segment', 4)));
  },
  on(armature, step, { reactions }) {
    const next = animationNamed(armature, step.then);
    const react = () => armature.animation.fadeIn(next, step.duration ?? -1, step.times ?? -1);
    reactions.push({ armature, type: oneOf('on', step.on, EVENT_TYPES), name: step.name, react });
  },
};

/**
 * @param {CoreObject} factory
 * @param {string} name
 */
export function buildRig(factory, name) {
  const { armatureNames } = factory.getDragonBonesData(DATA_NAME);
  if (!armatureNames.includes(name)) {
    throw new Error(`there is no rig "${name}"; the file has ${armatureNames.join(', ')}`);
  }
  return factory.buildArmature(name, DATA_NAME);
}

/**
 * Carries out any step but `advance`. Throws on a name that the rig lacks.
 * @param {CoreObject} root
 * @param {Step} step
 * @param {Stage} stage
 */
export function applyStep(root, step, stage) {
  const verb = Object.keys(VERBS).find((key) => key in step);
  if (!verb) throw new Unsupported(`the step ${JSON.stringify(step)}`);
  let armature = root;
  for (const name of step.in ?? []) {
    armature = slotNamed(armature, name).childArmature;
    if (!armature) throw new Error(`the slot "${name}" shows no nested rig at this moment`);
  }
  VERBS[verb](armature, step, stage);
}
