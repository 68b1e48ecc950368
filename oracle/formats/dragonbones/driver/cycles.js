// The core orders bones with a loop that never ends if they wait for each other.

/** @typedef {import('./core.js').CoreObject} CoreObject */

const IK = 0;

/**
 * The bones that can never be placed after their parent and their IK targets.
 * @param {CoreObject} armature Its data.
 * @returns {CoreObject[]}
 */
function stuckBones(armature) {
  const constraints = Object.values(armature.constraints).filter(({ type }) => type === IK);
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
 * @param {CoreObject} armature
 * @param {string} links What the bones wait for.
 * @param {CoreObject[]} bones
 */
function cycleError(armature, links, bones) {
  const names = bones.slice(0, 8).map((bone) => `"${bone.name}"`);
  return new Error(`in the armature "${armature.name}", ${links} form a cycle: ${names.join(', ')}`);
}

/**
 * Bones of 6.0 also wait for what its other constraints follow. Whatever its rules, a core that has looked
 * into the sorted bones this often without adding one never will.
 * @param {CoreObject} armature
 * @param {() => void} sort
 */
function watchForStall(armature, sort) {
  /** @type {CoreObject[]} */
  const sorted = armature.sortedBones;
  const all = [...sorted];
  const limit = 2 * (all.length + 2) ** 2 * (Object.keys(armature.constraints).length + 1);
  let placed = 0;
  let lookups = 0;
  sorted.indexOf = (bone) => {
    lookups = sorted.length === placed ? lookups + 1 : 0;
    placed = sorted.length;
    if (lookups <= limit) return Array.prototype.indexOf.call(sorted, bone);
    throw cycleError(
      armature,
      'parents or constraints',
      all.filter((each) => !sorted.includes(each)),
    );
  };
  sort();
  Reflect.deleteProperty(sorted, 'indexOf');
}

/**
 * Makes the core throw where it would hang. It changes nothing for a file that the core can read.
 * @param {import('./core.js').Core} core
 */
export function refuseBoneCycles(core) {
  const { sortBones } = core.ArmatureData.prototype;
  core.ArmatureData.prototype.sortBones = function () {
    const stuck = stuckBones(this);
    if (stuck.length > 0) throw cycleError(this, 'parents or IK targets', stuck);
    if (core.TransformConstraintData) watchForStall(this, () => sortBones.call(this));
    else sortBones.call(this);
  };
}
