// What the core leaves to a renderer: corners, mesh vertices and texture coordinates. The inputs are the
// core's own matrices, pivots, deform offsets and packed arrays.
import { asDoubles, doubles } from '../../../run/node/numbers.js';

/**
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {{a: number, b: number, c: number, d: number, tx: number, ty: number}} Matrix
 */

// Headers in the core's `intArray`.
const GEOMETRY = { vertexCount: 0, triangleCount: 1, floats: 2, indices: 4 };
const WEIGHTS = { floats: 1, bones: 2 };

export const IMAGE_LAYOUT = {
  uvs: asDoubles([0, 0, 1, 0, 1, 1, 0, 1]),
  indices: asDoubles([0, 1, 2, 0, 2, 3]),
};

/** Offsets are stored as int16, and those past 32767 come back negative. */
const unsigned = (/** @type {number} */ offset) => offset & 0xffff;

/**
 * A count that has wrapped round to a negative one draws nothing.
 * @param {Int16Array} intArray
 * @param {number} offset
 */
function coordinateCount(intArray, offset) {
  const count = intArray[offset + GEOMETRY.vertexCount];
  return count > 0 ? 2 * count : 0;
}

/** @param {CoreObject} bone */
export const isSurface = (bone) => bone.boneData.type !== 0;

/**
 * Moves x, y pairs in place.
 * @param {number[]} points
 * @param {Matrix} matrix
 */
export function transform(points, { a, b, c, d, tx, ty }) {
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i];
    const y = points[i + 1];
    points[i] = a * x + c * y + tx;
    points[i + 1] = b * x + d * y + ty;
  }
  return points;
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
export function corners(left, top, width, height) {
  return [left, top, left + width, top, left + width, top + height, left, top + height];
}

/**
 * The core keeps a slot's matrix up to date only while it draws something, and asking for that would change
 * what later hit tests find. So it is put together here from the same two factors.
 * @param {CoreObject} slot
 * @returns {Matrix}
 */
export function slotMatrix({ parent, _localMatrix: local }) {
  const outer = isSurface(parent)
    ? parent._getGlobalTransformMatrix(local.tx, local.ty)
    : parent.globalTransformMatrix;
  return new local.constructor().copyFrom(local).concat(outer);
}

/**
 * In the space of the slot's armature.
 * @param {CoreObject} slot
 */
export function imageVertices(slot) {
  const { region, rotated, parent: atlas } = slot._textureData;
  const scale = atlas.scale * slot.armature.armatureData.scale;
  const width = (rotated ? region.height : region.width) * scale;
  const height = (rotated ? region.width : region.height) * scale;
  // It is `transform(corners(...))` written out, since most slots are images.
  const left = -slot._pivotX;
  const top = -slot._pivotY;
  const right = left + width;
  const bottom = top + height;
  const { a, b, c, d, tx, ty } = slot.globalTransformMatrix;
  return [
    a * left + c * top + tx,
    b * left + d * top + ty,
    a * right + c * top + tx,
    b * right + d * top + ty,
    a * right + c * bottom + tx,
    b * right + d * bottom + ty,
    a * left + c * bottom + tx,
    b * left + d * bottom + ty,
  ];
}

/**
 * @param {CoreObject} geometry
 * @param {CoreObject[]} bones
 * @param {number[] | undefined} deform An offset for each bone of each vertex.
 * @param {number} scale
 */
function skinnedVertices({ data: { intArray, floatArray }, offset, weight }, bones, deform, scale) {
  const vertices = doubles(coordinateCount(intArray, offset));
  let nextInt = weight.offset + WEIGHTS.bones + bones.length;
  let nextFloat = unsigned(intArray[weight.offset + WEIGHTS.floats]);
  let nextDeform = 0;
  for (let i = 0; i < vertices.length; i += 2) {
    let sumX = 0;
    let sumY = 0;
    for (let influences = intArray[nextInt++]; influences > 0; influences--) {
      const { a, b, c, d, tx, ty } = bones[intArray[nextInt++]].globalTransformMatrix;
      const share = floatArray[nextFloat++];
      const x = floatArray[nextFloat++] * scale + (deform ? deform[nextDeform++] : 0);
      const y = floatArray[nextFloat++] * scale + (deform ? deform[nextDeform++] : 0);
      sumX += (a * x + c * y + tx) * share;
      sumY += (b * x + d * y + ty) * share;
    }
    vertices[i] = sumX;
    vertices[i + 1] = sumY;
  }
  return vertices;
}

