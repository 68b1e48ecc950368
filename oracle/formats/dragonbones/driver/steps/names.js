// Checks of what a step names. The core passes over a name that it does not know, and a scenario with a
// misspelt one would prove nothing.

/**
 * @typedef {import('../core.js').CoreObject} CoreObject
 * @typedef {import('../steps.js').Step} Step
 */

/**
 * @param {string} option
 * @param {string} value
 * @param {string[]} allowed
 */
export function oneOf(option, value, allowed) {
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
export function numbers(step, key, count) {
  if (step[key].length !== count) throw new Error(`"${key}" takes ${count} numbers`);
  return step[key];
}

/**
 * @param {CoreObject} armature
 * @param {string} name
 */
export function animationNamed(armature, name) {
  if (!armature.animation.animationNames.includes(name)) {
    throw new Error(`the rig "${armature.name}" has no animation "${name}"`);
  }
  return name;
}

/**
 * @param {CoreObject} armature
 * @param {string} name
 */
export function slotNamed(armature, name) {
  const slot = armature.getSlot(name);
  if (!slot) throw new Error(`the rig "${armature.name}" has no slot "${name}"`);
  return slot;
}

/**
 * @param {CoreObject} armature
 * @param {string} name
 */
export function boneNamed(armature, name) {
  const bone = armature.getBone(name);
  if (!bone) throw new Error(`the rig "${armature.name}" has no bone "${name}"`);
  return bone;
}

/**
 * The state that a step names, or the latest. It is no error that none is playing.
 * @param {CoreObject} armature
 * @param {string | null | undefined} name
 * @param {number | undefined} layer
 */
export function stateNamed(armature, name, layer) {
  const { animation } = armature;
  if (typeof name !== 'string') {
    if (layer !== undefined) throw new Error('a "layer" needs the name of an animation');
    return animation.lastAnimationState;
  }

  // An animation that the rig has given up may still run.
  const state = animation.getState(name, layer ?? -1);
  if (!state) animationNamed(armature, name);
  return state;
}
