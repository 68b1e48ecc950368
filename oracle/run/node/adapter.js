// The adapter protocol for a runtime written in JS: scenarios in on standard input, traces out.
import { createInterface } from 'node:readline';
import { format } from 'node:util';
import { BINARY_ENCODING, BinaryWriter } from './binary-writer.js';
import { identify } from './identity.js';
import { Output } from './output.js';
import { TraceWriter, toJson } from './trace-writer.js';

/**
 * @typedef {import('./trace-writer.js').Frame} Frame
 * @typedef {Record<string, any>} Step
 * @typedef {{asset: string, atlases: string[]}} AssetFiles
 * @typedef {AssetFiles & {id: string, name: string, format: string, rig: string, steps: Step[],
 *   want?: string[], encodings?: string[]}} Scenario
 * @typedef {{name: string, duration: number, keys: number[]}} AnimationEntry
 * @typedef {{rigs: {name: string, values_per_frame: number, animations: AnimationEntry[], skins?: string[]}[],
 *   fades?: boolean, reverses?: boolean, warnings?: string[], producer?: string, reads?: string[],
 *   notes?: string[]}} Catalog
 *   See scenarios/include/scenarios/catalog.h and oracle/run/src/adapter/reference_scope.h.
 *
 * @typedef {object} Rig
 * @property {(step: Step) => void} apply Any step but `advance`.
 * @property {(seconds: number) => Frame} advance
 * @property {() => void} [dispose]
 *
 * @typedef {object} Runtime
 * @property {string} format
 * @property {string} producer
 * @property {string[]} fields
 * @property {boolean} [binary] Whether to take up the offer of the binary encoding. Each frame must then be
 *   whole, and nothing in it may change after `advance` has returned it.
 * @property {(scenario: Scenario) => Rig} start Builds a new rig.
 * @property {(files: AssetFiles) => Catalog} [describe] Only a reference is asked this.
 */

/** Thrown to answer `unsupported`. From a reference it means that it cannot judge the scenario. */
export class Unsupported extends Error {}

const output = new Output();

/** @param {object} line */
const send = (line) => output.line(toJson(line));

/**
 * Writes the header, and returns what writes the frames.
 * @param {Runtime} runtime
 * @param {Scenario} scenario
 * @returns {{write: (frame: Frame) => void}}
 */
function startTrace({ format, producer, fields, binary }, { encodings }) {
  const encoding = binary && encodings?.includes(BINARY_ENCODING) ? BINARY_ENCODING : undefined;
  send({ trace: 1, format, producer, fields, encoding });
  if (encoding) return new BinaryWriter(output, fields);
  const lines = new TraceWriter();
  return { write: (frame) => output.line(lines.line(frame)) };
}

/**
 * @param {Runtime} runtime
 * @param {Scenario} scenario
 */
function play(runtime, scenario) {
  if (scenario.format !== runtime.format) throw new Unsupported(`the format ${scenario.format}`);
  const rig = runtime.start(scenario);
  try {
    const writer = startTrace(runtime, scenario);
    let frames = 0;
    for (const step of scenario.steps) {
      if (!('advance' in step)) {
        rig.apply(step);
        continue;
      }
      for (let left = step.frames ?? 1; left > 0; left--, frames++) {
        writer.write(rig.advance(step.advance));
        output.flushIfFull();
      }
    }
    send({ end: frames });
  } finally {
    rig.dispose?.();
  }
}

/**
 * @param {Runtime} runtime
 * @param {any} request
 */
function answer(runtime, request) {
  if (runtime.describe && 'describe' in request) send({ catalog: 1, ...runtime.describe(request) });
  else if (runtime.describe && 'identify' in request) send({ identity: identify(runtime.producer) });
  else play(runtime, request);
}

/**
 * Answers requests until the input ends. What the runtime logs goes to standard error.
 * @param {Runtime[]} runtimes One for each format.
 */
export async function serve(...runtimes) {
  console.log = console.info = console.debug = (...parts) => console.error(format(...parts));
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === '') continue;
    try {
      const request = JSON.parse(line);
      answer(runtimes.find((runtime) => runtime.format === request.format) ?? runtimes[0], request);
    } catch (error) {
      const why = error instanceof Error ? error.message : String(error);
      send(error instanceof Unsupported ? { unsupported: why } : { error: why });
    }
    output.flush();
  }
}
