// Runs rigproof on the port that has one mistake.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { score } from './score.js';

export const inProject = (/** @type {string} */ path) =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const program = resolve(process.env.RIGPROOF ?? inProject('build/rigproof'));

export const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * @param {{format: string, name: string, feature?: string}} mistake A control has no feature.
 * @param {string[]} checked Arguments of `rigproof check`.
 * @param {string} out Gets a folder of the mistake's name, with the reports.
 */
export async function checkMistake({ format, name, feature }, checked, out) {
  const port = [process.execPath, inProject(`oracle/formats/${format}/mistakes/port.js`)];
  if (feature) port.push(name);
  const report = join(out, name, 'report.json');
  rmSync(report, { force: true });
  const run = spawn(
    program,
    [
      'check',
      ...checked,
      '--jobs',
      '1',
      '--out',
      join(out, name),
      '--port',
      `exec ${port.map(quoted).join(' ')}`,
    ],
    { stdio: ['ignore', 'ignore', 'inherit'] },
  );
  const [status] = await once(run, 'exit');
  if (status !== 0 && status !== 1)
    throw new Error(`rigproof could not judge "${name}"; see ${join(out, name)}`);
  return score(JSON.parse(readFileSync(report, 'utf8')), feature);
}
