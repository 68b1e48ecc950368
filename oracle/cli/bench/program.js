// Runs rigproof and measures it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * @typedef {{format: string, command: string}} Peer
 * @typedef {{rounds: number, seconds: number, scratch: string, peers: Peer[], corpus?: string}} Plan
 * @typedef {Record<string, number>} Figures
 */

export const root = fileURLToPath(new URL('../../..', import.meta.url));
const program = process.env.RIGPROOF ?? join(root, 'build/rigproof');

/**
 * Returns its standard output. It must succeed.
 * @param {string[]} args
 */
export function rigproof(args) {
  const run = spawnSync(program, args, { encoding: 'utf8', maxBuffer: Infinity });
  if (run.status !== 0) throw new Error(`rigproof ${args.join(' ')} failed: ${run.error ?? run.stderr}`);
  return run.stdout;
}

/**
 * @param {string} line What `rigproof bench` prints.
 * @returns {Figures}
 */
export function figuresOf(line) {
  const result = JSON.parse(line);
  return {
    frame: result.best_us_per_frame,
    oneByOne: result.best_us_one_by_one,
    advance: result.best_us_per_advance,
    load: result.best_load_ms,
    bytes: result.bytes_per_instance,
    sum: result.vertex_sum,
  };
}

/**
 * @param {string} scenario
 * @param {number} seconds
 * @param {string[]} flags
 */
export function bench(scenario, seconds, flags = []) {
  return figuresOf(rigproof(['bench', scenario, '--seconds', String(seconds), ...flags]));
}

/**
 * Times of different frames must not be compared.
 * @param {string} label
 * @param {Figures} ours
 * @param {Figures} theirs
 * @param {number} tolerance
 */
export function requireSameFrames(label, ours, theirs, tolerance) {
  if (Math.abs(ours.sum - theirs.sum) <= tolerance * Math.max(1, Math.abs(theirs.sum))) return;
  throw new Error(`${label}: the sides drew different frames, with the sums ${ours.sum} and ${theirs.sum}`);
}

/** @param {string} pid */
function peakMegabytes(pid) {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1000;
  } catch {
    return 0; // It has just ended.
  }
}

/**
 * The processor's time and the peak memory of a run.
 * @param {string[]} args
 * @param {number} [expectedStatus]
 * @returns {Promise<Figures>}
 */
export async function resourcesOf(args, expectedStatus = 0) {
  // Node does not tell a child's time, and a shell does.
  const script = `TIMEFORMAT='%3U %3S'; time { (echo $BASHPID; exec "$@" >&2); }`;
  const shell = spawn('bash', ['-c', script, 'bash', program, ...args], {
    env: { ...process.env, LC_ALL: 'C' },
  });
  let [pid, output, megabytes] = ['', '', 0];
  shell.stdout.on('data', (text) => (pid = String(text).trim()));
  shell.stderr.on('data', (text) => (output += text));
  const watch = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(pid))), 4);
  const [status] = await once(shell, 'close');
  clearInterval(watch);
  if (status !== expectedStatus)
    throw new Error(`rigproof ${args.join(' ')} exited ${status}:\n${output.slice(-2000)}`);
  const [user, system] = output.trim().split(/\s/).slice(-2).map(Number);
  return { cpu: user + system, megabytes };
}

/**
 * Lets the sides take turns, and keeps the least of each figure. A busy spell then slows all sides or none.
 * @param {number} rounds
 * @param {(() => Figures | Promise<Figures>)[]} sides
 */
export async function takeTurns(rounds, sides) {
  /** @type {Figures[]} */
  const best = sides.map(() => ({}));
  for (let round = 0; round < rounds; round++) {
    for (const [i, side] of sides.entries()) {
      for (const [name, value] of Object.entries(await side())) {
        best[i][name] = Math.min(best[i][name] ?? value, value);
      }
    }
  }
  return best;
}
