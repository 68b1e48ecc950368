// Writes fixtures/dragonbones/binary/binary_ske.dbbin, which must play as the JSON file beside it does.
// Usage: node write-dbbin.js OUTPUT
import { writeFileSync } from 'node:fs';

// A .dbbin is a JSON header and these arrays, in this order. All offsets are indices into them.
const ARRAY_TYPES = {
  ints: Int16Array,
  floats: Float32Array,
  keyInts: Int16Array,
  keyFloats: Float32Array,
  keys: Int16Array,
  timelines: Uint16Array,
  colors: Int16Array,
};
const arrays = Object.fromEntries(Object.keys(ARRAY_TYPES).map((name) => [name, []]));

/** Appends to an array, and returns the index of the first new value. */
const put = (name, values) => arrays[name].push(...values) - values.length;

const TYPE = { translate: 11, rotate: 12, scale: 13, display: 20, color: 21, deform: 22, ik: 30 };
const HOLD = [0];
const LINEAR = [1];
const HALF_EASE_OUT = [4, 50];
// Five samples of the curve (0.42, 0), (0.58, 1), in ten-thousandths.
const EASE = [2, 5, 561, 2317, 4999, 7683, 9439];

/** A key is its frame, then its tween or its stepped value. */
function timeline(keys, { valuesAt = 0, valuesPerKey = 0 } = {}) {
  const [scale, offset] = [100, 0];
  const keysAt = keys.map((key) => put('keys', key));
  return put('timelines', [scale, offset, keys.length, valuesPerKey, valuesAt, ...keysAt]);
}

const fromStartToEnd = (tween) => [
  [0, ...tween],
  [4, ...HOLD],
];
const bonePairs = (tween, values) =>
  timeline(fromStartToEnd(tween), { valuesAt: put('keyFloats', values), valuesPerKey: 2 });

function geometry({ vertices, uvs, triangles, weightsAt = -1 }) {
  const floatsAt = put('floats', [...vertices, ...uvs]);
  return put('ints', [vertices.length / 2, triangles.length / 3, floatsAt, weightsAt, ...triangles]);
}

const cloth = geometry({
  vertices: [0, 0, 20, 0, 20, 10, 0, 10],
  uvs: [0, 0, 1, 0, 1, 1, 0, 1],
  triangles: [0, 1, 2, 0, 2, 3],
});

// Weight, x and y for each bone of each vertex. Then the bones used, and each vertex's count and bones.
const bindings = put(
  'floats',
  [
    [1, 0, 0],
    [0.5, 40, -5],
    [0.5, 0, -5],
    [1, 20, 20],
  ].flat(),
);
const weightsAt = put('ints', [2, bindings, [1, 2], [1, 0], [2, 0, 1], [1, 1]].flat());
const sleeve = geometry({
  vertices: [10, 5, 50, 0, 70, 25],
  uvs: [0, 0, 1, 0, 1, 1],
  triangles: [0, 1, 2],
  weightsAt,
});

/** Only four of the eight numbers change, from the third on. The others are stored once. */
function deform() {
  const valuesAt = put('keyFloats', [0, 0, 0, 0, 5, -3, 8, 0]);
  const layoutAt = put('keyInts', [cloth, 8, 4, 2, put('keyFloats', [1, 2, 3, 4])]);
  return timeline(fromStartToEnd(LINEAR), { valuesAt, valuesPerKey: layoutAt });
}

function color() {
  const colors = [
    put('colors', [100, 100, 100, 100, 0, 0, 0, 0]),
    put('colors', [50, 100, 100, 100, 0, 0, 40, 0]),
  ];
  return timeline(fromStartToEnd(LINEAR), { valuesAt: put('keyInts', colors), valuesPerKey: 1 });
}

function ik() {
  const valuesAt = put('keyInts', [1, 100, 1, 50, 1, 50]);
  return timeline(
    [
      [0, ...LINEAR],
      [2, ...LINEAR],
      [4, ...HOLD],
    ],
    { valuesAt, valuesPerKey: 2 },
  );
}

const wave = {
  name: 'wave',
  duration: 4,
  offset: [0, 0, 0],
  action: timeline([
    [0, 0],
    [2, 1, 0],
  ]),
  zOrder: timeline([
    [0, 0],
    [2, 3, 1, 2, 0],
  ]),
  bone: {
    arm: [
      [TYPE.translate, bonePairs(EASE, [0, 0, 20, -8])],
      [TYPE.rotate, bonePairs(HALF_EASE_OUT, [0, 0, Math.PI / 4, 0])],
      [TYPE.scale, bonePairs(LINEAR, [1, 1, 1.5, 1])],
    ].flat(),
  },
  slot: {
    cloth: [TYPE.deform, deform()],
    item: [
      TYPE.display,
      timeline([
        [0, 0],
        [2, 1],
      ]),
      TYPE.color,
      color(),
    ],
  },
  constraint: { aim: [TYPE.ik, ik()] },
};

const armature = {
  name: 'arm',
  bone: [
    { name: 'root' },
    { name: 'arm', parent: 'root', transform: { x: 10, y: 5 } },
    { name: 'hand', parent: 'arm', transform: { x: 40 } },
    { name: 'target', parent: 'root', transform: { x: 60, y: 40 } },
  ],
  ik: [{ name: 'aim', bone: 'hand', target: 'target' }],
  slot: [
    { name: 'cloth', parent: 'arm' },
    { name: 'sleeve', parent: 'root' },
    { name: 'item', parent: 'hand' },
  ],
  skin: [
    {
      slot: [
        { name: 'cloth', display: [{ type: 'mesh', name: 'cloth', path: 'red', offset: cloth }] },
        { name: 'sleeve', display: [{ type: 'mesh', name: 'sleeve', path: 'blue', offset: sleeve }] },
        { name: 'item', display: [{ name: 'green' }, { name: 'blue' }] },
      ],
    },
  ],
  animation: [wave],
  actions: [{ type: 'frame', name: 'top', ints: [7] }],
};

const roundUp = (length) => Math.ceil(length / 4) * 4;
const blocks = [];
const offset = [];
let written = 0;
for (const [name, Type] of Object.entries(ARRAY_TYPES)) {
  const bytes = Buffer.from(new Type(arrays[name]).buffer);
  blocks.push(Buffer.concat([bytes], roundUp(bytes.length)));
  offset.push(written, bytes.length);
  written += roundUp(bytes.length);
}

const text = JSON.stringify({ name: 'binary', version: '5.5', frameRate: 24, armature: [armature], offset });
const header = Buffer.from(text.padEnd(roundUp(text.length)));
const start = Buffer.from('DBDT\0\0\0\x02\0\0\0\0', 'latin1');
start.writeUInt32LE(header.length, 8);
writeFileSync(process.argv[2], Buffer.concat([start, header, ...blocks]));
