// Reads what an armature shows, without changing anything in it.
import { corners, imageVertices, isSurface, layout, meshVertices, transform } from './geometry.js';

/**
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {import('./geometry.js').Matrix} Matrix
 * @typedef {{bones: Map<string, number[]>, nested_bones: Map<string, number[]>,
 *   slots: import('../../../run/node/trace-writer.js').Slot[], boxes: object[]}} Pose
 * @typedef {{prefix: string, toRoot: Matrix | null, alpha: number}} Nesting What a rig gets from its hosts.
 */

// In the order of the core's numbers.
const BOX_SHAPES = ['rectangle', 'ellipse', 'polygon'];
const BLEND_MODES = [
  ...['normal', 'add', 'alpha', 'darken', 'difference', 'erase', 'hard_light', 'invert', 'layer', 'lighten'],
  ...['multiply', 'overlay', 'screen', 'subtract'],
];

/**
 * @param {Map<string, number[]>} bones
 * @param {string} name
 * @param {Matrix} matrix
 */
function addBone(bones, name, { a, b, c, d, tx, ty }) {
  let unique = name;
  for (let count = 2; bones.has(unique); count++) unique = `${name}#${count}`;
  bones.set(unique, [a, b, c, d, tx, ty]);
}

export class PoseReader {
  #core;
  /** @type {Map<CoreObject, {texture: CoreObject, geometry: CoreObject} & ReturnType<typeof layout>>} */
  #layouts = new Map();

  /** @param {import('./core.js').Core} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * @param {CoreObject} armature
   * @returns {Pose}
   */
  read(armature) {
    /** @type {Pose} */
    const pose = { bones: new Map(), nested_bones: new Map(), slots: [], boxes: [] };
    this.#addRig(pose, armature, { prefix: '', toRoot: null, alpha: 1 });
    return pose;
  }

  /**
   * @param {Matrix} inner
   * @param {Matrix | null} outer
   * @returns {Matrix}
   */
  #product(inner, outer) {
    return outer ? new this.#core.Matrix().copyFrom(inner).concat(outer) : inner;
  }

  /**
   * @param {Pose} pose
   * @param {CoreObject} armature
   * @param {Nesting} nesting
   */
  #addRig(pose, armature, nesting) {
    const { prefix, toRoot, alpha } = nesting;
    const bones = toRoot ? pose.nested_bones : pose.bones;
    for (const bone of armature.getBones()) {
      if (!isSurface(bone))
        addBone(bones, prefix + bone.name, this.#product(bone.globalTransformMatrix, toRoot));
    }
    for (const slot of armature.getSlots()) {
      if (slot.boundingBoxData) pose.boxes.push(this.#box(slot, nesting));
      if (slot.childArmature) {
        this.#addRig(pose, slot.childArmature, {
          prefix: `${prefix}${slot.name}/`,
          toRoot: this.#product(slot.globalTransformMatrix, toRoot),
          alpha: alpha * slot._colorTransform.alphaMultiplier,
        });
      } else if (slot.display && slot._textureData) {
        pose.slots.push(this.#drawn(slot, nesting));
      }
    }
  }

  /**
   * @param {CoreObject} slot
   * @param {Nesting} nesting
   */
  #drawn(slot, { prefix, toRoot, alpha }) {
    const texture = slot._textureData;
    const geometry = slot._geometryData;
    const vertices = geometry ? meshVertices(slot) : imageVertices(slot);
    let known = this.#layouts.get(slot);
    if (!known || known.texture !== texture || known.geometry !== geometry) {
      this.#layouts.set(slot, (known = { texture, geometry, ...layout(texture, geometry) }));
    }
    const tint = slot._colorTransform;
    const opacity = tint.alphaMultiplier * slot._globalAlpha * alpha;
    return {
      name: prefix + slot.name,
      color: [tint.redMultiplier, tint.greenMultiplier, tint.blueMultiplier, opacity],
      vertices: toRoot ? transform(vertices, toRoot) : vertices,
      texture: texture.parent.imagePath,
      uvs: known.uvs,
      indices: known.indices,
      blend: BLEND_MODES[slot._blendMode] ?? 'normal',
      color_offset: [
        tint.redOffset / 255,
        tint.greenOffset / 255,
        tint.blueOffset / 255,
        tint.alphaOffset / 255,
      ],
    };
  }

  /**
   * The core brings a box's matrix up to date only within a query, and asking for that would change what
   * later queries find. So it is put together here from the same two factors.
   * @param {CoreObject} slot
   * @param {Nesting} nesting
   */
  #box(slot, { prefix, toRoot }) {
    const { type, width, height, vertices: outline } = slot.boundingBoxData;
    const { parent, _localMatrix: local } = slot;
    const outer = isSurface(parent)
      ? parent._getGlobalTransformMatrix(local.tx, local.ty)
      : parent.globalTransformMatrix;
    const shape = BOX_SHAPES[type];
    const points = shape === 'polygon' ? [...outline] : corners(-width / 2, -height / 2, width, height);
    const vertices = transform(points, this.#product(local, outer));
    return { name: prefix + slot.name, shape, vertices: toRoot ? transform(vertices, toRoot) : vertices };
  }
}
