// A port of Stick with its adapter. With --bug, bones do not turn the shorter way between two keys.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

/**
 * @typedef {{name: string, parent?: string, x: number, y: number}} Bone
 * @typedef {{duration: number, keys: Record<string, number[][]>}} Animation
 */

const hasBug = process.argv.includes('--bug');

/** @param {object} line */
const send = (line) => console.log(JSON.stringify(line));

/**
 * @param {number[][]} keys Pairs of seconds and degrees.
 * @param {number} time
 */
function degreesAt(keys, time) {
  const next = keys.findIndex(([seconds]) => seconds > time);
  if (next < 1) return keys.at(-1)?.[1] ?? 0;
  const [[start, from], [end, to]] = keys.slice(next - 1);
  const wholeTurns = hasBug ? 0 : Math.round((to - from) / 360);
  return from + ((to - from - 360 * wholeTurns) * (time - start)) / (end - start);
}

/**
 * @param {Bone[]} bones Parents first.
 * @param {(name: string) => number} degreesOf
 */
function worldMatrices(bones, degreesOf) {
  /** @type {Record<string, number[]>} */
  const world = {};
  for (const { name, parent, x, y } of bones) {
    const [cos, sin, , , left, top] = parent ? world[parent] : [1, 0, 0, 1, 0, 0];
    const angle = Math.atan2(sin, cos) + (degreesOf(name) * Math.PI) / 180;
    const [a, b] = [Math.cos(angle), Math.sin(angle)];
    world[name] = [a, b, -b, a, left + cos * x - sin * y, top + sin * x + cos * y];
  }
  return world;
}

/** @param {{format: string, asset: string, steps: Record<string, any>[]}} scenario */
function play({ format, asset, steps }) {
  if (format !== 'stick') return send({ unsupported: `the format ${format}` });
  const { bones, animations } = JSON.parse(new TextDecoder().decode(readFileSync(asset)));
  /** @type {Animation} */
  let animation = { duration: 1, keys: {} };
  /** @type {Record<string, number>} */
  const turns = {};
  let [times, clock, frames] = [0, 0, 0];
  send({ trace: 1, format, producer: 'port.js 1', fields: ['bones'] });
  for (const step of steps) {
    if ('play' in step) [animation, times, clock] = [animations[step.play], step.times ?? 1, 0];
    else if ('turn' in step) turns[step.turn] = step.degrees;
    else if (!('advance' in step)) return send({ unsupported: `the step ${JSON.stringify(step)}` });
    if (!('advance' in step)) continue;
    for (let left = step.frames ?? 1; left > 0; left--) {
      clock += step.advance;
      const { duration, keys } = animation;
      const time = times > 0 && clock >= times * duration ? duration : clock % duration;
      const world = worldMatrices(bones, (name) => degreesAt(keys[name] ?? [], time) + (turns[name] ?? 0));
      send({ frame: frames++, bones: world });
    }
  }
  send({ end: frames });
}

for await (const line of createInterface({ input: process.stdin })) play(JSON.parse(line));
