// The `offset` step. The player has no such call, so this changes a bone between its tween and its parent.

/**
 * @typedef {{x: number, y: number, angle: number, scale: number[], mode: string}} Offset
 */

/**
 * The names of an entity's bones, in any of its animations.
 * @param {import('./project.js').Entity} entity
 * @returns {Map<string, string>}
 */
export function bonesOf({ animations }) {
  const names = [...animations.values()].flatMap(({ data }) =>
    (data.mainline.keys ?? [])
      .flatMap((/** @type {any} */ key) => key.boneRefs)
      .map((/** @type {any} */ ref) => String(data.getTimelineById(ref.timeline)?.name ?? '')),
  );
  return new Map(names.map((name) => [name, name]));
}

/**
 * @param {any} bone The player's, with its local pose in `transformed`.
 * @param {Offset} offset
 * @param {any} parent
 */
function updateWith(bone, { x, y, angle, scale: [scaleX, scaleY], mode }, parent) {
  const pose = bone.transformed;
  if (mode === 'additive') {
    pose.x += x;
    pose.y += y;
    pose.angle += angle;
    pose.scaleX *= scaleX;
    pose.scaleY *= scaleY;
  }
  Object.getPrototypeOf(bone).update.call(bone, parent);
  if (mode === 'override') Object.assign(pose, { x, y, angle, scaleX, scaleY });
}

/**
 * Makes the group pose its bones with whatever `offsets` then holds.
 * @param {any} group
 * @param {Map<string, Offset>} offsets
 */
export function followOffsets(group, offsets) {
  const { updateCharacter } = Object.getPrototypeOf(group);
  group.updateCharacter = () => {
    for (const bone of group._bones) {
      const offset = offsets.get(String(bone.name ?? ''));
      if (offset) bone.update = (/** @type {any} */ parent) => updateWith(bone, offset, parent);
      else delete bone.update;
    }
    updateCharacter.call(group);
  };
}
