// Mistakes in what is drawn: displays, colours, order, images, meshes and boxes.
import { after, around, misreading, mistake, overlooking, pretending, truncating } from '../patches.js';

/** @param {(region: any) => unknown} change */
const misreadingRegions = (change) =>
  misreading('parseTextureAtlasData', (atlas) => atlas.SubTexture?.forEach(change));

export const slots = [
  mistake(
    'hidden-shows-first',
    'display',
    'A display key of -1 shows the first display',
    around('Slot._setDisplayIndex', (_, proceed, [index, byKey]) =>
      proceed(byKey ? Math.max(index, 0) : index, byKey),
    ),
  ),
  mistake(
    'no-setup-display',
    'display',
    "A slot's `displayIndex` is not read",
    overlooking('_parseSlot', 'displayIndex'),
  ),
  mistake(
    'color-truncated',
    'color',
    'Colour keys are truncated, not rounded',
    truncating('_parseSlotColorFrame', () => true),
  ),
  mistake(
    'color-truncated-float32',
    'color',
    'Colour keys are truncated after a product in float32',
    misreading('_parseSlotColorFrame', (key) => {
      const color = key.value ?? key.color ?? {};
      for (const part of ['aM', 'rM', 'gM', 'bM'].filter((name) => name in color)) {
        color[part] = Math.trunc(Math.fround(Math.fround(color[part] * Math.fround(0.01)) * 100));
      }
    }),
  ),
  mistake(
    'red-for-blue',
    'color',
    'The red and blue multipliers are swapped',
    misreading(
      '_parseColorTransform',
      (color) => ([color.rM, color.bM] = [color.bM ?? 100, color.rM ?? 100]),
    ),
  ),
  mistake(
    'offsets-unsigned',
    'color-offset',
    'Colour offsets are kept in unsigned bytes',
    misreading('_parseColorTransform', (color) =>
      ['aO', 'rO', 'gO', 'bO'].forEach((key) => color[key] < 0 && (color[key] += 256)),
    ),
  ),
  mistake(
    'few-blend-modes',
    'blend-mode',
    'Blend modes other than `add` are drawn as normal',
    misreading('_parseSlot', (slot) => slot.blendMode !== 'add' && delete slot.blendMode),
  ),
  mistake(
    'z-order-stays',
    'z-order',
    'The draw order is never put back to that of the setup pose',
    around('Armature._sortZOrder', (_, proceed, [order]) => order !== null && proceed()),
  ),
  mistake(
    'z-order-inverse',
    'z-order',
    "A key's list of slots by place is read as places by slot",
    around('Armature._sortZOrder', (armature, proceed, [order, start]) => {
      if (order === null) return proceed();
      const list = [...order.subarray(start, start + armature.getSlots().length)];
      return proceed(
        list.map((_, slot) => list.indexOf(slot)),
        0,
      );
    }),
  ),
  mistake(
    'unstable-z-sort',
    'z-index',
    'Where z-indices differ, slots with equal ones are sorted in any order',
    around('Armature._onSortSlots', (_, proceed, [one, other]) => {
      const sortsByIndex = one.armature.getSlots().some((/** @type {any} */ slot) => slot._zIndex !== 0);
      return sortsByIndex && one._zIndex === other._zIndex ? -proceed() : proceed();
    }),
  ),
  mistake(
    'alpha-not-inherited',
    'alpha',
    "A bone's alpha does not reach its child bones",
    around('Bone._updateAlpha', (bone, proceed) => pretending(bone, { _parent: null }, proceed)),
  ),
  mistake(
    'skin-without-fallback',
    'skin',
    "A slot that the new skin lacks keeps what it had, not the default skin's",
    around('BaseFactory.replaceSkin', (_, proceed, [armature, skin]) => {
      const names = armature.getSlots().map((/** @type {any} */ slot) => slot.name);
      return proceed(
        armature,
        skin,
        false,
        names.filter((/** @type {string} */ name) => !skin.getDisplays(name)),
      );
    }),
  ),

  mistake(
    'pivot-always-centre',
    'image',
    "An image's `pivot` is not read",
    overlooking('_parsePivot', 'pivot'),
  ),
  mistake(
    'no-trim',
    'trim',
    'Trimming is ignored',
    misreadingRegions((region) => delete region.frameWidth),
  ),
  mistake(
    'trim-sign',
    'trim',
    '`frameX` and `frameY` are applied with the wrong sign',
    misreadingRegions((region) =>
      Object.assign(region, { frameX: -(region.frameX ?? 0), frameY: -(region.frameY ?? 0) }),
    ),
  ),
  mistake(
    'no-rotated-region',
    'rotated-region',
    "A region's `rotated` is not read",
    misreadingRegions((region) => delete region.rotated),
  ),
  mistake(
    'atlas-scale-inverted',
    'atlas-scale',
    "An atlas's `scale` multiplies sizes",
    misreading('parseTextureAtlasData', (atlas) => (atlas.scale = 1 / (atlas.scale ?? 1))),
  ),

  mistake(
    'mesh-v-up',
    'mesh',
    "A mesh's v runs from the bottom",
    misreading('_parseGeometry', (mesh) => {
      for (let i = 1; i < (mesh.uvs?.length ?? 0); i += 2) mesh.uvs[i] = 1 - mesh.uvs[i];
    }),
  ),
  mistake(
    'no-slot-pose',
    'skinning',
    '`slotPose` is left out of the bind pose',
    misreading('_parseMesh', (mesh) => mesh.slotPose && (mesh.slotPose = [1, 0, 0, 1, 0, 0])),
  ),
  mistake(
    'two-weights',
    'skinning',
    'Only the first two bones of a vertex count',
    misreading('_parseMesh', ({ weights = [] }) => {
      for (let at = 0; at < weights.length; at += 1 + 2 * weights[at]) {
        for (let bone = 2; bone < weights[at]; bone++) weights[at + 2 + 2 * bone] = 0;
      }
    }),
  ),
  mistake(
    'linked-mesh-dropped',
    'linked-mesh',
    'A mesh that shares another is not drawn',
    misreading('_parseDisplay', (display) => display.share && (display.path = 'no such region')),
  ),
  mistake(
    'no-deform-offset',
    'deform',
    "A deform key's `offset` is not read",
    overlooking('_parseSlotDeformFrame', 'offset'),
  ),
  mistake(
    'deform-moved-by-pose',
    'deform',
    'The deform of a skinned mesh is transformed as a point, not a direction',
    around('ObjectDataParser._parseSlotDeformFrame', (_, proceed, __, { Matrix }) => {
      const { transformPoint } = Matrix.prototype;
      /** @this {any} @param {any[]} args */
      function asPoint(...args) {
        transformPoint.apply(this, args.slice(0, 3));
      }
      return pretending(Matrix.prototype, { transformPoint: asPoint }, proceed);
    }),
  ),
  mistake(
    'surfaces-ignored',
    'surface',
    'A surface passes on the matrix of the bone above it',
    around(
      'Surface._getGlobalTransformMatrix',
      (surface, _, __, { Matrix }) => surface._bone?.globalTransformMatrix ?? new Matrix(),
    ),
  ),

  mistake(
    'box-half-sizes',
    'bounding-box',
    "A box's width and height are taken for half sizes",
    after('ObjectDataParser._parseBoundingBox', (_, box) => {
      if (box && !box.vertices) Object.assign(box, { width: 2 * box.width, height: 2 * box.height });
    }),
  ),
  mistake(
    'ellipse-as-rectangle',
    'hit-test',
    "A point is tested against an ellipse's bounds",
    around(
      'EllipseBoundingBoxData.containsPoint',
      (box, _, [x, y]) => Math.abs(x) <= box.width / 2 && Math.abs(y) <= box.height / 2,
    ),
  ),
  mistake(
    'image-without-skew',
    'skew',
    'An image is placed by position, rotation and scale alone',
    around('Slot._updateGlobalTransformMatrix', (slot, proceed) => {
      proceed();
      if (slot._geometryData || !slot._textureData) return;
      const matrix = slot.globalTransformMatrix;
      const { a, b, c, d } = matrix;
      const stretch = (Math.sign(a * d - b * c) * Math.hypot(c, d)) / Math.hypot(a, b);
      if (stretch) Object.assign(matrix, { c: -b * stretch, d: a * stretch });
    }),
  ),
  mistake(
    'signed-mesh-offset',
    'mesh',
    "A mesh whose numbers start past 32,767 shows the file's first numbers",
    after('ObjectDataParser._parseGeometry', ({ _intArray: header }, _, [, { offset }]) => {
      if (header[offset + 2] >= 2 ** 15) header[offset + 2] = 0;
    }),
  ),
  mistake(
    'byte-indices',
    'mesh',
    "A triangle's corners are kept in bytes",
    misreading('_parseGeometry', (mesh) => {
      mesh.triangles &&= mesh.triangles.map((/** @type {number} */ corner) => corner & 0xff);
    }),
  ),
];
