// The command line of scripts/mutants. docs/mistakes.md says what it measures.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { inProject } from '../../../../mistakes/check.js';
import { describe, loadCatalogue, mutantNumbered, shuffled } from './catalogue.js';
import { SAMPLES, scoreCauses } from './causes.js';
import { INFECTED, REACHED } from './cores.js';
import { portCommand, RECORDED_FIXTURES, scenariosByAsset } from './program.js';
import { FailureSearch } from './failure-search.js';

const USAGE = `usage: scripts/mutants [OPTIONS] [MUTANT...] [-- ARGS]
Plays the fixtures with each mutant, and lists the outcomes in mutants.txt. ARGS name further assets and
scenarios, as for rigproof check: a mutant that passes the fixtures and fails one of those is missed.
  --count N        Only a random sample of N mutants (with --causes, 120 by default)
  --seed TEXT      Another sample
  --tries N        Play a mutant on at most N further assets on which it has an effect (default: 20)
  --causes SAMPLE  Score the first cause of each report instead, on the sample ${SAMPLES.join(' or ')}
  --resume         Believe what the last run found, as the driver has not changed; with --causes, keep its sample
  --rerank         With --causes, only rank the last run's verdicts anew
  --port           Print what each MUTANT changes, and its command for rigproof's --port
  --out DIR        Where the results go (default: reports/out/mutants)`;

const REQUIRED_SHARE = 0.95;

/**
 * @typedef {import('./catalogue.js').Catalogue} Catalogue
 * @typedef {import('./catalogue.js').Mutant} Mutant
 * @typedef {import('./failure-search.js').Fate} Fate
 */

function readOptions() {
  const words = process.argv.slice(2);
  const end = words.includes('--') ? words.indexOf('--') : words.length;
  const [text, flag] = /** @type {const} */ ([{ type: 'string' }, { type: 'boolean' }]);
  const { values, positionals } = parseArgs({
    args: words.slice(0, end),
    allowPositionals: true,
    options: {
      count: text,
      seed: text,
      tries: text,
      causes: text,
      out: text,
      resume: flag,
      rerank: flag,
      port: flag,
      help: flag,
    },
  });
  const countOf = (/** @type {'count' | 'tries'} */ name, /** @type {number} */ otherwise) => {
    if (!/^[1-9]\d*$/.test(values[name] ?? '1')) throw new Error(`--${name} takes a count of 1 or more`);
    return Number(values[name] ?? otherwise);
  };
  if (values.causes && !SAMPLES.includes(values.causes))
    throw new Error(`--causes takes ${SAMPLES.join(' or ')}`);
  return {
    ...values,
    count: countOf('count', values.causes ? 120 : Infinity),
    tries: countOf('tries', 20),
    out: values.out ?? inProject('reports/out/mutants'),
    ids: positionals,
    further: words.slice(end + 1),
  };
}

const OUTCOMES = {
  caught: 'a value or an event of a fixture is wrong',
  throws: 'it throws or hangs in a fixture, and so is caught too',
  missed: 'it passes the fixtures, and fails a further asset',
  hidden: 'it changes something in the core, but no trace',
  inert: 'its code runs, and always does what the original does',
  unreached: 'its code never runs',
};

/**
 * @param {Fate} fate On the fixtures.
 * @param {Fate} [further]
 * @returns {keyof OUTCOMES}
 */
function outcomeOf(fate, further) {
  if (fate.failure) return fate.throws ? 'throws' : 'caught';
  if (further?.failure) return 'missed';
  const marks = fate.marks | (further?.marks ?? 0);
  return marks & INFECTED ? 'hidden' : marks & REACHED ? 'inert' : 'unreached';
}

/**
 * @param {Catalogue} catalogue
 * @param {Mutant[]} mutants
 * @param {ReturnType<typeof readOptions>} options
 */
function measureFixtures(catalogue, mutants, { out, resume, further, tries }) {
  const folder = join(out, 'outcomes');
  if (!resume) rmSync(folder, { recursive: true, force: true });
  const furtherAssets = further.length > 0 ? scenariosByAsset(further) : [];
  const search = new FailureSearch(catalogue, folder);
  const fates = search.run(mutants, scenariosByAsset(RECORDED_FIXTURES));
  const survivors = mutants.filter((mutant) => !fates.get(mutant)?.failure);
  const furtherFates = search.run(survivors, furtherAssets, tries);

  const rows = [...fates].map(([mutant, fate]) => ({
    mutant,
    outcome: outcomeOf(fate, furtherFates.get(mutant)),
    failure: fate.failure ?? furtherFates.get(mutant)?.failure ?? '',
  }));
  const lines = rows.map(({ mutant, outcome, failure }) => [
    mutant.id,
    outcome,
    describe(catalogue, mutant),
    failure,
  ]);
  writeFileSync(join(out, 'mutants.txt'), lines.map((cells) => `${cells.join('\t')}\n`).join(''));

  const count = (/** @type {string} */ name) => rows.filter(({ outcome }) => outcome === name).length;
  for (const [name, meaning] of Object.entries(OUTCOMES))
    console.log(`${String(count(name)).padStart(6)} ${name}: ${meaning}`);
  const caught = mutants.length - survivors.length;
  const share = (/** @type {number} */ whole) =>
    `${caught} of ${whole}, ${((100 * caught) / (whole || 1)).toFixed(1)}%`;
  console.log(`\nCaught of all: ${share(mutants.length)}`);
  if (furtherAssets.length > 0)
    console.log(
      `Caught of those seen to change a trace: ${share(caught + count('missed'))} (${100 * REQUIRED_SHARE}% must be)`,
    );
  console.log(`List: ${join(out, 'mutants.txt')}`);
  return caught >= REQUIRED_SHARE * (caught + count('missed'));
}

/** @param {ReturnType<typeof readOptions>} options */
async function run(options) {
  const catalogue = await loadCatalogue();
  const named = [...new Set(options.ids)].map((id) => mutantNumbered(catalogue, id));
  if (options.port) {
    for (const mutant of named) console.log(`# ${describe(catalogue, mutant)}\n${portCommand(mutant)}`);
    return true;
  }
  if (options.causes) return scoreCauses(catalogue, options.causes, { ...options, only: named });
  const mutants =
    named.length > 0 ? named : shuffled(catalogue.mutants, options.seed ?? '').slice(0, options.count);
  // Mutants complain on the console, as the core does of a bad file.
  console.warn = console.assert = () => {};
  return measureFixtures(
    catalogue,
    mutants.sort((a, b) => a.id - b.id),
    options,
  );
}

try {
  const options = readOptions();
  if (options.help) console.log(USAGE);
  else process.exitCode = (await run(options)) ? 0 : 1;
} catch (error) {
  console.error(`mutants: ${/** @type {Error} */ (error).message}`);
  process.exitCode = 2;
}
