// Reads a frame of the trace from the player's group of sprites.
import { CORNERS, mapPairs } from './atlas.js';
import { byUniqueName, children, toNumber } from './document.js';

export const FIELDS = [
  ...['bones', 'slots', 'events', 'time', 'points', 'boxes', 'variables', 'tags', 'sounds'],
  ...['texture', 'uvs', 'indices', 'slot_details', 'event_details'],
];

// The player's eObjectType.
const SPRITE = 0;
const BOX = 2;
const POINT = 3;
const QUAD = [0, 1, 2, 0, 2, 3];

/**
 * The player keeps no matrix for what it does not draw.
 * @param {any} part A bone, box or point.
 * @param {any} group
 */
function matrixOf({ transformed: { x, y, angle, scaleX, scaleY } }, { worldTransform: outer }) {
  const [sin, cos] = [Math.sin(angle * (Math.PI / 180)), Math.cos(angle * (Math.PI / 180))];
  /** @type {(u: number, v: number) => number[]} */
  const turned = (u, v) => [outer.a * u + outer.c * v, outer.b * u + outer.d * v];
  const [left, top] = turned(x, y);
  return [
    ...turned(cos * scaleX, sin * scaleX),
    ...turned(-sin * scaleY, cos * scaleY),
    left + outer.tx,
    top + outer.ty,
  ];
}

/**
 * @param {any} object
 * @param {import('./project.js').Project} project
 */
function slotOf({ name, sprite }, { images }) {
  const image = /** @type {import('./atlas.js').Image} */ (images.get(sprite.frameName));
  sprite.displayObjectUpdateTransform();
  const { a, b, c, d, tx, ty } = sprite.worldTransform;
  /** @param {number[]} corners */
  const place = (corners) =>
    mapPairs(corners, (across, down) => {
      const [u, v] = [(across - sprite.anchor.x) * image.width, (down - sprite.anchor.y) * image.height];
      return [a * u + c * v + tx, b * u + d * v + ty];
    });
  return {
    name: String(name),
    image: image.name,
    vertices: place(CORNERS),
    color: [1, 1, 1, sprite.worldAlpha],
    texture: image.texture,
    uvs: image.uvs,
    indices: QUAD,
    trimmed: image.kept && { vertices: place(image.kept) },
  };
}

/**
 * @param {any[]} items
 * @param {(item: any) => unknown} convert
 */
const byName = (items, convert) =>
  new Map([...byUniqueName(items, (item) => item.name)].map(([name, item]) => [name, convert(item)]));

/** @param {any} variable The player's. */
export const valueOf = ({ type, value }) => (type === 2 ? String(value) : value);

/**
 * @param {import('./document.js').Node | undefined} line
 * @param {number} keyIndex
 * @param {import('./project.js').Project} project
 */
export function soundOf(line, keyIndex, { images }) {
  const [{ folder, file, volume, panning } = {}] = children(children(line, 'key')[keyIndex], 'object');
  return {
    name: String(line?.name ?? ''),
    file: images.get(`${toNumber(folder)}/${toNumber(file, -1)}`)?.name ?? '',
    volume: toNumber(volume, 1),
    panning: toNumber(panning),
  };
}

/**
 * @param {any} group
 * @param {import('./project.js').Project} project
 */
export function readFrame(group, project) {
  /** @type {any[]} */
  const objects = group._objects.filter((/** @type {any} */ object) => object.on);
  // Not `sprite.visible`, which stays false for one more key after a character map has hidden another image.
  const shown = new Map(objects.filter((o) => o.type === SPRITE && !o._hide).map((o) => [o.sprite, o]));
  const refs = objects.length
    ? (group._mainlineStepper.current ?? group._animation.mainline.at(0)).objectRefs
    : [];
  /** @param {any} object */
  const depthOf = (object) => refs[group._objects.indexOf(object)].z;
  /** @param {number} type */
  const ofType = (type) => objects.filter((o) => o.type === type).sort((a, b) => depthOf(a) - depthOf(b));
  /** @type {any[]} */
  const tags = project.data._tags._items;
  return {
    time: group._time ?? 0,
    bones: byName(
      group._bones.filter((/** @type {any} */ bone) => bone.on),
      (bone) => matrixOf(bone, group),
    ),
    slots: group.children.flatMap((/** @type {any} */ sprite) =>
      shown.has(sprite) ? slotOf(shown.get(sprite), project) : [],
    ),
    points: byName(ofType(POINT), (point) => matrixOf(point, group)),
    boxes: byName(ofType(BOX), (box) => ({
      matrix: matrixOf(box, group),
      pivot: [box.transformed.pivotX, box.transformed.pivotY],
    })),
    variables: byName(group._vars, valueOf),
    tags: tags.filter(({ id }) => id <= 30 && group.isTagOnById(id)).map(({ name }) => String(name)),
  };
}
