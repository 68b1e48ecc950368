// Plays a tiny rig whose values follow from its own numbers. A build that the driver misreads must not judge.
import { inspect } from 'node:util';
import { collectingWarnings } from './messages.js';
import { Rig } from './rig.js';

/** @typedef {import('./asset.js').AssetLoader} AssetLoader */

const TRIANGLE = {
  type: 'mesh',
  vertices: [0, 0, 8, 0, 0, 4],
  uvs: [0, 0, 1, 0, 0, 1],
  triangles: [0, 1, 2],
};
const IDENTITY = [1, 0, 0, 1, 0, 0];
const SLOTS = [
  { name: 'image', parent: 'hand', color: { aM: 50, rM: 20 }, display: [{ name: 'whole' }] },
  { name: 'mesh', parent: 'hand', display: [{ ...TRIANGLE, name: 'whole' }] },
  {
    name: 'skinned',
    parent: 'arm',
    display: [
      {
        ...TRIANGLE,
        name: 'skinned',
        path: 'whole',
        weights: [1, 0, 1, 1, 1, 1, 2, 0, 0.5, 1, 0.5],
        slotPose: IDENTITY,
        bonePose: [0, ...IDENTITY, 1, ...IDENTITY],
      },
    ],
  },
  { name: 'trimmed', parent: 'arm', display: [{ name: 'trimmed' }] },
];
const tweenTo = (/** @type {object} */ last) => [
  { duration: 4, tweenEasing: 0 },
  { duration: 0, ...last },
];
const SKELETON = {
  version: '5.5',
  frameRate: 4,
  armature: [
    {
      name: 'rig',
      bone: [
        { name: 'arm', transform: { x: 10, y: 5, skX: 90, skY: 90 } },
        { name: 'hand', parent: 'arm', transform: { x: 40 } },
      ],
      slot: SLOTS,
      skin: [{ slot: SLOTS }],
      animation: [
        {
          name: 'reach',
          duration: 4,
          frame: [{ duration: 1 }, { duration: 3, events: [{ name: 'ping' }] }],
          bone: [{ name: 'hand', translateFrame: tweenTo({ x: 20 }) }],
          ffd: [{ name: 'whole', slot: 'mesh', frame: tweenTo({ vertices: [2, 0, 0, 0, 0, 0] }) }],
        },
      ],
    },
  ],
};
const REGION = { x: 0, y: 0, width: 20, height: 10 };
const ATLAS = {
  SubTexture: [
    { name: 'whole', ...REGION },
    { name: 'trimmed', ...REGION, frameX: -3, frameY: -1, frameWidth: 30, frameHeight: 16 },
  ],
};

/**
 * The frame half-way through the animation. The hand is then at (10, 55), with its x axis pointing down.
 * @param {AssetLoader} loader
 */
function playTinyRig(loader) {
  const files = [SKELETON, ATLAS].map((json) => ({
    path: 'its rig',
    bytes: Buffer.from(JSON.stringify(json)),
  }));
  const { core, factory } = loader.parse(files);
  return collectingWarnings([], () => {
    const rig = new Rig(core, factory, 'rig');
    rig.apply({ play: 'reach' });
    const { bones, slots, events } = rig.advance(0.5);
    // Some builds of 5.6.300 deliver events a frame late, as the makers' C# and C++ do.
    events.push(...rig.advance(0).events);
    return {
      bones: new Map(bones.entries()),
      slots: new Map(slots.map((slot) => [slot.name, slot])),
      events,
    };
  });
}

/**
 * @param {ArrayLike<any> | undefined} actual
 * @param {(number | string)[]} expected
 */
const agrees = (actual, expected) =>
  actual?.length === expected.length &&
  expected.every((value, i) =>
    typeof value === 'string' ? actual[i] === value : Math.abs(actual[i] - value) < 1e-4,
  );

/** @param {AssetLoader} loader */
function compareTinyRig(loader) {
  const { bones, slots, events } = playTinyRig(loader);
  /** @type {[string, ArrayLike<unknown> | undefined, (number | string)[]][]} */
  const checks = [
    ['the matrix of a bone', bones.get('hand'), [0, 1, -1, 0, 10, 55]],
    ['the corners of an image', slots.get('image')?.vertices, [15, 45, 15, 65, 5, 65, 5, 45]],
    ['the vertices of a deformed mesh', slots.get('mesh')?.vertices, [10, 56, 10, 63, 6, 55]],
    ['the vertices of a skinned mesh', slots.get('skinned')?.vertices, [10, 5, 10, 63, 6, 30]],
    ['the colour of a slot', slots.get('image')?.color, [0.2, 1, 1, 0.5]],
    [
      'the events',
      events.map((/** @type {any} */ { type, name }) => name || type),
      ['fadeIn', 'fadeInComplete', 'start', 'ping'],
    ],
  ];
  const show = (/** @type {unknown} */ values) => inspect(values, { compact: true, breakLength: Infinity });
  for (const [what, actual, expected] of checks) {
    if (!agrees(actual, expected))
      throw new Error(`it gives ${show(actual)} for ${what}, not ${show(expected)}`);
  }
}

/**
 * Throws unless the core gives the known values.
 * @param {AssetLoader} loader
 * @param {string} producer
 */
export function selfTest(loader, producer) {
  try {
    compareTinyRig(loader);
  } catch (error) {
    const why = /** @type {Error} */ (error).message;
    throw new Error(`${producer} cannot be a reference, since it fails the self-test: ${why}`, {
      cause: error,
    });
  }
}

/**
 * The makers' 6.0.2 does. That is no reason to refuse it, as no other core plays its constraints.
 * @param {AssetLoader} loader
 */
export const misplacesTrimmedImages = (loader) =>
  !agrees(playTinyRig(loader).slots.get('trimmed')?.vertices, [17, -7, 17, 13, 7, 13, 7, -7]);
