// Times a reference for `rigproof bench --with reference`: one request in on standard input, one answer out.
import { createInterface } from 'node:readline';

/**
 * @typedef {import('./adapter.js').Scenario} Scenario
 * @typedef {{ms: number, vertices: () => number[]}} Pass The time of all frames, and all
 *   coordinates in the last.
 *
 * @typedef {object} Contestant
 * @property {string} producer
 * @property {(scenario: Scenario) => void} load Reads and parses the files anew.
 * @property {(scenario: Scenario, withVertices: boolean) => Pass} play Plays a newly built rig. All passes
 *   without vertices come first.
 */

const MOST_SAMPLES = 100_000;
const SHORTEST_INTERRUPTED_MS = 1;

/**
 * The milliseconds that `action` takes, less those in which the system ran something else.
 * @param {() => void} action
 */
export function ownMilliseconds(action) {
  const before = processorSeconds();
  const start = performance.now();
  action();
  const elapsed = performance.now() - start;
  const used = (processorSeconds() - before) * 1000;
  // Some systems count a process's time in coarse steps.
  return elapsed < SHORTEST_INTERRUPTED_MS ? elapsed : Math.min(elapsed, used || elapsed);
}

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * What `action` takes in seconds, call by call, after twice as long in which the compiler warms up. Both spans
 * are of the processor's time, or a busy machine would leave the code cold.
 * @param {number} seconds
 * @param {() => number} action Returns its milliseconds.
 */
function sample(seconds, action) {
  /** @param {number} span */
  const repeat = (span) => {
    const times = [];
    const end = processorSeconds() + span;
    do times.push(action() / 1000);
    while (processorSeconds() < end && times.length < MOST_SAMPLES);
    return times;
  };
  repeat(2 * seconds);
  return repeat(seconds);
}

/**
 * @param {Contestant} contestant
 * @param {Scenario & {seconds: number}} request
 */
function measure({ producer, load, play }, { seconds, ...whole }) {
  const lastFrame = whole.steps.findLastIndex((step) => 'advance' in step);
  const scenario = { ...whole, steps: whole.steps.slice(0, lastFrame + 1) };
  const loads = sample(seconds, () => ownMilliseconds(() => load(scenario)));
  const bare_passes = sample(seconds, () => play(scenario, false).ms);
  /** @type {Pass | undefined} */
  let last;
  const passes = sample(seconds, () => (last = play(scenario, true)).ms);
  const sum = last?.vertices().reduce((a, b) => a + b, 0);
  return { producer, loads, bare_passes, passes, vertex_sum: Number.isFinite(sum) ? sum : String(sum) };
}

/** @param {() => Contestant | Promise<Contestant>} prepare */
export async function serveTiming(prepare) {
  console.log = console.info = console.debug = console.error;
  for await (const line of createInterface({ input: process.stdin })) {
    let answer;
    try {
      answer = measure(await prepare(), JSON.parse(line));
    } catch (error) {
      answer = { error: error instanceof Error ? error.message : String(error) };
    }
    process.stdout.write(`${JSON.stringify(answer)}\n`);
  }
}
