// What ten times as much of something costs.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATORS } from './generated.js';
import { bench, resourcesOf, rigproof, takeTurns } from './program.js';
import { writeScenario } from './subjects.js';
import { figure, printTable, ratio } from './table.js';

/**
 * @typedef {import('./generated.js').Shape & {frames: number, assets: number}} Size
 * @typedef {'bones' | 'keys' | 'frames' | 'assets'} Measure
 */

const BASE = { bones: 4, keys: 4, frames: 30, assets: 1 };

/** @type {{label: string, grows: Measure, from: Partial<Size>}[]} */
const GROWTHS = [
  { label: 'bones in a chain', grows: 'bones', from: { bones: 400, chain: true } },
  { label: 'bones on one parent', grows: 'bones', from: { bones: 400 } },
  { label: 'keys', grows: 'keys', from: { keys: 1000 } },
  { label: 'frames', grows: 'frames', from: { frames: 4000 } },
  { label: 'assets', grows: 'assets', from: { assets: 30 } },
];

/**
 * Writes the assets into one new folder, with a scenario for the first.
 * @param {import('./generated.js').Generator} generate
 * @param {Size} size
 * @param {string} scratch
 */
function writeCase(generate, size, scratch) {
  const folder = mkdtempSync(join(scratch, 'scaling-'));
  const files = Array.from({ length: size.assets }, (_, i) =>
    Object.entries(generate(`rig${i}`, size)),
  ).flat();
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  return {
    folder,
    scenario: writeScenario(folder, { asset: files[0][0], play: 'move', frames: size.frames }),
  };
}

/**
 * @param {keyof GENERATORS} format
 * @param {Size} size
 * @param {Measure} grows
 * @param {import('./program.js').Plan} plan
 * @returns {() => Promise<import('./program.js').Figures>}
 */
function measuring(format, size, grows, { scratch, seconds }) {
  const { folder, scenario } = writeCase(GENERATORS[format], size, scratch);
  const checked = grows === 'assets' ? folder : scenario;
  // Against our own recordings, neither Node's start nor a reference's growth hides that of rigproof.
  const traces = `${folder}-traces`;
  rigproof(['record', checked, '--reference', `${format}=native`, '--to', traces]);
  return async () => {
    const check = await resourcesOf([
      'check',
      checked,
      '--traces',
      traces,
      '--jobs',
      '1',
      '--out',
      `${folder}-reports`,
    ]);
    if (grows === 'assets') return check;
    const { load, frame } = bench(scenario, seconds / 3);
    return { ...check, load, play: frame * size.frames };
  };
}

/** @param {import('./program.js').Plan} plan */
export async function scaling(plan) {
  const rows = [];
  for (const format of /** @type {(keyof GENERATORS)[]} */ (Object.keys(GENERATORS))) {
    for (const { label, grows, from } of GROWTHS) {
      const size = { ...BASE, ...from };
      const sizes = [size, { ...size, [grows]: size[grows] * 10 }];
      const [small, large] = await takeTurns(
        plan.rounds,
        sizes.map((own) => measuring(format, own, grows, plan)),
      );
      rows.push([
        `${format}, ${size[grows].toLocaleString('en-US')} ${label}`,
        ...['load', 'play', 'cpu'].map((name) => ratio(large[name], small[name])),
        `${figure(small.megabytes || undefined)} to ${figure(large.megabytes || undefined)}`,
      ]);
    }
  }
  printTable(
    'Ten times as many: growth in time',
    ['From', 'Loading', 'Playing', 'Checking', "The check's peak MB"],
    rows,
  );
}
