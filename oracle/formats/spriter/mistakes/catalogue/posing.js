// Mistakes in placing bones, sprites and other objects.
import { mistake, replacing } from '../../../../mistakes/relay.js';
import { at, dropping, each, having, keeping, setting } from '../../../../mistakes/tree.js';
import { toNumber } from '../../driver/document.js';
import { ANIMATIONS, FILES, KEYS, MAINLINE_KEYS, TIMELINES, poseOf, refsOf, withId } from './project.js';

/** @param {any} node */
function countPivotFromTop(node) {
  if (node.pivot_y !== undefined) node.pivot_y = 1 - toNumber(node.pivot_y);
}

/**
 * @param {string} attribute Of a ref.
 * @returns {(project: any) => void} Gives every ref the value of the first ref to its timeline.
 */
const readingOnce = (attribute) =>
  each(ANIMATIONS, (animation) => {
    const refs = at(animation, 'mainline.key').flatMap(refsOf);
    for (const ref of refs) ref[attribute] = refs.find(having('timeline', ref.timeline))[attribute];
  });

/**
 * Reverses the angles under a mirror, which our runtime then reverses back.
 * @param {any} animation
 */
function keepAnglesUnderMirrors(animation) {
  const mirrored = new Set();
  for (const moment of at(animation, 'mainline.key')) {
    /** @type {(ref: any) => boolean} */
    const isUnderMirror = (ref) => {
      const parent = withId(moment, 'bone_ref', ref.parent);
      if (!parent) return false;
      const pose = poseOf(withId(withId(animation, 'timeline', parent.timeline), 'key', parent.key));
      return toNumber(pose.scale_x, 1) * toNumber(pose.scale_y, 1) < 0 !== isUnderMirror(parent);
    };
    for (const ref of refsOf(moment).filter(isUnderMirror))
      mirrored.add(withId(animation, 'timeline', ref.timeline));
  }
  for (const key of [...mirrored].flatMap((timeline) => at(timeline, 'key'))) {
    key.spin = -toNumber(key.spin, 1);
    poseOf(key).angle = (360 - toNumber(poseOf(key).angle)) % 360;
  }
}

/** @param {...string} types */
const withoutParents = (...types) =>
  each(ANIMATIONS, (animation) => {
    const applies = (/** @type {any} */ ref) =>
      types.includes(withId(animation, 'timeline', ref.timeline)?.object_type ?? 'sprite');
    each('mainline.key.object_ref', dropping('parent'), applies)(animation);
  });

