// The steps that ask something. The answers go into the next frame's `hits`.
import { slotMatrix } from '../geometry.js';
import { numbers, slotNamed, stateNamed } from './names.js';

/** @typedef {import('../core.js').CoreObject} CoreObject */

/**
 * @param {(...args: any[]) => CoreObject} intersect Gives the slot, or nothing.
 * @param {number[]} ends
 */
function hitBySegment(intersect, ends) {
  const [near, far, angles] = [0, 1, 2].map(() => ({ x: 0, y: 0 }));
  const slot = intersect(...ends, near, far, angles);
  if (!slot) return { query: 'segment', slot: null };
  // As directions, because an angle jumps at half a turn.
  const normals = [angles.x, angles.y].flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  return { query: 'segment', slot: slot.name, vertices: [near.x, near.y, far.x, far.y], normals };
}

/** @param {CoreObject} area */
const areaOf = ({ x, y, width, height }) => [x, y, width, height];

/** @type {Record<string, (armature: CoreObject, step: import('../steps.js').Step) => object>} */
const ANSWERS = {
  hit_point: (armature, step) => ({
    query: 'point',
    slot: armature.containsPoint(...numbers(step, 'hit_point', 2))?.name ?? null,
  }),
  hit_segment: (armature, step) =>
    hitBySegment((...args) => armature.intersectsSegment(...args), numbers(step, 'hit_segment', 4)),
  hit_slot(armature, step) {
    const slot = slotNamed(armature, step.hit_slot);
    if (step.at.length > 2) {
      return hitBySegment((...args) => slot.intersectsSegment(...args) > 0 && slot, numbers(step, 'at', 4));
    }
    return { query: 'point', slot: slot.containsPoint(...numbers(step, 'at', 2)) ? slot.name : null };
  },
  ask_state(armature, step) {
    const state = stateNamed(armature, step.ask_state, step.layer);
    if (!state) return { query: 'state', animation: null };
    return {
      query: 'state',
      animation: state.name,
      layer: state.layer,
      total_time: state.totalTime,
      // A seek in an animation of no length makes it NaN.
      passes: state.currentPlayTimes || 0,
      fade: state.isFadeIn ? 'in' : state.isFadeOut ? 'out' : 'none',
      playing: state.isPlaying,
      completed: state.isCompleted,
    };
  },
  ask_slot(armature, step) {
    const slot = slotNamed(armature, step.ask_slot);
    const { displayData, rawDisplayData } = slot._displayFrame ?? {};
    const { a, b, c, d, tx, ty } = slotMatrix(slot);
    const display = (displayData ?? rawDisplayData)?.name ?? '';
    return {
      query: 'slot',
      slot: slot.name,
      index: slot.displayIndex,
      display,
      matrix: [a, b, c, d, tx, ty],
    };
  },
  ask_rig(armature) {
    const { aabb, canvas } = armature.armatureData;
    const { animationNames, animations } = armature.animation;
    const parentOf = (/** @type {CoreObject} */ bone) => [bone.name, bone.parent?.name ?? null];
    const secondsOf = (/** @type {string} */ name) => [
      name,
      animations[name].duration * Math.abs(animations[name].scale),
    ];
    return {
      query: 'rig',
      rig: armature.name,
      parents: Object.fromEntries(armature.getBones().map(parentOf)),
      animations: Object.fromEntries(animationNames.map(secondsOf)),
      bounds: areaOf(aabb),
      canvas: canvas && areaOf(canvas),
    };
  },
};

/** @type {Record<string, import('../steps.js').Verb>} */
export const queryVerbs = {};
for (const [verb, answer] of Object.entries(ANSWERS)) {
  queryVerbs[verb] = (armature, step, { hits }) => hits.push(answer(armature, step));
}
