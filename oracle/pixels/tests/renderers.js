// Ways to draw, as changes to the painter's stages, to each `item`, to the list of `items`, or to the `picture`.

const grid = (n) =>
  Array.from({ length: n * n }, (_, i) => [((i % n) + 0.5) / n, (Math.floor(i / n) + 0.5) / n]);
const pairs = (numbers, change) => numbers.flatMap((x, i) => (i % 2 ? [] : change(x, numbers[i + 1], i / 2)));
const turned = (uvs, quarters) => [...uvs.slice(2 * quarters), ...uvs.slice(0, 2 * quarters)];
const isImage = (item) => item.vertices.length === 8;
const isRotated = (item) => isImage(item) && item.uvs[0] === item.uvs[2];
const toLinear = (level) => level ** 2.2;

/** An image's quad from `left` to `right` and from `top` to `bottom`, where it now runs from 0 to 1. */
function part({ vertices: v }, left, top, right, bottom) {
  return pairs([left, top, right, top, right, bottom, left, bottom], (s, t) =>
    [0, 1].map((n) => v[n] + s * (v[2 + n] - v[n]) + t * (v[6 + n] - v[n])),
  );
}

/** `place` gets a trimmed DragonBones image's offset and whole size, as shares of its trimmed size. */
const retrimmed = (place) => (item) => {
  const { width, height, rotated, frameX, frameY, frameWidth, frameHeight } = item.region ?? {};
  if (!frameWidth) return {};
  const [w, h] = rotated ? [height, width] : [width, height];
  return { vertices: part(item, ...place(frameX / w, frameY / h, frameWidth / w, frameHeight / h)) };
};

/** Each must pass. */
export const RIGHT = {
  plain: {},
  multisampled: {
    samples: [
      [0.375, 0.125],
      [0.875, 0.375],
      [0.125, 0.625],
      [0.625, 0.875],
    ],
  },
  supersampled: { samples: grid(2), supersamples: true },
  'supersampled-finely': { samples: grid(4), supersamples: true },
  // The coarsest subpixel precision that OpenGL allows.
  'four-subpixel-bits': { vertex: (x, y) => [Math.round(16 * x) / 16, Math.round(16 * y) / 16] },
  dithered: { picture: ({ data }) => data.forEach((level, i) => (data[i] = level + ((i * 7) % 5) - 2)) },
};

const [ATLAS, COLOR] = ['dragonbones/pixels-atlas', 'dragonbones/pixels-color'];
const [SPRITER, OPENBONE] = ['spriter/pixels-atlas', 'openbone/pixels-drawing'];

/** Each with the fixture that shows it, and the suspect that names it. */
export const MISTAKEN = {
  'premultiplied-twice': {
    on: ATLAS,
    suspect: 'premultiplied-alpha',
    fragment: (f) => [0, 1, 2].forEach((n) => (f[n] *= f[3])),
  },
  'never-premultiplied': { on: SPRITER, suspect: 'premultiplied-alpha', upload: (texel) => texel },
  'straight-alpha': {
    on: ATLAS,
    suspect: 'premultiplied-alpha',
    upload: (texel) => texel,
    fragment: (f) => [0, 1, 2].forEach((n) => (f[n] *= f[3])),
  },
  'half-texel': {
    on: OPENBONE,
    suspect: 'half-texel',
    item: ({ uvs, image }) => ({
      uvs: pairs(uvs, (u, v) => [u + 0.5 / image.width, v + 0.5 / image.height]),
    }),
  },
  nearest: { on: ATLAS, suspect: 'filtering', nearest: true },
  'front-to-back': { on: COLOR, suspect: 'z-order', items: (items) => items.toReversed() },
  'first-order-kept': {
    on: SPRITER,
    suspect: 'z-order',
    items: (items, first) => first.map(({ name }) => items.find((item) => item.name === name)),
  },
  'two-swapped': { on: COLOR, suspect: 'z-order', items: ([a, b, c, ...rest]) => [a, c, b, ...rest] },
  'no-tint': { on: COLOR, suspect: 'color', item: ({ color }) => ({ color: [1, 1, 1, color[3]] }) },
  'no-alpha': { on: SPRITER, suspect: 'color', item: () => ({ color: [1, 1, 1, 1] }) },
  'no-offset': { on: COLOR, suspect: 'color', item: () => ({ color_offset: [0, 0, 0, 0] }) },
  'no-dark': { on: OPENBONE, suspect: 'color', item: () => ({ dark: [0, 0, 0] }) },
  bgra: { on: ATLAS, suspect: 'color', upload: ([r, g, b, a]) => [b * a, g * a, r * a, a] },
  'no-blend-modes': { on: COLOR, suspect: 'blend-mode', item: () => ({ blend: 'normal' }) },
  'no-blend-modes-on-meshes': {
    on: COLOR,
    suspect: 'blend-mode',
    item: (item) => (isImage(item) ? {} : { blend: 'normal' }),
  },
  'trim-offset-lost': { on: ATLAS, suspect: 'trim', item: retrimmed((x, y) => [x, y, x + 1, y + 1]) },
  'trim-stretched': { on: ATLAS, suspect: 'trim', item: retrimmed((x, y, w, h) => [x, y, x + w, y + h]) },
  'untrimmed-quad': {
    on: SPRITER,
    suspect: 'trim',
    item: ({ slot }) => ({ vertices: slot.vertices, uvs: slot.uvs }),
  },
  'not-turned-back': {
    on: OPENBONE,
    suspect: 'rotated-region',
    item: (item) => (isRotated(item) ? { uvs: turned(item.uvs, 3) } : {}),
  },
  'turned-the-wrong-way': {
    on: ATLAS,
    suspect: 'rotated-region',
    item: (item) => (isRotated(item) ? { uvs: turned(item.uvs, 2) } : {}),
  },
  'rows-from-the-bottom': { on: OPENBONE, suspect: 'mirrored', vertex: (x, y) => [x, 512 - y] },
  'v-from-the-bottom': {
    on: SPRITER,
    suspect: 'mirrored',
    item: ({ uvs }) => ({ uvs: pairs(uvs, (u, v) => [u, 1 - v]) }),
  },
  'one-page': {
    on: ATLAS,
    suspect: 'atlas-page',
    items: (items) => items.map((item) => ({ ...item, image: items[0].image })),
  },
  'back-faces-culled': { on: ATLAS, suspect: 'culling', culls: true },
  'no-masks': { on: OPENBONE, suspect: 'mask', item: () => ({ mask: undefined }) },
  'whole-pixels': {
    on: SPRITER,
    suspect: 'pixel-snapping',
    vertex: (x, y) => [Math.round(x), Math.round(y)],
  },
  'linear-light': {
    on: ATLAS,
    suspect: 'gamma',
    blend: () => (source, alpha, target) =>
      (toLinear(source / (alpha || 1)) * alpha + toLinear(target) * (1 - alpha)) ** (1 / 2.2),
  },
  'small-slot-lost': {
    on: COLOR,
    suspect: 'not-drawn',
    items: (items) => items.filter(({ name }) => name !== 'small'),
  },
};

/** Faults that no known mistake gives, and two at once. */
export const OTHERS = {
  shrunk: { item: (item) => (item.name === 'trimmed' ? { vertices: part(item, 0.1, 0.2, 0.9, 1) } : {}) },
  'nearest-and-no-tint': { ...MISTAKEN.nearest, ...MISTAKEN['no-tint'] },
  'nearest-and-small-slot-lost': { ...MISTAKEN.nearest, ...MISTAKEN['small-slot-lost'] },
};
