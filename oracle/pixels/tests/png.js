// PNG for the tests' renderer: 8-bit RGBA out, and in whatever rigproof or the fixtures write.
import zlib, { deflateSync, inflateSync } from 'node:zlib';

export function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(zlib.crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

/** `extra` are further chunks. */
export function encodePng({ width, height, data }, extra = []) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const rows = Buffer.alloc(data.length + Math.ceil(data.length / width / 4));
  for (let at = 0, y = 0; at < data.length; at += 4 * width, y++)
    rows.set(data.subarray(at, at + 4 * width), at + y + 1);
  const chunks = [chunk('IHDR', header), ...extra, chunk('IDAT', deflateSync(rows, { level: 1 }))];
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    ...chunks,
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

export function decodePng(bytes) {
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  const parts = [];
  for (let at = 8; at < bytes.length; at += 12 + bytes.readUInt32BE(at)) {
    if (bytes.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(bytes.subarray(at + 8, at + 8 + bytes.readUInt32BE(at)));
  }
  const rows = inflateSync(Buffer.concat(parts));
  const stride = 4 * width;
  const data = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) {
    const filter = rows[y * (stride + 1)];
    if (filter !== 0 && filter !== 2) throw new Error(`the PNG filter ${filter} is not read`);
    for (let i = y * stride; i < (y + 1) * stride; i++)
      data[i] = rows[i + y + 1] + (filter === 2 && y > 0 ? data[i - stride] : 0);
  }
  return { width, height, data };
}
