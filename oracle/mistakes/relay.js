// A port that is our own runtime, given files or calls as a port with a mistake would understand them.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { decodeText } from '../run/node/text.js';
import { program } from './check.js';

/**
 * @typedef {Record<string, any>} Step
 *
 * @typedef {object} Misreading
 * @property {string} [folder] Of the format's fixtures, that shows it. By default that of its feature's name.
 * @property {(tree: any) => unknown} [asset] Changes the parsed asset.
 * @property {(tree: any) => unknown} [atlas]
 * @property {(steps: Step[]) => Step[]} [steps]
 * @property {(frames: any[]) => unknown} [frames] For what a port reports wrongly after playing it rightly.
 * @property {string[]} [flags] For `rigproof dump`.
 *
 * @typedef {(bytes: Buffer, change: (tree: any) => unknown) => string | Buffer} Rewrite
 */

/**
 * @param {string} name
 * @param {string} feature Where a porter who made it should be sent.
 * @param {string} what
 * @param {Misreading} how
 */
export const mistake = (name, feature, what, how) => ({ name, feature, what, folder: feature, ...how });

/**
 * @param {string} verb
 * @param {(step: Step) => Step | Step[]} instead
 * @returns {(steps: Step[]) => Step[]}
 */
export const replacing = (verb, instead) => (steps) =>
  steps.flatMap((step) => (verb in step ? instead(step) : step));

/** Gives each frame a step of its own. */
export const frameByFrame = replacing('advance', ({ advance, frames = 1 }) =>
  Array(frames).fill({ advance }),
);

/** @type {Rewrite} */
export function rewriteJson(bytes, change) {
  const tree = JSON.parse(decodeText(bytes));
  change(tree);
  return JSON.stringify(tree);
}

/**
 * @param {string} path
 * @param {Rewrite} rewrite
 * @param {(tree: any) => unknown} [change] With none it is rewritten too, so that the control tests that.
 */
const misread = (path, rewrite, change = () => {}) => ({
  name: basename(path),
  content: rewrite(readFileSync(path), change),
});

/**
 * Most scenarios are untouched by a mistake, so ports share their traces through $RIGPROOF_RELAY_TRACES.
 * @param {{name: string, content: string | Buffer}[]} files The asset, and its atlases.
 * @param {{rig: string, steps: Step[]}} calls
 * @param {string[]} flags
 * @param {string} scratch
 */
function traceOf(files, calls, flags, scratch) {
  const key = createHash('sha256').update(JSON.stringify([files, calls, flags]));
  const kept = join(process.env.RIGPROOF_RELAY_TRACES ?? scratch, key.digest('hex'));
  if (existsSync(kept)) return readFileSync(kept);

  for (const { name, content } of files) writeFileSync(join(scratch, name), content);
  const [asset, ...atlases] = files.map(({ name }) => name);
  writeFileSync(
    join(scratch, 'relayed.scenario.json'),
    JSON.stringify({ scenario: 1, asset, atlases, ...calls }),
  );
  const run = spawnSync(program, ['dump', 'relayed.scenario.json', ...flags], {
    cwd: scratch,
    maxBuffer: 1 << 30,
  });
  if (run.status !== 0) throw run.error ?? new Error(String(run.stderr));
  writeFileSync(`${kept}.${process.pid}`, run.stdout);
  renameSync(`${kept}.${process.pid}`, kept);
  return run.stdout;
}

/**
 * @param {any} request
 * @param {Misreading} how
 * @param {Rewrite} rewriteAsset
 * @param {string} scratch
 */
function answer({ asset, atlases, rig, steps }, how, rewriteAsset, scratch) {
  const files = [
    misread(asset, rewriteAsset, how.asset),
    ...atlases.map((/** @type {string} */ atlas) => misread(atlas, rewriteJson, how.atlas)),
  ];
  const flags = ['--encoding', how.frames ? 'jsonl' : 'binary', ...(how.flags ?? [])];
  const trace = traceOf(files, { rig, steps: how.steps?.(steps) ?? steps }, flags, scratch);
  if (!how.frames) return trace;
  const lines = String(trace)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  how.frames(lines.slice(1, -1));
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/**
 * Speaks the adapter protocol, with the mistake that the process's argument names, if it has one.
 * @param {(Misreading & {name: string})[]} catalogue
 * @param {Rewrite} rewriteAsset
 */
export async function relay(catalogue, rewriteAsset) {
  const [, , name] = process.argv;
  const how = name ? catalogue.find((one) => one.name === name) : {};
  if (!how) throw new Error(`there is no mistake "${name}"`);
  const scratch = mkdtempSync(join(tmpdir(), 'rigproof-relay-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      process.stdout.write(answer(JSON.parse(line), how, rewriteAsset, scratch));
    } catch (error) {
      console.log(JSON.stringify({ error: String(error) }));
    }
  }
}
