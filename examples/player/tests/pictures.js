// Taking and reading the player's screenshots, and writing images for it. BMP needs no decoder.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { program, scratch } from '../../../oracle/cli/tests/harness.js';

export const BACKGROUND = [96, 104, 112];

/** An opaque image whose pixels are `shade(x, y)`. */
export function bitmap(width, height, shade) {
  const stride = Math.ceil((width * 3) / 4) * 4;
  const bytes = Buffer.alloc(54 + stride * height);
  bytes.write('BM');
  const header = { 2: bytes.length, 10: 54, 14: 40, 18: width, 22: height, 26: 1 + (24 << 16) };
  for (const [offset, value] of Object.entries(header)) bytes.writeUInt32LE(value, Number(offset));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      bytes.set(shade(x, y).toReversed(), 54 + (height - 1 - y) * stride + 3 * x);
  }
  return bytes;
}

/** Runs the player with no display. `at(u, v)` is the colour at that fraction of the picture. */
export function screenshot(args, size = '200x200') {
  const file = join(scratch(), 'shot.bmp');
  const player = join(dirname(program), 'examples/player/player');
  const run = spawnSync(player, [...args, '--size', size, '--screenshot', file], {
    encoding: 'utf8',
    env: {},
  });
  if (!existsSync(file)) return run;
  const bytes = readFileSync(file);
  const [start, width, height] = [10, 18, 22].map((offset) => bytes.readUInt32LE(offset));
  const depth = bytes.readUInt16LE(28) / 8;
  const stride = Math.ceil((width * depth) / 4) * 4;
  const at = (u, v) => {
    const offset = start + (height - 1 - Math.floor(v * height)) * stride + Math.floor(u * width) * depth;
    return [...bytes.subarray(offset, offset + 3)].reverse();
  };
  return { ...run, bytes, at };
}
