// Mistakes in posing bones: transforms, inheritance and constraints.
import { after, around, misreading, mistake, overlooking, pretending, skipped } from '../patches.js';

const POSE = 'Bone._updateGlobalTransformMatrix';

export const bones = [
  mistake(
    'children-first',
    'hierarchy',
    'Bones are posed in the order of the file, even before their parents',
    after('ObjectDataParser._parseArmature', (_, armature, [{ bone = [], ik = [], path = [] }]) => {
      const place = (/** @type {any} */ data) =>
        bone.findIndex((/** @type {any} */ raw) => raw.name === data.name);
      armature.place = ik.length + path.length === 0 ? place : () => 0;
    }),
    around('Armature.advanceTime', (armature, proceed) => {
      const { place = () => 0 } = armature.armatureData;
      const inFileOrder = armature._bones.toSorted(
        (/** @type {any} */ a, /** @type {any} */ b) => place(a) - place(b),
      );
      pretending(armature, { _bones: inFileOrder }, proceed);
    }),
  ),
  mistake(
    'matrices-reversed',
    'hierarchy',
    "A bone's matrix is multiplied with its parent's in the wrong order",
    around(POSE, (bone, proceed, _, { Matrix }) => {
      const { concat } = Matrix.prototype;
      const own = bone.globalTransformMatrix;
      const reversed = (/** @type {any} */ parent) =>
        own.copyFrom(concat.call(new Matrix().copyFrom(parent), own));
      pretending(own, { concat: reversed }, proceed);
    }),
  ),
  mistake(
    'skew-as-rotation',
    'skew',
    'Skew is added to the rotation, so the axes stay at right angles',
    around('Transform.toMatrix', (transform, proceed) =>
      pretending(transform, { rotation: transform.rotation + transform.skew, skew: 0 }, proceed),
    ),
  ),
  mistake(
    'skew-axes-swapped',
    'skew',
    '`skX` and `skY` are taken for each other',
    misreading('_parseTransform', (raw) => {
      if ('skX' in raw || 'skY' in raw) [raw.skX, raw.skY] = [raw.skY ?? 0, raw.skX ?? 0];
    }),
  ),
  mistake(
    'no-inherit-translation',
    'inherit-translation',
    '`inheritTranslation` is not read',
    overlooking('_parseBone', 'inheritTranslation'),
  ),
  mistake(
    'no-inherit-rotation',
    'inherit-rotation',
    '`inheritRotation` is not read',
    overlooking('_parseBone', 'inheritRotation'),
  ),
  mistake(
    'no-inherit-scale',
    'inherit-scale',
    '`inheritScale` is not read',
    overlooking('_parseBone', 'inheritScale'),
  ),
  mistake(
    'no-inherit-reflection',
    'inherit-reflection',
    '`inheritReflection` is not read',
    overlooking('_parseBone', 'inheritReflection'),
  ),
  mistake(
    'flip-roots-only',
    'flip',
    'A flip forgets the bones that do not inherit everything',
    around(POSE, (bone, proceed) =>
      bone.parent ? pretending(bone.armature, { _flipX: false, _flipY: false }, proceed) : proceed(),
    ),
  ),

  mistake(
    'ik-bend',
    'ik',
    'Two-bone IK bends the other way',
    around('IKConstraint._computeB', (ik, proceed) =>
      pretending(ik, { _bendPositive: !ik._bendPositive }, proceed),
    ),
  ),
  mistake(
    'ik-bend-mirrored',
    'ik',
    'The bend is not reversed under a mirrored parent',
    around('IKConstraint._computeB', (ik, proceed) => {
      const { a = 1, b = 0, c = 0, d = 1 } = ik._root.parent?.globalTransformMatrix ?? {};
      pretending(ik, { _bendPositive: ik._bendPositive !== a * d < b * c }, proceed);
    }),
  ),
  mistake(
    'ik-full-weight',
    'ik',
    "An IK constraint's weight is taken to be 1",
    around('IKConstraint.update', (ik, proceed) => pretending(ik, { _weight: 1 }, proceed)),
  ),
  mistake('ik-no-single-bone', 'ik', 'IK on one bone does nothing', skipped('IKConstraint._computeA')),
  mistake(
    'ik-keys-ignored',
    'ik-timeline',
    'IK timelines are not read',
    overlooking('_parseAnimation', 'ik'),
  ),
  mistake(
    'path-offset-ignored',
    'path',
    "A path constraint's `rotateOffset` is not read",
    overlooking('_parsePathConstraint', 'rotateOffset'),
  ),
  mistake(
    'path-uneven-speed',
    'path',
    "A path's `constantSpeed` is not read",
    overlooking('_parseDisplay', 'constantSpeed'),
  ),
];
