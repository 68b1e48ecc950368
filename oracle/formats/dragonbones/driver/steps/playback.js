// The steps that start animations and steer them.
import { Unsupported } from '../../../../run/node/adapter.js';
import { animationNamed, boneNamed, oneOf, stateNamed } from './names.js';

/**
 * @typedef {import('../core.js').CoreObject} CoreObject
 * @typedef {import('../steps.js').Step} Step
 * @typedef {import('../steps.js').Verb} Verb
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
  length: 'duration',
};

const EVENT_TYPES = [
  ...['start', 'loopComplete', 'complete', 'fadeIn', 'fadeInComplete', 'fadeOut', 'fadeOutComplete'],
  ...['frameEvent', 'soundEvent'],
];

const GOTO_UNITS = { time: 'Time', frame: 'Frame', progress: 'Progress' };

/**
 * A step that acts on the state that its options name, if there is one.
 * @param {(state: CoreObject, step: Step) => unknown} change
 * @returns {Verb}
 */
const onState = (change) => (armature, step) => {
  const state = stateNamed(armature, step.resume ?? step.animation, step.layer);
  if (state) change(state, step);
};

/**
 * @param {CoreObject} armature
 * @param {Step} step
 */
function fade(armature, step) {
  const { duration = -1, times = -1, layer = 0, group = '', fade_out_mode = 'same_layer_and_group' } = step;
  const name = animationNamed(armature, step.fade ?? step.interval);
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
  for (const bone of step.mask ?? []) config.boneMask.push(boneNamed(armature, bone).name);
  armature.animation.playConfig(config);
}

/** @type {Verb} */
function goto(armature, step) {
  const units = Object.entries(GOTO_UNITS).filter(([key]) => key in step);
  if (units.length !== 1) throw new Error('"goto" takes one of "time", "frame" and "progress"');
  const [[key, unit]] = units;
  const name = animationNamed(armature, step.goto);
  if (step.hold) armature.animation[`gotoAndStopBy${unit}`](name, step[key]);
  else armature.animation[`gotoAndPlayBy${unit}`](name, step[key], step.times ?? -1);
}

/**
 * @param {string} verb
 * @param {string} method
 * @returns {Verb}
 */
const masking = (verb, method) => (armature, step) => {
  const { name } = boneNamed(armature, step[verb]);
  stateNamed(armature, step.animation, step.layer)?.[method](name, step.children ?? true);
};

/**
 * `fade` comes before the verbs that are also its options.
 * @type {Record<string, Verb>}
 */
export const playbackVerbs = {
  play: (armature, step) => armature.animation.play(animationNamed(armature, step.play), step.times ?? -1),
  fade,
  interval: fade,
  goto,
  play_default: (armature, step) => armature.animation.play(null, step.times ?? -1),
  reset: (armature) => armature.animation.reset(),
  stop(armature, { stop, layer }) {
    const state = stateNamed(armature, stop, layer);
    if (layer === undefined) armature.animation.stop(stop);
    else state?.stop();
  },
  resume: onState((state) => state.play()),
  seek: onState((state, step) => (state.currentTime = step.seek)),
  weight: onState((state, step) => (state.weight = step.weight)),
  speed(armature, step, stage) {
    if (!('animation' in step || 'layer' in step)) armature.animation.timeScale = step.speed;
    else onState((state) => (state.timeScale = step.speed))(armature, step, stage);
  },
  parameter: onState((state, step) => {
    if (!('parameterX' in state)) throw new Unsupported('the step "parameter", which came with 5.7');
    state.parameterX = step.parameter;
  }),
  fade_out: onState((state, step) => state.fadeOut(step.fade_out, step.pause ?? true)),
  // The time of an animation of no length would become NaN.
  passes: onState((state, step) => state.totalTime > 0 && (state.playTimes = step.passes)),
  fade_when_done: onState((state, step) => (state.autoFadeOutTime = step.fade_when_done)),
  mask_add: masking('mask_add', 'addBoneMask'),
  mask_remove: masking('mask_remove', 'removeBoneMask'),
  mask_clear: onState((state) => state.removeAllBoneMask()),
  inherit_animation: (armature, step) => (armature.inheritAnimation = step.inherit_animation),
  cache_frame_rate(armature, { cache_frame_rate: rate }) {
    if (!(rate > 0 && rate <= 1000))
      throw new Error("a cache's frame rate must be above 0, and at most 1000");
    armature.cacheFrameRate = rate;
  },
  on(armature, step, { reactions }) {
    const next = animationNamed(armature, step.then);
    const react = () => armature.animation.fadeIn(next, step.duration ?? -1, step.times ?? -1);
    reactions.push({ armature, type: oneOf('on', step.on, EVENT_TYPES), name: step.name, react });
  },
};