export const posing = [
  mistake('sprites-have-no-parents', 'parenting', "A sprite's key is taken for its pose in the rig", {
    asset: withoutParents('sprite'),
  }),
  mistake('parents-read-once', 'reparenting', 'The hierarchy is built from the first mainline key', {
    asset: each(ANIMATIONS, (animation) => {
      const [first, ...later] = at(animation, 'mainline.key');
      for (const moment of later) {
        for (const ref of at(moment, 'object_ref')) {
          const earlier = refsOf(first).find(having('timeline', ref.timeline));
          const { timeline } = withId(first, 'bone_ref', earlier?.parent) ?? {};
          if (earlier) ref.parent = at(moment, 'bone_ref').find(having('timeline', timeline))?.id;
        }
      }
    }),
  }),
  mistake(
    'bone-scale-is-length',
    'parent-scale',
    "A bone's scale is taken for its size in the editor, and only its sign is kept",
    {
      asset: each(`${KEYS}.bone`, (bone) => {
        for (const axis of ['scale_x', 'scale_y']) bone[axis] = Math.sign(toNumber(bone[axis], 1));
      }),
    },
  ),
  mistake('mirror-keeps-angles', 'negative-scale', 'A child turns the same way under a mirrored parent', {
    asset: each(ANIMATIONS, keepAnglesUnderMirrors),
  }),
  mistake('sprites-never-mirrored', 'negative-scale', "A sprite's own scale loses its sign", {
    folder: 'mirrored-parents',
    asset: each(`${KEYS}.object`, (object) => {
      for (const axis of ['scale_x', 'scale_y']) object[axis] = Math.abs(toNumber(object[axis], 1));
    }),
  }),
  mistake('bones-have-no-alpha', 'alpha', "A bone's alpha does not reach its sprites", {
    asset: each(`${KEYS}.bone`, dropping('a')),
  }),
  mistake('default-pivot-from-top', 'default-pivot', "A file's pivot_y counts from the top", {
    asset: each(FILES, countPivotFromTop),
  }),
  mistake('key-pivots-lost', 'key-pivot', "A sprite always has its file's pivot", {
    asset: each(`${KEYS}.object`, dropping('pivot_x', 'pivot_y'), (object) => 'file' in object),
  }),
  mistake('drawn-in-order-of-refs', 'z-index-order', 'z_index is not read', {
    folder: 'unsorted-z-index',
    asset: each(`${MAINLINE_KEYS}.object_ref`, dropping('z_index')),
  }),
  mistake('z-index-sorted-as-text', 'z-order', 'z_index is compared as text, so 10 comes before 2', {
    folder: 'unsorted-z-index',
    asset: each(MAINLINE_KEYS, (key) => {
      const refs = at(key, 'object_ref').filter((ref) => 'z_index' in ref);
      const sorted = refs.map((ref) => `${ref.z_index}`).sort();
      for (const ref of refs) ref.z_index = sorted.indexOf(`${ref.z_index}`);
    }),
  }),
  mistake('sorted-once', 'z-order', 'Sprites are sorted when they first show', {
    folder: 'unsorted-z-index',
    asset: readingOnce('z_index'),
  }),
  mistake('trim-ignored', 'atlas', "A trimmed region is drawn at its image's corner", {
    atlas: each('frames.*.spriteSourceSize', setting({ x: 0, y: 0 })),
  }),
  mistake('regions-never-rotated', 'atlas', '`rotated` is not read', {
    atlas: each('frames.*', dropping('rotated')),
  }),
  mistake('project-trim-ignored', 'project-region', '`axoff` and `ayoff` are not read', {
    asset: each(FILES, dropping('axoff', 'ayoff')),
  }),
  mistake(
    'project-size-as-packed',
    'project-region',
    'Under `arot`, `aw` and `ah` are taken for the size on the page',
    {
      asset: each(
        FILES,
        (file) => ([file.aw, file.ah] = [file.ah, file.aw]),
        ({ arot }) => `${arot}` === 'true',
      ),
    },
  ),
  mistake('page-size-assumed', 'unsized-atlas', 'An atlas that states no size is 256 by 256', {
    atlas: each('meta', (meta) => (meta.size ??= { w: 256, h: 256 })),
  }),
  mistake('offset-turns-anticlockwise', 'bone-offset', "An offset turns as the file's angles do", {
    steps: replacing('offset', (step) => ({ ...step, rotation: -(step.rotation ?? 0) })),
  }),
  mistake('offsets-always-add', 'bone-offset', "An offset's mode is not read", {
    steps: replacing('offset', (step) => ({ ...step, mode: 'additive' })),
  }),
  mistake('maps-never-hide', 'character-map', "A map's entry without a target is skipped", {
    asset: each(
      'entity.character_map',
      keeping('map', (map) => toNumber(map.target_file, -1) >= 0),
    ),
  }),
  mistake('one-map-at-a-time', 'character-map', 'A character map takes the others off', {
    steps: replacing('character_map', (step) => (step.on === false ? step : [{ character_map: null }, step])),
  }),
  mistake('sub-entity-stands-still', 'sub-entity', 'A sub-entity always shows the start of its animation', {
    asset: each(`${KEYS}.object`, dropping('t')),
  }),
  mistake('box-pivot-from-top', 'box', "A box's pivot_y counts from the top", {
    folder: 'box-pivot',
    asset: each(
      TIMELINES,
      each('key.object', (box) => (box.pivot_y = 1 - toNumber(box.pivot_y, 1))),
      having('object_type', 'box'),
    ),
  }),
  mistake('points-have-no-parents', 'point', "A point's key is taken for its place in the rig", {
    folder: 'points',
    asset: withoutParents('point'),
  }),
  mistake('placed-anticlockwise', 'placement', "The rig's angle turns as the file's angles do", {
    steps: replacing('place', (step) => ({ ...step, angle: -(step.angle ?? 0) })),
  }),
];
