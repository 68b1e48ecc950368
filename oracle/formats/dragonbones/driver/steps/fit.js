// Whether a donor fits a rig. The core would go on until it fails, or change nothing without a word.

/** @typedef {import('../core.js').CoreObject} CoreObject */

/**
 * The bones that a mesh has weights for. It may list more.
 * @param {CoreObject} geometry
 * @returns {CoreObject[]}
 */
function pullingBones({ data: { intArray }, offset, weight }) {
  const bones = [];
  for (let vertex = 0, at = weight.offset + 2 + weight.bones.length; vertex < intArray[offset]; vertex++) {
    for (let left = intArray[at++]; left > 0; left--) bones.push(weight.bones[intArray[at++]]);
  }
  return bones;
}

/**
 * @param {CoreObject} armature
 * @param {CoreObject[]} displays
 */
export function requireBones(armature, displays) {
  for (const display of displays) {
    // Its name before 5.7.
    const geometry = display?.geometry ?? display?.vertices;
    const missing = geometry?.weight && pullingBones(geometry).find((bone) => !armature.getBone(bone.name));
    if (!missing) continue;
    throw new Error(
      `the mesh "${display.name}" is bound to the bone "${missing.name}", which the rig "${armature.name}" lacks`,
    );
  }
}

/**
 * @param {CoreObject} armature
 * @param {CoreObject} skin
 * @param {string[]} exclude
 */
export function requireFittingSkin(armature, skin, exclude) {
  const donor = skin.parent;
  let matches = donor === armature.armatureData;
  for (const { name } of armature.getSlots()) {
    const displays = skin.getDisplays(name) ?? donor.defaultSkin.getDisplays(name);
    matches ||= displays !== null;
    if (!exclude.includes(name)) requireBones(armature, displays ?? []);
  }
  if (matches) return;
  throw new Error(
    `the skin "${skin.name}" of the rig "${donor.name}" dresses no slot of the rig "${armature.name}"`,
  );
}

/**
 * @param {CoreObject} armature
 * @param {CoreObject} donor
 */
function requireSameSurfaces(armature, donor) {
  if (!donor.defaultSkin) return;
  for (const { name, type, segmentX, segmentY } of donor.sortedBones) {
    const own = armature.getBone(name)?.boneData;
    if (type === 0 || !own || (own.segmentX === segmentX && own.segmentY === segmentY)) continue;
    throw new Error(
      `the rig "${donor.name}" animates "${name}" as a surface of ${segmentX} by ${segmentY} cells, ` +
        `which it is not in the rig "${armature.name}"`,
    );
  }
  for (const slot of armature.getSlots()) {
    for (const [index, guest] of slot.displayList.entries()) {
      const theirs = donor.defaultSkin.getDisplays(slot.name)?.[index];
      const counterpart = guest?.getSlots && theirs?.actions && donor.parent.getArmature(theirs.path);
      if (counterpart) requireSameSurfaces(guest, counterpart);
    }
  }
}

/**
 * @param {CoreObject} armature
 * @param {CoreObject} donor
 */
export function requireFittingAnimations(armature, donor) {
  /** @type {CoreObject[]} */
  const bones = donor.sortedBones;
  if (bones.length > 0 && !bones.some(({ name }) => armature.getBone(name))) {
    throw new Error(`the rig "${donor.name}" has no bone in common with the rig "${armature.name}"`);
  }
  requireSameSurfaces(armature, donor);
}
