// Mistakes in posing bones: transforms, inheritance and constraints.
import { mistake, replacing } from '../../../../mistakes/relay.js';
import { dropping, each, having, setting } from '../../../../mistakes/tree.js';

const BONES = 'skeleton.bones';
const IK = 'skeleton.ik';
const TRANSFORMS = 'skeleton.transform';

/**
 * @param {string} mode
 * @param {string} instead
 */
const inheriting = (mode, instead) => ({
  folder: 'inherit',
  asset(/** @type {any} */ document) {
    each(BONES, setting({ inherit: instead }), having('inherit', mode))(document);
    each(
      'animations.timelines',
      each('keys', setting({ value: instead }), having('value', mode)),
      having('property', 'inherit'),
    )(document);
  },
});

export const bones = [
  mistake('matrices-by-rows', 'hierarchy', "A bone's matrix goes into the trace in OpenBone's own order", {
    folder: 'curves',
    frames(frames) {
      for (const matrix of frames.flatMap((frame) => Object.values(frame.bones)))
        [matrix[1], matrix[2]] = [matrix[2], matrix[1]];
    },
  }),
  mistake('shears-swapped', 'shear', 'shearX turns the y axis, and shearY the x axis', {
    asset: each(BONES, (bone) => ([bone.shearX, bone.shearY] = [bone.shearY, bone.shearX])),
  }),
  mistake(
    'translation-only-scaled',
    'inherit-only-translation',
    "`onlyTranslation` keeps the parent's scale",
    inheriting('onlyTranslation', 'noRotation'),
  ),
  mistake(
    'no-rotation-unscaled',
    'inherit-no-rotation',
    "`noRotation` drops the parent's scale too",
    inheriting('noRotation', 'onlyTranslation'),
  ),
  mistake(
    'no-scale-unknown',
    'inherit-no-scale',
    '`noScale` falls back to `normal`',
    inheriting('noScale', 'normal'),
  ),
  mistake('placement-only-moves', 'placement', "The rig's own scale is not applied", {
    folder: 'inherit',
    steps: replacing('place', ({ place: [x, y] }) => ({ place: [x, y, 1, 1] })),
  }),
  mistake('skin-bones-always-on', 'skin-bone', "A skin's bones and constraints act in every skin", {
    folder: 'skins',
    asset: each('skeleton.skins', dropping('bones', 'constraints')),
  }),
  mistake('slider-mix-ignored', 'slider', 'A slider that replaces the pose does so wholly', {
    folder: 'sliders',
    asset: each('skeleton.sliders', setting({ mix: 1 }), (slider) => !slider.additive),
  }),
  mistake('sliders-never-add', 'additive-slider', '`additive` is not read', {
    folder: 'sliders',
    asset: each('skeleton.sliders', dropping('additive')),
  }),
  mistake('aim-has-no-mix', 'ik-one-bone', 'One bone aims fully or not at all', {
    folder: 'ik',
    asset: each(
      IK,
      (ik) => (ik.mix = Math.ceil(ik.mix ?? 1)),
      (ik) => ik.bones.length === 1,
    ),
  }),
  mistake('bend-as-if-y-down', 'ik-two-bones', 'Two bones bend the other way', {
    folder: 'ik',
    asset: each(IK, (ik) => (ik.bendPositive = ik.bendPositive === false)),
  }),
  mistake('hard-ik', 'ik-softness', '`softness` is not read', {
    folder: 'ik-stretch',
    asset: each(IK, setting({ softness: 0 })),
  }),
  mistake('stretch-loses-volume', 'ik-stretch', 'A stretched bone keeps its width', {
    asset: each(IK, dropping('volume')),
  }),
  mistake('world-offsets-ignored', 'transform-world', "A world constraint's offsets are not added", {
    folder: 'transform',
    asset: each(
      TRANSFORMS,
      dropping('offsetRotation', 'offsetX', 'offsetY'),
      (constraint) => !constraint.local,
    ),
  }),
  mistake('local-solved-in-world', 'transform-local', '`local` is not read', {
    folder: 'transform',
    asset: each(TRANSFORMS, dropping('local'), (constraint) => !constraint.map),
  }),
  mistake('mappings-unclamped', 'transform-mapping', "A mapping's `min` and `max` are not read", {
    asset: each(`${TRANSFORMS}.map`, dropping('min', 'max')),
  }),
  mistake('always-constant-speed', 'path', 'Positions on a path are always by length', {
    asset: each('skeleton.path', setting({ constantSpeed: true })),
  }),
  mistake('physics-always-at-60', 'physics', 'Every spring takes 60 steps a second', {
    asset: each('skeleton.physics', setting({ fps: 60 })),
  }),
  mistake('constraints-by-kind', 'constraint-order', 'All IK is solved first, whatever `order` says', {
    asset: each('skeleton.*', dropping('order'), (item) => item?.order !== undefined),
  }),
];
