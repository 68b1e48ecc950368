// A port that only draws: our runtime poses the rig, and painter.js paints it.
// Usage: node port.js [WORD...]. A word, or a scenario's name, picks one of renderers.js or of FAULTS below.
// With the word `slots` it writes that group too, and with `moved-core` a wrong one.
import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseLines, program, readJson, scratch, write } from '../../cli/tests/harness.js';
import { paint } from './painter.js';
import { decodePng, encodePng } from './png.js';
import { MISTAKEN, OTHERS, RIGHT } from './renderers.js';

const words = process.argv.slice(2);
const RENDERERS = { ...RIGHT, ...MISTAKEN, ...OTHERS };

/** Each gives the frame's `pixels`, in place of the right `picture` at `path`. */
const FAULTS = {
  'no-key': () => undefined,
  'no-file': (path) => path,
  'cut-short': (path, picture) => write(path, encodePng(picture).subarray(0, 900)),
  'not-png': (path) => write(path, 'GIF89a and so on'),
  'wrong-size': (path, picture) => write(path, encodePng({ ...picture, width: 256, height: 1024 })),
  huge: (path, picture) => write(path, encodePng({ ...picture, width: 100_000, height: 100_000 })),
  elsewhere: (path, picture) => write(join(scratch(), 'shot.png'), encodePng(picture)),
  linked: (path, picture) => (symlinkSync(FAULTS.elsewhere(path, picture), path), path),
  blank: (path, picture) =>
    write(path, encodePng({ ...picture, data: picture.data.map((_, i) => (i % 4 === 3 ? 255 : 102)) })),
  clear: (path, picture) =>
    write(path, encodePng({ ...picture, data: picture.data.map((level, i) => (i % 4 === 3 ? 0 : level)) })),
};

const remembered = (make) => {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key);
};

const framesOf = remembered((scenario) => {
  const file = write(join(scratch(), 'it.scenario.json'), scenario);
  const last = new Map();
  const frames = parseLines(execFileSync(program, ['dump', file], { encoding: 'utf8', maxBuffer: 1 << 30 }));
  return frames.slice(1, -1).map((frame) => ({
    ...frame,
    slots: frame.slots.map((slot) => {
      const { texture, uvs, indices } = last.get(slot.name) ?? {};
      return last.set(slot.name, { texture, uvs, indices, ...slot }).get(slot.name);
    }),
  }));
});

const imageAt = remembered((path) => decodePng(readFileSync(path)));
const WHITE = { width: 1, height: 1, data: new Uint8Array([255, 255, 255, 255]) };
const DOT = { width: 64, height: 64, data: new Uint8Array(4 * 64 * 64).fill(255) };
for (let i = 0; i < 64 * 64; i++) {
  const radius = Math.hypot((i % 64) - 31.5, Math.floor(i / 64) - 31.5) / 32;
  DOT.data[4 * i + 3] = Math.round(255 * Math.max(0, Math.min(1, 1 - (radius - 0.35) / 0.65)) ** 1.6);
}

function imageOf({ texture }, { asset, format }) {
  if (!texture || texture.startsWith('@')) return texture ? DOT : WHITE;
  return imageAt(join(dirname(asset), format === 'openbone' ? `${texture}.png` : texture));
}

/** Spriter's uvs are those of the untrimmed corners. */
function trimmed({ vertices: [x, y, rightX, rightY, , , downX, downY], uvs, trimmed: { vertices } }) {
  const [ax, ay, bx, by] = [rightX - x, rightY - y, downX - x, downY - y];
  const kept = vertices.map((_, i) => {
    const [dx, dy] = [vertices[i - (i % 2)] - x, vertices[i - (i % 2) + 1] - y];
    const [s, t] = [dx * by - dy * bx, ax * dy - ay * dx].map((area) => area / (ax * by - ay * bx));
    return uvs[i % 2] + s * (uvs[2 + (i % 2)] - uvs[i % 2]) + t * (uvs[6 + (i % 2)] - uvs[i % 2]);
  });
  return { vertices, uvs: kept };
}

