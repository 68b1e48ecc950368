// What the tests of explore and shrink share.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, rigproof, root, scratch } from '../../cli/tests/harness.js';

export function explore(args, out = join(scratch(), 'out')) {
  const run = rigproof(['explore', ...args.map(String), '--out', out]);
  const file = join(out, 'report.json');
  return { ...run, out, report: existsSync(file) ? readJson(file) : undefined };
}

export function shrink(args, out = join(scratch(), 'small')) {
  return { ...rigproof(['shrink', ...args, '--out', out]), out, file: join(out, 'scenario.json') };
}

/** The `--port` flag for one of the ports in picky-port.js. */
export const pickyPort = (name) => [
  '--port',
  `node '${join(root, 'oracle/explore/tests/picky-port.js')}' ${name}`,
];

/** Every file below a folder, by its path from there. */
export function contents(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((entry) => join(entry.parentPath ?? entry.path, entry.name)).sort();
  return Object.fromEntries(
    paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'latin1')]),
  );
}

export const framesOf = (scenario) =>
  scenario.steps.reduce((sum, step) => sum + ('advance' in step ? (step.frames ?? 1) : 0), 0);
