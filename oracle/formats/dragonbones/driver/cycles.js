// The core orders bones with a loop that never ends if they wait for each other.

/** @typedef {import('./core.js').CoreObject} CoreObject */

/**
 * The bones that can never be placed after their parent and their IK targets.
 * @param {CoreObject} armature Its data.
 * @returns {CoreObject[]}
 */
function stuckBones(armature) {
  const constraints = Object.values(armature.constraints);
  const placed = new Set([null]);
  const isReady = (/** @type {CoreObject} */ bone) =>
    placed.has(bone.parent) && constraints.every(({ root, target }) => root !== bone || placed.has(target));
  for (let waiting = armature.sortedBones; ;) {
    for (const bone of waiting) if (isReady(bone)) placed.add(bone);
    const left = waiting.filter((/** @type {CoreObject} */ bone) => !placed.has(bone));
    if (left.length === waiting.length) return left;
    waiting = left;
  }
}

/**
 * Makes the core throw where it would hang. It changes nothing for a file that the core can read.
 * @param {import('./core.js').Core} core
 */
export function refuseBoneCycles(core) {
  const { sortBones } = core.ArmatureData.prototype;
  core.ArmatureData.prototype.sortBones = function () {
    const names = stuckBones(this).map((bone) => `"${bone.name}"`);
    if (names.length > 0) {
      const list = names.slice(0, 8).join(', ');
      throw new Error(`in the armature "${this.name}", parents or IK targets form a cycle: ${list}`);
    }
    sortBones.call(this);
  };
}