function regionOf({ texture, uvs }, { atlases }) {
  const atlas = atlases.map(readJson).find(({ imagePath }) => imagePath === texture);
  const [u, v] = [((uvs[0] + uvs[4]) / 2) * atlas?.width, ((uvs[1] + uvs[5]) / 2) * atlas?.height];
  return atlas?.SubTexture?.find(
    ({ x, y, width, height }) => u > x && u < x + width && v > y && v < y + height,
  );
}

/** A bar along each edge, with square ends. */
function outline({ name, vertices: v, blend }, { color, width }, mask) {
  return v.flatMap((x, i) => {
    if (i % 2) return [];
    const [y, endX, endY] = [v[i + 1], v[(i + 2) % v.length], v[(i + 3) % v.length]];
    const [nx, ny] = [y - endY, endX - x].map((side) => (side * width) / 2 / Math.hypot(endX - x, endY - y));
    const vertices = [x + nx, y + ny, endX + nx, endY + ny, endX - nx, endY - ny, x - nx, y - ny];
    return { name, vertices, uvs: vertices, indices: [0, 1, 2, 0, 2, 3], color, blend, mask, image: WHITE };
  });
}

function itemsOf(frame, scenario) {
  return frame.slots.flatMap((slot) => {
    const mask = frame.masks?.[slot.clip];
    const { stroke, premultiplied } = frame.styles?.find((style) => style.slot === slot.name) ?? {};
    const image = imageOf(slot, scenario);
    const item = {
      ...slot,
      ...(slot.trimmed && trimmed(slot)),
      slot,
      mask,
      image,
      premultiplied,
      region: regionOf(slot, scenario),
    };
    // No test has a region so small that uvs in pixels stay below this.
    if (Math.max(...item.uvs) > 4)
      item.uvs = item.uvs.map((at, i) => at / (i % 2 ? image.height : image.width));
    return [item, ...(stroke ? outline(slot, stroke, mask) : [])];
  });
}

function screenshot(frame, frames, scenario) {
  const names = [scenario.name, ...words];
  const renderer = RENDERERS[names.find((name) => name in RENDERERS)] ?? {};
  let items = itemsOf(frame, scenario).map((item) => ({ ...item, ...renderer.item?.(item) }));
  items = renderer.items?.(items, frames[0].slots) ?? items;
  const picture = paint(items, scenario.camera, renderer);
  renderer.picture?.(picture);
  const path = join(scenario.camera.folder, `${frame.frame}.png`);
  const fault = FAULTS[names.find((name) => name in FAULTS)];
  if (fault) return fault(path, picture);
  writeFileSync(path, encodePng(picture));
  return path;
}

const moved = (slot, i) => (i > 0 ? slot : { ...slot, vertices: slot.vertices.map((at) => at + 3) });

for await (const line of createInterface({ input: process.stdin })) {
  const scenario = JSON.parse(line);
  const { asset, atlases, rig, steps, camera, format } = scenario;
  if (process.env.PORT_LOG) {
    const left = readdirSync(dirname(camera.folder), { recursive: true }).filter((name) =>
      name.endsWith('.png'),
    );
    appendFileSync(process.env.PORT_LOG, `${JSON.stringify({ ...scenario, left })}\n`);
  }
  const fields = words.includes('slots') ? ['pixels', 'slots'] : ['pixels'];
  const frames = framesOf(JSON.stringify({ scenario: 1, asset, atlases, rig, steps }));
  console.log(JSON.stringify({ trace: 1, format, producer: 'painter', fields }));
  for (const frame of frames) {
    const slots = words.includes('moved-core') ? frame.slots.map(moved) : frame.slots;
    const pixels = camera.frames.includes(frame.frame)
      ? screenshot({ ...frame, slots }, frames, scenario)
      : undefined;
    console.log(
      JSON.stringify({ frame: frame.frame, pixels, slots: fields.includes('slots') ? slots : undefined }),
    );
  }
  console.log(JSON.stringify({ end: frames.length }));
}
