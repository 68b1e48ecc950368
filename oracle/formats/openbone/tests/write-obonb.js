// Writes a document in OpenBone's binary encoding: `node write-obonb.js IN.obone OUT.obonb`.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const varint = (n) => (n < 128 ? [n] : [128 + (n % 128), ...varint(Math.floor(n / 128))]);
const sized = (buffer) => [...varint(buffer.length), ...buffer];

/** `Floats` is the type of array that holds fractions: Float32Array or Float64Array. */
export function toBinary(document, Floats = Float32Array) {
  const strings = new Map();
  const index = (text) => varint(strings.get(text) ?? strings.set(text, strings.size).size - 1);
  const encode = (value) => {
    if (value === null || typeof value === 'boolean') return [value === null ? 0 : 1 + Number(value)];
    if (Number.isInteger(value)) return value < 0 ? [4, ...varint(-1 - value)] : [3, ...varint(value)];
    if (typeof value === 'number')
      return [Floats === Float32Array ? 5 : 6, ...new Uint8Array(Floats.of(value).buffer)];
    if (Array.isArray(value)) return [8, ...varint(value.length), ...value.flatMap(encode)];
    if (typeof value === 'object') {
      const members = Object.entries(value);
      return [
        9,
        ...varint(members.length),
        ...members.flatMap(([key, held]) => [...index(key), ...encode(held)]),
      ];
    }
    const [, mime, data] = value.match(/^data:(.+);base64,(.*)$/) ?? [];
    return mime ? [10, ...index(mime), ...sized(Buffer.from(data, 'base64'))] : [7, ...index(value)];
  };
  const body = encode(document);
  const table = [...strings.keys()].flatMap((text) => sized(Buffer.from(text)));
  return Buffer.from([...Buffer.from('OBNB'), 1, ...varint(strings.size), ...table, ...body]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(process.argv[3], toBinary(JSON.parse(readFileSync(process.argv[2], 'utf8'))));
}
