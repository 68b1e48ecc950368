// A port whose binary writer follows docs/protocol.md and shares no code with rigproof's.
// Usage: node binary-port.js FAULT [SCENARIO-NAME]. The frames are the DragonBones reference's.
import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { loadCore } from '../../formats/dragonbones/driver/core.js';
import { createRuntime } from '../../formats/dragonbones/driver/runtime.js';
import { toJson } from '../../run/node/trace-writer.js';
import { recordOf } from './plain-binary-writer.js';

const [faultName, onlyScenario] = process.argv.slice(2);
const runtime = createRuntime((await loadCore()).core, 'binary port');
const line = (object) => Buffer.from(`${JSON.stringify(object)}\n`);

function piecesOf(scenario, edit = () => {}) {
  if (!scenario.encodings.includes('binary-1')) return [line({ error: 'no offer' })];
  const rig = runtime.start(scenario);
  const frames = [];
  for (const step of scenario.steps) {
    if (!('advance' in step)) rig.apply(step);
    for (let left = ('advance' in step) ? (step.frames ?? 1) : 0; left > 0; left--)
      frames.push({ ...JSON.parse(toJson(rig.advance(step.advance))), frame: frames.length });
  }
  edit(frames);
  const { format, fields } = runtime;
  const records = frames.map((frame) => recordOf(frame, fields));
  return [line({ trace: 1, format, fields, encoding: 'binary-1' }), ...records, line({ end: frames.length })];
}

const faults = {
  none: piecesOf,
  vertex: (scenario) => piecesOf(scenario, (frames) => (frames[2].slots[1].vertices[3] += 1e-6)),
  short: (scenario) => piecesOf(scenario, (frames) => frames.pop()),
  absurd: (scenario) => [piecesOf(scenario)[0], Buffer.from([0xfb, 0xff, 0xff, 0xff, 0xff])],
  unsupported: (scenario) => [...piecesOf(scenario).slice(0, 3), line({ unsupported: 'two-bone IK' })],
  *crash(scenario) {
    yield Buffer.concat(piecesOf(scenario).slice(0, 4)).subarray(0, -9);
    process.exit(3);
  },
};

for await (const text of createInterface({ input: process.stdin })) {
  const scenario = JSON.parse(text);
  for (const bytes of faults[[undefined, scenario.name].includes(onlyScenario) ? faultName : 'none'](
    scenario,
  ))
    for (let at = 0; at < bytes.length;) at += writeSync(1, bytes, at);
}
