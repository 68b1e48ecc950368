// The structs and constants of rigproof/rigproof_types.h, under the same names.
import { converted, double, doubles, flag, int, list, oneOf, optional, pointer } from './c-types.js';
import { serial, struct, text, unlessNull, view } from './c-types.js';

/**
 * @import * as Public from './types.js'
 * @import {Type} from './c-types.js'
 */

export const UNSET = -Number.MAX_VALUE;
export const ANY_LAYER = -(2 ** 31);

export const format = oneOf(['dragonbones', 'spriter', 'openbone'], 1);
export const fadeMode = oneOf(['same_layer_and_group', 'same_layer', 'same_group', 'all', 'single']);
export const timeUnit = oneOf(['seconds', 'frames', 'progress']);
export const offsetMode = oneOf(['additive', 'override', 'none']);
export const pointerAction = oneOf(['down', 'up', 'move']);
export const shape = oneOf(['rectangle', 'ellipse', 'polygon']);
// prettier-ignore
export const control = oneOf(['speed', 'weight', 'time', 'paused', 'parameter', 'times', 'auto_fade_out',
  'fade_out', 'fade_out_playing']);
// prettier-ignore
export const blend = oneOf(['normal', 'add', 'alpha', 'darken', 'difference', 'erase', 'hard_light', 'invert',
  'layer', 'lighten', 'multiply', 'overlay', 'screen', 'subtract']);
// prettier-ignore
export const eventType = oneOf(['custom', 'start', 'loop', 'complete', 'fade_in', 'fade_in_complete', 'fade_out',
  'fade_out_complete', 'sound', 'stop_sound', 'fade_sound', 'mute', 'variable', 'tag', 'input', 'state',
  'script_log', 'script_error']);

const four = doubles(4);
export const matrix = /** @type {Type<Public.Matrix>} */ (doubles(6));
const vertices = view(Float64Array, 2, 'vertexCount');
const indices = view(Uint32Array, 1, 'indexCount');

export const source = struct({ name: text, bytes: int, size: int });
export const loadOptions = struct({
  size: int,
  format,
  referenceDefects: flag,
  scriptCallSeconds: double,
  scriptLoadSeconds: double,
  scriptMemoryBytes: int,
  commonConventions: flag,
  scale: double,
  atlasScale: double,
});
export const playOptions = struct({
  size: int,
  duration: double,
  times: int,
  layer: int,
  speed: double,
  weight: double,
  start: double,
  autoFadeOut: double,
  others: fadeMode,
  additive: flag,
  displayControl: flag,
  resetToPose: flag,
  group: text,
  mask: list(text),
  length: double,
});
export const offset = struct({
  x: double,
  y: double,
  rotation: double,
  skew: double,
  scaleX: double,
  scaleY: double,
  mode: offsetMode,
});

export const animationInfo = struct({ name: text, duration: double });
export const boneInfo = struct({ name: text, parent: int, length: double });
export const slotInfo = struct({ name: text, bone: text, displays: list(text) });
export const armatureInfo = struct({
  bones: list(pointer(boneInfo)),
  slots: list(pointer(slotInfo)),
  bounds: four,
  canvas: optional(four),
  background: int,
  userData: text,
  defaultAnimation: text,
  frameRate: double,
});
export const rigInfo = struct({
  name: text,
  animations: list(pointer(animationInfo)),
  skins: list(text),
  characterMaps: list(text),
  machines: list(text),
  armature: optional(armatureInfo),
});
export const textureInfo = struct({
  name: text,
  source: text,
  premultiplied: flag,
  minFilter: text,
  magFilter: text,
  wrapX: text,
  wrapY: text,
});
export const fontInfo = struct({ family: text, source: text, weight: double, italic: flag });
export const audioInfo = struct({ name: text, source: text });
export const busInfo = struct({ name: text, volume: double, muted: flag });
export const assetInfo = struct({
  format,
  yUp: flag,
  rigs: list(pointer(rigInfo)),
  textures: list(pointer(textureInfo)),
  warnings: list(text),
  fonts: list(pointer(fontInfo)),
  audioFiles: list(pointer(audioInfo)),
  buses: list(pointer(busInfo)),
});

export const mask = struct({ slot: text, vertices, vertexCount: int, indices, indexCount: int });
export const stroke = struct({ color: four, width: double });
const writing = struct({
  content: text,
  font: text,
  align: text,
  size: double,
  weight: double,
  width: double,
  height: double,
  color: four,
  matrix,
  outline: optional(stroke),
});
export { writing as text };
export const drawItem = struct({
  name: text,
  texture: text,
  textureIndex: int,
  blend,
  vertices,
  uvs: unlessNull(vertices),
  vertexCount: int,
  indices,
  indexCount: int,
  color: four,
  colorOffset: four,
  attachment: text,
  kind: text,
  corners: optional(doubles(8)),
  dark: optional(four),
  vertexColors: unlessNull(view(Float64Array, 4, 'vertexCount')),
  mask: optional(mask),
  stroke: optional(stroke),
  text: optional(writing),
  uInPixels: flag,
  vInPixels: flag,
});
export const batch = struct({
  firstIndex: int,
  indexCount: int,
  textureIndex: int,
  blend,
  uInPixels: flag,
  vInPixels: flag,
  firstMaskIndex: int,
  maskIndexCount: int,
  firstItem: int,
});
export const batchList = struct({
  vertices: view(Float32Array, 12, 'vertexCount'),
  vertexCount: int,
  indices,
  indexCount: int,
  batches: list(pointer(batch)),
  bounds: optional(four),
});
export const slot = struct({ index: int, display: text, matrix, visible: flag });
export const bone = struct({ name: text, matrix, nested: flag });
export const box = struct({ name: text, attachment: text, vertices, vertexCount: int, shape });
export const hit = struct({ name: text, crossings: optional(four), normals: optional(four) });
export const playback = struct({
  animation: text,
  time: double,
  finished: flag,
  playing: flag,
  fading: int,
  layer: int,
  passesDone: int,
  totalTime: double,
});

export const value = struct({ owner: text, name: text, text, number: double, type: int });
/** @type {Type<Public.NamedValue>} */
export const namedValue = converted(value, ({ owner, name, text, number, type }) => ({
  owner,
  name,
  value: [null, number !== 0, number, text][type],
}));
export const plainValue = converted(namedValue, ({ value }) => value);

export const sound = struct({
  file: text,
  bus: text,
  cause: text,
  voice: serial,
  volume: double,
  panning: double,
  rate: double,
  seconds: double,
  loop: flag,
});
export const event = struct({
  type: eventType,
  track: int,
  name: text,
  animation: text,
  time: double,
  source: serial,
  rig: text,
  bone: text,
  slot: text,
  ints: list(double),
  floats: list(double),
  strings: list(text),
  value: optional(plainValue),
  sound: optional(sound),
});
