// Reads what an armature shows, without changing anything in it.
import { differWithin, doubles } from '../../../run/node/numbers.js';
import { BoneGatherer } from './bone-gatherer.js';
import {
  corners,
  IMAGE_LAYOUT,
  imageVertices,
  isSurface,
  layout,
  meshVertices,
  shapeVertices,
  slotMatrix,
  transform,
} from './geometry.js';

/**
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {import('./geometry.js').Matrix} Matrix
 * @typedef {import('../../../run/node/bone-list.js').BoneList} BoneList
 * @typedef {{slots: import('../../../run/node/trace-writer.js').Slot[], boxes: object[]}} Shown
 * @typedef {Shown & {bones: BoneList, nested_bones: BoneList}} Pose
 * @typedef {{prefix: string, toRoot: Matrix | null, alpha: number, visible: boolean}} Nesting What a rig gets from its hosts.
 */

// In the order of the core's numbers.
const BOX_SHAPES = ['rectangle', 'ellipse', 'polygon'];
const BLEND_MODES = [
  ...['normal', 'add', 'alpha', 'darken', 'difference', 'erase', 'hard_light', 'invert', 'layer', 'lighten'],
  ...['multiply', 'overlay', 'screen', 'subtract'],
];

const NO_COLOR = doubles(4);
/** Where each colour is worked out. */
const mixed = doubles(4);

/**
 * The colour in `mixed`: `before` if it is the same, and otherwise a copy.
 * @param {number[]} before
 */
const keptOrCopied = (before) => (differWithin(before, mixed, 0, 4) ? mixed.slice() : before);

/** What seldom changes of a slot. Giving out the same strings and arrays spares their comparison. */
class SlotMemo {
  /** @type {CoreObject} */
  texture = null;
  /** @type {CoreObject} */
  geometry = null;
  /** @type {ReturnType<typeof layout> | undefined} */
  layout;
  color = NO_COLOR;
  colorOffset = NO_COLOR;

  /**
   * @param {CoreObject} slot
   * @param {string} prefix
   */
  constructor(slot, prefix) {
    this.slot = slot;
    this.prefix = prefix;
    this.name = prefix + slot.name;
    /** The prefix for a rig that it hosts. */
    this.path = `${this.name}/`;
  }
}

export class PoseReader {
  #core;
  #bones = new BoneGatherer();
  #nestedBones = new BoneGatherer();
  /**
   * In the order in which the last frame needed them, which seldom changes.
   * @type {SlotMemo[]}
   */
  #memos = [];
  #memosUsed = 0;
  /** @type {Map<CoreObject, SlotMemo>} */
  #memosBySlot = new Map();

  /** @param {import('./core.js').Core} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * @param {CoreObject} armature
   * @returns {Pose}
   */
  read(armature) {
    /** @type {Shown} */
    const shown = { slots: [], boxes: [] };
    this.#memosUsed = 0;
    this.#addRig(shown, armature, { prefix: '', toRoot: null, alpha: 1, visible: true });
    return {
      bones: this.#bones.take(),
      nested_bones: this.#nestedBones.take(),
      slots: shown.slots,
      boxes: shown.boxes,
    };
  }

  /**
   * @param {CoreObject} slot
   * @param {string} prefix
   */
  #memoOf(slot, prefix) {
    const i = this.#memosUsed++;
    let memo = i < this.#memos.length ? this.#memos[i] : undefined;
    if (memo?.slot !== slot) memo = this.#memosBySlot.get(slot);
    if (memo?.prefix !== prefix) this.#memosBySlot.set(slot, (memo = new SlotMemo(slot, prefix)));
    return (this.#memos[i] = memo);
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
   * @param {Shown} shown
   * @param {CoreObject} armature
   * @param {Nesting} nesting
   */
  #addRig(shown, armature, nesting) {
    const { prefix, toRoot, alpha } = nesting;
    const bones = toRoot ? this.#nestedBones : this.#bones;
    for (const bone of armature.getBones()) {
      if (!isSurface(bone)) bones.add(prefix, bone.name, this.#product(bone.globalTransformMatrix, toRoot));
    }
    for (const slot of armature.getSlots()) {
      if (slot.boundingBoxData) shown.boxes.push(this.#box(slot, nesting));
      const visible = nesting.visible && slot.visible && slot.parent.visible;
      if (slot.childArmature) {
        this.#addRig(shown, slot.childArmature, {
          prefix: this.#memoOf(slot, prefix).path,
          toRoot: this.#product(slot.globalTransformMatrix, toRoot),
          alpha: alpha * slot._colorTransform.alphaMultiplier,
          visible,
        });
      } else if (visible && slot.display && (slot._textureData || slot._shapeData || slot.display.own)) {
        shown.slots.push(this.#drawn(slot, nesting));
      }
    }
  }

  /**
   * @param {CoreObject} slot
   * @param {Nesting} nesting
   */
  #drawn(slot, { prefix, toRoot, alpha }) {
    /** @type {{texture: string, area: [number, number, number, number]} | undefined} */
    const own = slot.display.own;
    const texture = slot._textureData;
    const geometry = slot._geometryData;
    const verticesOf = !texture ? shapeVertices : geometry ? meshVertices : imageVertices;
    const vertices = own ? transform(corners(...own.area), slot.globalTransformMatrix) : verticesOf(slot);
    const memo = this.#memoOf(slot, prefix);
    if (!memo.layout || memo.texture !== texture || memo.geometry !== geometry) {
      memo.texture = texture;
      memo.geometry = geometry;
      memo.layout = texture ? layout(texture, geometry) : { uvs: [], indices: [] };
    }
    const { uvs, indices } = own ? IMAGE_LAYOUT : memo.layout;
    const tint = slot._colorTransform;
    mixed[0] = tint.redMultiplier;
    mixed[1] = tint.greenMultiplier;
    mixed[2] = tint.blueMultiplier;
    mixed[3] = tint.alphaMultiplier * slot._globalAlpha * alpha;
    memo.color = keptOrCopied(memo.color);
    mixed[0] = tint.redOffset / 255;
    mixed[1] = tint.greenOffset / 255;
    mixed[2] = tint.blueOffset / 255;
    mixed[3] = tint.alphaOffset / 255;
    memo.colorOffset = keptOrCopied(memo.colorOffset);
    return {
      name: memo.name,
      color: memo.color,
      vertices: toRoot ? transform(vertices, toRoot) : vertices,
      texture: own ? own.texture : texture ? texture.parent.imagePath : '',
      uvs,
      indices,
      blend: BLEND_MODES[slot._blendMode] ?? 'normal',
      color_offset: memo.colorOffset,
    };
  }

  /**
   * @param {CoreObject} slot
   * @param {Nesting} nesting
   */
  #box(slot, { prefix, toRoot }) {
    const { type, width, height, vertices: outline } = slot.boundingBoxData;
    const shape = BOX_SHAPES[type];
    const points = shape === 'polygon' ? [...outline] : corners(-width / 2, -height / 2, width, height);
    const vertices = transform(points, slotMatrix(slot));
    return { name: prefix + slot.name, shape, vertices: toRoot ? transform(vertices, toRoot) : vertices };
  }
}
