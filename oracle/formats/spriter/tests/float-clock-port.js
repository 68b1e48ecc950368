// A port that adds up its milliseconds in a float32, and is otherwise our runtime. It knows only `play` and `advance`.
// Its first argument says how it converts a step. The second may name a fault that it has besides.
import { createInterface } from 'node:readline';
import { parseLines, rigproof, toLines } from '../../../cli/tests/harness.js';
import { scenarioFile } from './player.js';

const CONVERSIONS = {
  'rounds-first': (seconds) => Math.fround(Math.fround(seconds) * 1000),
  'rounds-last': (seconds) => Math.fround(seconds * 1000),
};

const FAULTS = {
  none: {},
  // Some thirty times the drift, but still only a fraction of a millisecond.
  'runs-fast': { speed: 1.0001 },
  // It shows only after drift has made the colour wrong.
  'never-quite-vanishes': { frame: ({ slots: [{ color }] }) => (color[3] = Math.max(color[3], 0.001)) },
  'never-finishes': { frame: (frame) => (frame.events = []) },
};

const convert = CONVERSIONS[process.argv[2]];
const fault = FAULTS[process.argv[3] ?? 'none'];

function asTheClockTakesThem(steps) {
  let time = 0;
  return steps.flatMap((step) => {
    if ('play' in step) time = 0;
    if (!('advance' in step)) return step;
    return Array.from({ length: step.frames ?? 1 }, () => {
      const before = time;
      time = Math.fround(time + convert(step.advance * (fault.speed ?? 1)));
      return { advance: (time - before) / 1000 };
    });
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const { asset, atlases, rig, steps } = JSON.parse(line);
  const scenario = scenarioFile({ asset, atlases, rig, steps: asTheClockTakesThem(steps) });
  const trace = parseLines(rigproof(['dump', scenario]).stdout);
  if (fault.frame) trace.slice(1, -1).forEach(fault.frame);
  process.stdout.write(toLines(trace));
}
