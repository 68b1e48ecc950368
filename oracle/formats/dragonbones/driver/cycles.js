// The core orders bones with a loop that never ends if they wait for each other.

/** @typedef {import('./core.js').CoreObject} CoreObject */

const IK = 0;

/**
 * The bones that can never be placed after their parent and the targets of their constraints.
 * @param {import('./core.js').Core} core
 * @param {CoreObject} armature Its data.
 * @returns {CoreObject[]}
 */
function stuckBones({ TransformConstraintData }, armature) {
  const constraints = Object.values(armature.constraints).flatMap((constraint) => {
    const { type, root, bones, target } = constraint;
    const isTransform = TransformConstraintData && constraint instanceof TransformConstraintData;
    /** @type {CoreObject[]} */
    const moved = isTransform ? bones : type === IK ? [root] : [];
    return moved.map((root) => ({ root, target }));
  });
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
    const names = stuckBones(core, this).map((bone) => `"${bone.name}"`);
    if (names.length > 0) {
      const list = names.slice(0, 8).join(', ');
      throw new Error(`in the armature "${this.name}", parents or IK targets form a cycle: ${list}`);
    }
    sortBones.call(this);
  };
}
