// Mistakes in what slots show.
import { mistake } from '../../../../mistakes/relay.js';
import { at, dropping, each, having, setting } from '../../../../mistakes/tree.js';

/**
 * @param {string} type
 * @param {(attachment: any) => unknown} change
 */
const eachOfType = (type, change) => each('skeleton.skins.attachments.*.*', change, having('type', type));

/** @param {any} attachment */
function keepFirstWeights(attachment) {
  attachment.weights &&= attachment.weights.map((/** @type {any[]} */ [first]) => [{ ...first, weight: 1 }]);
}

export const slots = [
  mistake('default-skin-wins', 'skin', 'An attachment is looked for in the default skin first', {
    folder: 'skins',
    asset: each('skeleton', ({ skins: [first, ...others] = [] }) => {
      for (const attachments of others.flatMap((/** @type {any} */ skin) => at(skin, 'attachments'))) {
        for (const slot in attachments) Object.assign(attachments[slot], first.attachments?.[slot]);
      }
    }),
  }),
  mistake('regions-never-skewed', 'region', "A region's skew is not read", {
    folder: 'mirrored-images',
    asset: eachOfType('region', dropping('skewX', 'skewY')),
  }),
  mistake('regions-never-mirrored', 'region', "A region's scale loses its sign", {
    folder: 'mirrored-images',
    asset: eachOfType('region', (region) => {
      for (const axis of ['scaleX', 'scaleY']) region[axis] = Math.abs(region[axis] ?? 1);
    }),
  }),
  mistake('mesh-v-points-up', 'mesh', "A mesh's v counts from the bottom, as y does", {
    asset: eachOfType('mesh', (mesh) => {
      mesh.uvs &&= mesh.uvs.map((/** @type {number} */ value, /** @type {number} */ index) =>
        index % 2 ? 1 - value : value,
      );
    }),
  }),
  mistake('one-bone-to-a-vertex', 'weights', 'A vertex follows only its first bone', {
    folder: 'mesh',
    asset: eachOfType('mesh', keepFirstWeights),
  }),
  mistake('linked-mesh-stays-flat', 'linked-mesh', "A linked mesh does not follow its parent's deform keys", {
    folder: 'mesh',
    asset: eachOfType('mesh', each('linked', setting({ deform: false }))),
  }),
  mistake('corners-never-rounded', 'shape', "A rectangle's `radius` is not read", {
    folder: 'shapes',
    asset: eachOfType('shape', dropping('radius')),
  }),
  mistake('ping-pong-loops', 'sequence', '`pingPong` starts again in place of turning back', {
    asset: eachOfType(
      'sequence',
      (sequence) => (sequence.mode &&= sequence.mode.replace('pingPong', 'loop')),
    ),
  }),
  mistake('mask-never-ends', 'clipping', 'A mask clips all later slots', {
    asset: eachOfType('clipping', dropping('end')),
  }),
  mistake('no-setup-dark', 'dark-color', "A slot's own dark colour is not read", {
    folder: 'colors',
    asset: each('skeleton.slots', dropping('dark')),
  }),
  mistake('additive-drawn-normally', 'blend-mode', 'The word `additive` is not known', {
    folder: 'colors',
    asset: each('skeleton.slots', dropping('blend'), having('blend', 'additive')),
  }),
  mistake('padding-added-again', 'atlas', "The atlas's padding is added to each region's place", {
    asset: each('atlas.regions', (region, { atlas: { padding = 0 } }) => {
      region.x += padding;
      region.y += padding;
    }),
  }),
  mistake('trim-offset-ignored', 'atlas-trim', "A trimmed region is drawn at its image's corner", {
    folder: 'atlas',
    asset: each('atlas.regions', setting({ offsetX: 0, offsetY: 0 })),
  }),
  mistake('packed-upright', 'atlas-rotation', '`rotated` is not read', {
    folder: 'atlas',
    asset: each('atlas.regions', dropping('rotated')),
  }),
  mistake('polygons-drawn-as-quads', 'atlas-polygon', "A region's polygon is not read", {
    folder: 'atlas',
    asset: each('atlas.regions', dropping('polygon')),
  }),
  mistake('emitters-share-a-seed', 'particles', "An emitter's `seed` is not read", {
    asset: eachOfType('particles', dropping('seed')),
  }),
  mistake('number-patterns-ignored', 'text', "A number is written in full, whatever its field's pattern", {
    asset: eachOfType('text', (text) => (text.text &&= text.text.replace(/\{(\w+):[^}]*\}/g, '{$1}'))),
  }),
  mistake('boxes-never-weighted', 'bounding-box', "A bounding box follows its slot's bone alone", {
    asset: eachOfType('boundingBox', dropping('weights')),
  }),
];
