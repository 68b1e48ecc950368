// Checks the fixtures against each mistake in turn, and scores the reports. scripts/mistakes runs it.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { allMistakes, mistakesNamed } from './catalogues.js';
import { checkMistake, inProject } from './check.js';
import { REQUIRED_SHARE, total } from './score.js';

const USAGE = `usage: scripts/mistakes [--list] [--jobs N] [--out DIR] [FORMAT|MISTAKE...] [-- ARGS]
ARGS go to rigproof check, in place of the format's fixtures and their recordings.`;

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
  const mistakes = positionals.length > 0 ? [...new Set(positionals.flatMap(mistakesNamed))] : allMistakes;
  const formats = [...new Set(mistakes.map(({ format }) => format))];
  const checked = words.slice(end + 1);
  if (checked.length > 0 && formats.length > 1)
    throw new Error('with ARGS, name one format or some of its mistakes');
  return {
    ...values,
    jobs,
    out: values.out ?? inProject('reports/out/mistakes'),
    mistakes,
    formats,
    checked,
  };
}

/** @param {string[]} cells */
function printRow(...cells) {
  const widths = [31, 26, 15, 28];
  console.log(
    cells
      .map((cell, i) => cell.padEnd(widths[i] ?? 0))
      .join('')
      .trimEnd(),
  );
}

/**
 * @param {import('./catalogues.js').Mistake} mistake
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

/**
 * @param {string} format
 * @param {ReturnType<typeof readOptions>} options
 */
async function checkFormat(format, options) {
  const fixtures = inProject(`fixtures/${format}`);
  const checked = options.checked.length > 0 ? options.checked : [fixtures, '--traces', fixtures];
  const control = await checkMistake({ format, name: `${format}-control` }, checked, options.out);
  printRow(`${format} mistake`, 'feature', 'scenarios', 'first suspect', 'right in scenarios');
  /** @type {import('./score.js').Score[]} */
  const scores = [];
  const waiting = options.mistakes.filter((mistake) => mistake.format === format);
  const work = async () => {
    for (let mistake; (mistake = waiting.shift());) {
      const result = await checkMistake(mistake, checked, options.out);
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
Reports: ${join(options.out, 'MISTAKE', 'index.html')}\n`);
  return passed;
}

/** @param {ReturnType<typeof readOptions>} options */
async function checkAll(options) {
  const traces = mkdtempSync(join(tmpdir(), 'rigproof-mistakes-'));
  process.on('exit', () => rmSync(traces, { recursive: true, force: true }));
  process.env.RIGPROOF_RELAY_TRACES = traces;
  let passed = true;
  for (const format of options.formats) passed = (await checkFormat(format, options)) && passed;
  return passed;
}

try {
  const options = readOptions();
  if (options.help) console.log(USAGE);
  else if (options.list)
    options.mistakes.forEach((one) => printRow(one.name, one.feature, one.format, one.what));
  else process.exitCode = (await checkAll(options)) ? 0 : 1;
} catch (error) {
  console.error(`mistakes: ${/** @type {Error} */ (error).message}\n${USAGE}`);
  process.exitCode = 2;
}
