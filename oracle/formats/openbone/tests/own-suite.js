// A conformance suite of one document, laid out as OpenBone's is. Its results are worked out from the
// specification, and between them they use every field that a sample can have.
import { join } from 'node:path';
import { scratch, write } from '../../../cli/tests/harness.js';
import { documentOf, showing } from './documents.js';

export function ownDocument() {
  const skeleton = showing({
    mask: { type: 'clipping', vertices: [0, 0, 9, 0, 0, 9], end: 'card' },
    card: { type: 'region', image: 'img', width: 4, height: 2 },
    label: { type: 'text', text: '{n}', width: 4, height: 2 },
    dust: {
      type: 'particles',
      rate: 0,
      bursts: [{ time: 0, count: 1 }],
      speed: [0, 0],
      startSize: [2, 2],
      endSize: [2, 2],
      colors: [{ t: 0, color: '#f00' }],
    },
    box: { type: 'boundingBox', vertices: [0, 0, 4, 0, 0, 4] },
  });
  skeleton.bones[0].rotation = 90;
  Object.assign(skeleton.slots[1], { dark: '#00f', blend: 'additive' });
  const keys = [
    { time: 0, value: 0 },
    { time: 1, value: 60 },
  ];
  return documentOf(skeleton, {
    images: [{ id: 'img', width: 4, height: 2 }],
    audio: { assets: [{ id: 'wav' }], sounds: [{ id: 'beep', asset: 'wav', bus: null, volume: 0.5 }] },
    events: [{ id: 'ping', int: 1, float: 0.5, string: 's', audio: 'beep' }],
    animations: [
      {
        id: 'slide',
        timelines: [{ target: 'bone', id: 'b', property: 'x', keys }],
        events: [{ time: 0.05, event: 'ping' }],
      },
    ],
    stateMachines: [
      {
        id: 'main',
        inputs: [{ id: 'n', type: 'number', default: 0 }],
        layers: [{ id: 'layer', entry: 'go', states: [{ id: 'go', animation: 'slide' }] }],
      },
    ],
  });
}

/** The bone has slid to `x`, one unit in each step. */
function sample(x, text) {
  const white = [1, 1, 1, 1];
  const quad = {
    attachment: 'a',
    blend: 'normal',
    texture: null,
    uvs: [0, 0, 1, 0, 1, 1, 0, 1],
    indices: [0, 1, 2, 0, 2, 3],
    color: white,
  };
  const vertices = [x - 1, -2, x - 1, 2, x + 1, 2, x + 1, -2];
  const dust = {
    ...quad,
    slot: 'dust',
    type: 'particles',
    texture: '@openbone/particle-dot',
    vertices: [0, 1, 2, 1, 2, -1, 0, -1],
    colors: Array(4).fill([1, 0, 0, 1]).flat(),
  };
  const play = {
    type: 'play',
    id: 'p1',
    sound: 'beep',
    asset: 'wav',
    bus: null,
    volume: 0.5,
    rate: 1,
    loop: false,
    fadeIn: 0,
    source: 'event:ping',
  };
  const moved = x > 0;
  return {
    t: Number((x / 60).toFixed(4)),
    bones: [[0, -1, 1, 0, x, 0]],
    slots: [null, [0, 0, 1], null, null, null].map((dark) => ['a', white, dark]),
    draw: [
      {
        ...quad,
        slot: 'card',
        type: 'region',
        blend: 'additive',
        texture: 'img',
        vertices,
        dark: [0, 0, 1],
        clip: 0,
      },
      { ...quad, slot: 'label', type: 'text', vertices, text },
      ...(moved ? [dust] : []),
    ],
    events: moved ? [{ name: 'ping', time: 0.05, int: 1, float: 0.5, string: 's' }] : [],
    audio: moved ? [play] : [],
    bounds: {
      boxes: [{ slot: 'box', attachment: 'a', vertices: [x, 0, x, 4, x - 4, 0] }],
      aabb: [x - 4, 0, x, 4],
      points: [moved ? [0] : []],
      segments: [moved ? [] : [0]],
      aabbs: [moved],
      others: [moved ? [0, 0] : null],
    },
  };
}

export function ownExpected() {
  const states = { layer: 'go' };
  return JSON.parse(
    JSON.stringify({
      format: 1,
      fixture: 'own',
      document: 'conformance/fixtures/own.obone',
      dt: 0.0167,
      sampleEvery: 10,
      queries: { points: [[9, 1]], segments: [[-1, -5, -1, 5]], aabbs: [[7, 1, 8, 2]], others: [[11, 1]] },
      cases: [
        { name: 'setup', kind: 'setup', skin: 'default', duration: 0, samples: [sample(0, '0')] },
        {
          name: 'animation',
          kind: 'animation',
          skin: 'default',
          animation: 'slide',
          duration: 0.25,
          samples: [sample(0, '0'), sample(10, '0')],
        },
        {
          name: 'machine',
          kind: 'stateMachine',
          skin: null,
          stateMachine: 'main',
          duration: 0.2,
          // The first comes before the tenth step, and the second after it.
          actions: [
            { t: 0.15, input: 'n', value: 1 },
            { t: 0.1667, input: 'n', value: 2 },
          ],
          samples: [
            { ...sample(0, '0'), states },
            { ...sample(10, '1'), states },
          ],
        },
      ],
    }),
  );
}

/** Writes a suite, and returns its folder. */
export function writeSuite({
  document = ownDocument(),
  expected = ownExpected(),
  name = 'own',
  folder = scratch(),
} = {}) {
  if (document) write(join(folder, 'fixtures', `${name}.obone`), document);
  if (expected) write(join(folder, 'expected', `${name}.json`), expected);
  return folder;
}