/**
 * In the space of the slot's armature.
 * @param {CoreObject} slot
 */
export function meshVertices(slot) {
  const geometry = slot._geometryData;
  const offsets = slot._displayFrame.deformVertices;
  const deform = offsets.length > 0 && geometry.inheritDeform ? offsets : undefined;
  const { scale } = slot.armature.armatureData;
  if (geometry.weight !== null) return skinnedVertices(geometry, slot._geometryBones, deform, scale);

  const { intArray, floatArray } = geometry.data;
  const first = unsigned(intArray[geometry.offset + GEOMETRY.floats]);
  const count = coordinateCount(intArray, geometry.offset);
  const vertices = doubles(count);
  for (let i = 0; i < count; i++) vertices[i] = floatArray[first + i] * scale + (deform ? deform[i] : 0);
  if (!isSurface(slot.parent)) return transform(vertices, slot.globalTransformMatrix);

  for (let i = 0; i < count; i += 2) {
    const x = vertices[i];
    const y = vertices[i + 1];
    const { a, b, c, d, tx, ty } = slot.parent._getGlobalTransformMatrix(x, y);
    vertices[i] = a * x + c * y + tx;
    vertices[i + 1] = b * x + d * y + ty;
  }
  return vertices;
}

/**
 * A shape of 6.0, in the space of the slot's armature: each point of its outlines between its two handles.
 * @param {CoreObject} slot
 */
export function shapeVertices(slot) {
  const geometry = slot._geometryData;
  const offsets = slot._displayFrame.deformVertices;
  const deform = offsets.length > 0 ? offsets : undefined;
  if (geometry?.weight) return skinnedVertices(geometry, slot._geometryBones, deform, 1);
  /** @type {number[]} */
  const points = slot._shapeData.vertices;
  return transform(
    points.map((value, i) => value + (deform ? deform[i] : 0)),
    slot.globalTransformMatrix,
  );
}

/** @param {CoreObject} geometry */
function meshLayout({ data: { intArray, floatArray }, offset }) {
  const count = 2 * intArray[offset + GEOMETRY.vertexCount];
  const firstUv = unsigned(intArray[offset + GEOMETRY.floats]) + count;
  const firstIndex = offset + GEOMETRY.indices;
  const indexCount = 3 * intArray[offset + GEOMETRY.triangleCount];
  return {
    uvs: floatArray.subarray(firstUv, firstUv + count),
    indices: asDoubles(new Uint16Array(intArray.subarray(firstIndex, firstIndex + indexCount))),
  };
}

/**
 * Texture coordinates across the whole atlas, and triangles.
 * @param {CoreObject} texture
 * @param {CoreObject | null} geometry Null for an image.
 */
export function layout({ region, rotated, parent: atlas }, geometry) {
  const own = geometry ? meshLayout(geometry) : IMAGE_LAYOUT;
  const uvs = doubles(own.uvs.length);
  for (let i = 0; i < own.uvs.length; i += 2) {
    const u = rotated ? 1 - own.uvs[i + 1] : own.uvs[i];
    const v = rotated ? own.uvs[i] : own.uvs[i + 1];
    uvs[i] = (region.x + u * region.width) / (atlas.width > 0 ? atlas.width : 1);
    uvs[i + 1] = (region.y + v * region.height) / (atlas.height > 0 ? atlas.height : 1);
  }
  return { uvs, indices: own.indices };
}
