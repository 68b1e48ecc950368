// A port that hands each scenario to our own runtime, with the mistake that its argument names, if any.
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseLines, readJson, rigproof, scratch, toLines, write } from '../../../cli/tests/harness.js';

const mistakes = {
  silent: { frame: (frame) => (frame.audio = []) },
  slow: { frame: (frame) => (frame.bones.b[4] *= 0.9) },
  'hard-ik': { document: ({ skeleton }) => skeleton.ik?.forEach((constraint) => (constraint.softness = 0)) },
};
const mistake = mistakes[process.argv[2]] ?? {};
const folder = scratch();

for await (const line of createInterface({ input: process.stdin })) {
  const { asset, steps } = JSON.parse(line);
  const document = readJson(asset);
  mistake.document?.(document);
  const scenario = { scenario: 1, asset: write(join(folder, 'relayed.obone'), document), steps };
  const run = rigproof(['dump', write(join(folder, 'relayed.scenario.json'), scenario)]);
  const lines = run.status === 0 ? parseLines(run.stdout) : [{ error: run.stderr }];
  lines.filter((each) => each.bones).forEach((frame) => mistake.frame?.(frame));
  process.stdout.write(toLines(lines));
}
