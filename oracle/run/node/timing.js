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

/**
 * What `action` takes in seconds, call by call, after as long again in which the compiler warms up.
 * @param {number} seconds
 * @param {() => number} action Returns its milliseconds.
 */
function sample(seconds, action) {
  const repeat = () => {
    const times = [];
    const end = performance.now() + seconds * 1000;
    do times.push(action() / 1000);
    while (performance.now() < end && times.length < MOST_SAMPLES);
    return times;
  };
  repeat();
  return repeat();
}

/**
 * @param {Contestant} contestant
 * @param {Scenario & {seconds: {loading: number, playing: number}}} request
 */
function measure({ producer, load, play }, { seconds, ...whole }) {
  const lastFrame = whole.steps.findLastIndex((step) => 'advance' in step);
  const scenario = { ...whole, steps: whole.steps.slice(0, lastFrame + 1) };
  const loads = sample(seconds.loading, () => {
    const start = performance.now();
    load(scenario);
    return performance.now() - start;
  });
  const bare_passes = sample(seconds.playing, () => play(scenario, false).ms);
  /** @type {Pass | undefined} */
  let last;
  const passes = sample(seconds.playing, () => (last = play(scenario, true)).ms);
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
