// Writes the .dbbin twin of a JSON skeleton, from the arrays that the reference's parser makes of it. As in the
// editor's exports of format 5.5, colours share the array of whole numbers. That one starts with filling, so
// that all offsets into it need their 16th bit.
// Usage: node convert-to-dbbin.js JSON OUTPUT
import { readFileSync, writeFileSync } from 'node:fs';
import { loadCore } from '../driver/core.js';

const FILLING = 2 ** 15;
const ARRAYS = ['intArray', 'floatArray', 'frameIntArray', 'frameFloatArray', 'frameArray', 'timelineArray'];

const { core } = await loadCore();
const skeleton = JSON.parse(readFileSync(process.argv[2], 'utf8'));

/** It turns the JSON into the header as it reads it. */
class Converter extends core.ObjectDataParser {
  #timelines = [];

  _parseArray() {
    this._colorArray = this._intArray = Array(FILLING).fill(0);
  }

  _parseGeometry(piece, geometry) {
    super._parseGeometry(piece, geometry);
    const { offset, weight } = geometry;
    if (weight) {
      this._intArray[offset + core.BinaryOffset.GeometryWeightOffset] = weight.offset;
      this._intArray[weight.offset + core.BinaryOffset.WeigthBoneCount] = weight.bones.length;
      const bones = weight.bones.map((bone) => this._rawBones.indexOf(bone));
      this._intArray.splice(weight.offset + core.BinaryOffset.WeigthBoneIndices, bones.length, ...bones);
    }
    for (const key of ['vertices', 'uvs', 'triangles']) delete piece[key];
    piece.offset = offset;
  }

  _parseTimeline(piece, ...rest) {
    const timeline = super._parseTimeline(piece, ...rest);
    this.#timelines.push(() => Object.assign(piece ?? {}, { frame: undefined, offset: timeline.offset }));
    return timeline;
  }

  /** Only the lists `timeline` and `ffd` are converted. */
  _parseAnimation(piece) {
    const animation = super._parseAnimation(piece);
    for (const convert of this.#timelines.splice(0)) convert();
    for (const { slot, offset } of piece.ffd ?? [])
      piece.timeline.push({ type: core.TimelineType.SlotDeform, name: slot, offset });
    delete piece.ffd;
    piece.offset = [animation.frameIntOffset, animation.frameFloatOffset, animation.frameOffset];
    return animation;
  }
}

const data = new Converter().parseDragonBonesData(skeleton);
const start = data.intArray.byteOffset;
const offset = ARRAYS.flatMap((name) => [data[name].byteOffset - start, data[name].byteLength]);
const body = Buffer.from(data.binary, start, data.colorArray.byteOffset - start);

const dropped = new Set(['weights', 'slotPose', 'bonePose']);
const text = Buffer.from(
  JSON.stringify({ ...skeleton, offset }, (key, value) => (dropped.has(key) ? undefined : value)),
);
const header = Buffer.concat([text, Buffer.from('   ')], Math.ceil(text.length / 4) * 4);
const opening = Buffer.from('DBDT\0\0\0\x02\0\0\0\0', 'latin1');
opening.writeUInt32LE(header.length, 8);
writeFileSync(process.argv[3], Buffer.concat([opening, header, body]));
