// Checks the fixtures against each mistake in turn, and scores the reports. scripts/mistakes runs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { catalogue, mistakeNamed } from './catalogue.js';
import { REQUIRED_SHARE, score, total } from './score.js';

const USAGE = `usage: scripts/mistakes [--list] [--jobs N] [--out DIR] [MISTAKE...] [-- ARGS]
ARGS go to rigproof check, in place of the DragonBones fixtures and their recordings.`;

const inProject = (/** @type {string} */ path) =>
  fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;
const percent = (/** @type {number} */ part, /** @type {number} */ whole) =>
  `${((100 * part) / Math.max(whole, 1)).toFixed(1)}%`;

function readOptions() {
  const words = process.argv.slice(2);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const { values, positionals } = parseArgs({
    args: words.slice(0, end),
    allowPositionals: true,
    options: {
      list: { type: 'boolean' },
      help: { type: 'boolean' },
      jobs: { type: 'string' },
      out: { type: 'string' },
    },
  });
  const jobs = Number(values.jobs ?? availableParallelism());
  if (!Number.isInteger(jobs) || jobs < 1) throw new Error('--jobs takes a count of 1 or more');
  const fixtures = inProject('fixtures/dragonbones');
  return {
    ...values,
    jobs,
    out: values.out ?? inProject('reports/out/mistakes'),
    mistakes: positionals.length > 0 ? [...new Set(positionals)].map(mistakeNamed) : catalogue,
    checked: end + 1 < words.length ? words.slice(end + 1) : [fixtures, '--traces', fixtures],
  };
}

/**
 * @param {{name: string, feature?: string}} mistake The control has no feature.
 * @param {{out: string, checked: string[]}} options
 */
async function check({ name, feature }, { out, checked }) {
  const port = [process.execPath, fileURLToPath(new URL('port.js', import.meta.url))];
  if (feature) port.push(name);
  const report = join(out, name, 'report.json');
  rmSync(report, { force: true });
  const run = spawn(
    process.env.RIGPROOF ?? inProject('build/rigproof'),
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

/** @param {string[]} cells */
function printRow(...cells) {
  const widths = [28, 21, 15, 28];
  console.log(
    cells
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join('')
      .trimEnd(),
  );
}

/**
 * @param {import('./patches.js').Mistake} mistake
 * @param {import('./score.js').Score} result
 */
function printScore({ name, feature }, { broken, failures, named, right, suspect }) {
  if (broken) printRow(name, feature, `BROKEN: ${broken}`);
  else if (failures === 0) printRow(name, feature, 'NOT CAUGHT');
  else
    printRow(
      name,
      feature,
      `caught in ${failures}`,
      right ? suspect : `WRONG: ${suspect}`,
      `${named} of ${failures}`,
    );
}

/** @param {ReturnType<typeof readOptions>} options */
async function checkAll(options) {
  const control = await check({ name: 'control' }, options);
  printRow('mistake', 'feature', 'scenarios', 'first suspect', 'right in scenarios');
  /** @type {import('./score.js').Score[]} */
  const scores = [];
  const waiting = [...options.mistakes];
  const work = async () => {
    for (let mistake; (mistake = waiting.shift());) {
      const result = await check(mistake, options);
      scores.push(result);
      printScore(mistake, result);
    }
  };
  await Promise.all(Array.from({ length: options.jobs }, work));

  const { caught, right, named, failures, controlPassed, passed } = total(control, scores);
  console.log(`
With no mistake, the port ${controlPassed ? 'passes' : `FAILS ${control.broken ?? ''}`}
Caught: ${caught} of ${scores.length} mistakes (all must be)
First suspect right: ${right} of ${scores.length}, ${percent(right, scores.length)} (${100 * REQUIRED_SHARE}% must be)
In single scenarios: ${named} of ${failures} failures, ${percent(named, failures)}
Reports: ${join(options.out, 'MISTAKE', 'index.html')}`);
  return passed;
}

try {
  const options = readOptions();
  if (options.help) console.log(USAGE);
  else if (options.list) options.mistakes.forEach(({ name, feature, what }) => printRow(name, feature, what));
  else process.exitCode = (await checkAll(options)) ? 0 : 1;
} catch (error) {
  console.error(`mistakes: ${/** @type {Error} */ (error).message}\n${USAGE}`);
  process.exitCode = 2;
}
