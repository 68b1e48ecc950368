// The adapter protocol for a runtime written in JS: scenarios in on standard input, traces out.
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { format } from 'node:util';
import { TraceWriter, toJson } from './trace-writer.js';

/**
 * @typedef {import('./trace-writer.js').Frame} Frame
 * @typedef {Record<string, any>} Step
 * @typedef {{asset: string, atlases: string[]}} AssetFiles
 * @typedef {AssetFiles & {id: string, name: string, format: string, rig: string, steps: Step[],
 *   want?: string[]}} Scenario
 * @typedef {{name: string, duration: number, keys: number[]}} AnimationEntry
 * @typedef {{rigs: {name: string, values_per_frame: number, animations: AnimationEntry[]}[],
 *   fades?: boolean, warnings?: string[]}} Catalog See scenarios/include/scenarios/catalog.h.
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
 * @property {(scenario: Scenario) => Rig} start Builds a new rig.
 * @property {(files: AssetFiles) => Catalog} [describe] Only a reference is asked this.
 */

/** Thrown to answer `unsupported`. From a reference it means that it cannot judge the scenario. */
export class Unsupported extends Error {}

const FLUSH_AT = 1 << 16;
let unwritten = '';

// Writing blocks while the reader is behind, so a long trace never piles up in memory.
function flush() {
  const bytes = Buffer.from(unwritten);
  unwritten = '';
  for (let at = 0; at < bytes.length;) {
    try {
      at += writeSync(1, bytes, at);
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === 'EPIPE') process.exit(0);
      if (code !== 'EAGAIN') throw error;
    }
  }
}

/** @param {string} line */
function send(line) {
  unwritten += `${line}\n`;
  if (unwritten.length >= FLUSH_AT) flush();
}

/**
 * @param {Runtime} runtime
 * @param {Scenario} scenario
 */
function play(runtime, scenario) {
  if (scenario.format !== runtime.format) throw new Unsupported(`the format ${scenario.format}`);
  const rig = runtime.start(scenario);
  try {
    send(toJson({ trace: 1, format: runtime.format, producer: runtime.producer, fields: runtime.fields }));
    const writer = new TraceWriter();
    for (const step of scenario.steps) {
      if (!('advance' in step)) rig.apply(step);
      else for (let left = step.frames ?? 1; left > 0; left--) send(writer.line(rig.advance(step.advance)));
    }
    send(toJson({ end: writer.frames }));
  } finally {
    rig.dispose?.();
  }
}

/**
 * Answers requests until the input ends. What the runtime logs goes to standard error.
 * @param {Runtime} runtime
 */
export async function serve(runtime) {
  console.log = console.info = console.debug = (...parts) => console.error(format(...parts));
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    if (line.trim() === '') continue;
    try {
      const request = JSON.parse(line);
      if ('describe' in request && runtime.describe)
        send(toJson({ catalog: 1, ...runtime.describe(request) }));
      else play(runtime, request);
    } catch (error) {
      const why = error instanceof Error ? error.message : String(error);
      send(toJson(error instanceof Unsupported ? { unsupported: why } : { error: why }));
    }
    flush();
  }
}
