// Where the core throws on steps that it has accepted, so that there is no expected value.
import { Unsupported } from '../../../run/node/adapter.js';

/** @typedef {import('./core.js').CoreObject} CoreObject */

/**
 * Whether the game has put a mesh where the skin has no display, here or in a nested rig.
 * @param {CoreObject} armature
 * @returns {boolean}
 */
function hasMeshWithoutOriginal(armature) {
  for (const slot of armature.getSlots()) {
    for (let i = 0; i < slot.displayFrameCount; i++) {
      const frame = slot.getDisplayFrameAt(i);
      if (frame.rawDisplayData === null && frame.getGeometryData()) return true;
      if (frame.display?.getSlots && hasMeshWithoutOriginal(frame.display)) return true;
    }
  }
  return false;
}

/**
 * What to throw in place of an error from a tick of the core.
 * @param {unknown} error
 * @param {CoreObject} armature
 */
export function explained(error, armature) {
  const thrower = String(Object(error).stack).split('\n')[1];
  return thrower?.includes('_updateBoneAndSlotTimelines') && hasMeshWithoutOriginal(armature)
    ? new Unsupported('a deform timeline for a mesh that was put where the skin has no display')
    : error;
}
