// What ten times as much of something costs.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GENERATORS } from './generated.js';
import { bench, resourcesOf, rigproof, takeTurns } from './program.js';
import { writeScenario } from './subjects.js';
import { figure, printTable, ratio } from './table.js';

/**
 * @typedef {import('./generated.js').Shape & {frames: number, assets: number}} Size
 * @typedef {'bones' | 'keys' | 'frames' | 'assets' | 'animations'} Measure
 * @typedef {keyof GENERATORS} Format
 * @typedef {import('./program.js').Plan} Plan
 * @typedef {(() => Promise<import('./program.js').Figures>) | undefined} Measurement
 */

const BASE = { bones: 4, keys: 4, animations: 1, spacing: 2, frames: 30, assets: 1 };

/** @type {{label: string, grows: Measure, from: Partial<Size>, measuring?: typeof passingCheck}[]} */
const GROWTHS = [
  { label: 'bones in a chain', grows: 'bones', from: { bones: 400, chain: true } },
  { label: 'bones on one parent', grows: 'bones', from: { bones: 400 } },
  {
    label: 'wrong bones in a chain',
    grows: 'bones',
    from: { bones: 400, chain: true },
    measuring: failingCheck,
  },
  { label: 'wrong bones on one parent', grows: 'bones', from: { bones: 400 }, measuring: failingCheck },
  { label: 'keys', grows: 'keys', from: { keys: 1000 } },
  { label: 'frames', grows: 'frames', from: { frames: 4000 } },
  { label: 'assets', grows: 'assets', from: { assets: 30 } },
  { label: 'animations, uncached', grows: 'animations', from: { animations: 400 }, measuring: uncachedCheck },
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
    asset: join(folder, files[0][0]),
    scenario: writeScenario(folder, { asset: files[0][0], play: 'move', frames: size.frames }),
  };
}

/**
 * Against our own recordings, neither Node's start nor a reference's growth hides that of rigproof.
 * @param {Format} format
 * @param {string} checked
 * @param {string} folder
 */
function checkOfRecordings(format, checked, folder) {
  const traces = `${folder}-traces`;
  rigproof(['record', checked, '--reference', `${format}=native`, '--to', traces]);
  return ['check', checked, '--traces', traces, '--jobs', '1', '--out', `${folder}-reports`];
}

/**
 * @param {Format} format
 * @param {Size} size
 * @param {Plan} plan
 * @returns {Measurement}
 */
function passingCheck(format, size, { scratch, seconds }) {
  const { folder, scenario } = writeCase(GENERATORS[format], size, scratch);
  const args = checkOfRecordings(format, size.assets > 1 ? folder : scenario, folder);
  return async () => {
    const check = await resourcesOf(args);
    if (size.assets > 1) return check;
    const { load, frame } = bench(scenario, seconds / 3);
    return { ...check, load, play: frame * size.frames };
  };
}

/**
 * The port answers with the trace of a rig whose bones all stand elsewhere.
 * @type {typeof passingCheck}
 */
function failingCheck(format, size, { scratch }) {
  const { folder, scenario } = writeCase(GENERATORS[format], size, scratch);
  const other = writeCase(GENERATORS[format], { ...size, spacing: size.spacing + 1 }, scratch);
  const trace = join(other.folder, 'wrong.jsonl');
  writeFileSync(trace, rigproof(['dump', other.scenario]));
  const port = `while read -r line; do cat '${trace.replaceAll("'", "'\\''")}'; done`;
  const args = [...checkOfRecordings(format, scenario, folder), '--port', port];
  return () => resourcesOf(args, 1);
}

/**
 * With the time of the live reference, if the format has one here.
 * @type {typeof passingCheck}
 */
function uncachedCheck(format, size, { scratch }) {
  const player = process.env.RIGPROOF_SPRITER_PLAYER;
  const reference = {
    dragonbones: [],
    spriter: player && ['--reference', `spriter=${player}`],
    openbone: undefined,
  }[format];
  if (!reference) return undefined;
  const { folder, asset } = writeCase(GENERATORS[format], size, scratch);
  const args = ['check', asset, ...reference, '--cache', 'off', '--jobs', '1', '--out', `${folder}-reports`];
  return () => resourcesOf(args);
}

/** @param {Plan} plan */
export async function scaling(plan) {
  const rows = [];
  for (const format of /** @type {Format[]} */ (Object.keys(GENERATORS))) {
    for (const { label, grows, from, measuring = passingCheck } of GROWTHS) {
      const size = { ...BASE, ...from };
      const sizes = [size, { ...size, [grows]: size[grows] * 10 }];
      const sides = sizes.flatMap((own) => measuring(format, own, plan) ?? []);
      if (sides.length === 0) continue;
      const [small, large] = await takeTurns(plan.rounds, sides);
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
