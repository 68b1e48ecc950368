// Asks whether the first cause in a mutant's report is a feature of the method that it sits in.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REQUIRED_SHARE } from '../../../../mistakes/score.js';
import { describe, shuffled } from './catalogue.js';
import { ProbingCore, SwitchingCore } from './cores.js';
import { featuresOf } from './features.js';
import { portCommand, RECORDED_FIXTURES, rigproof, scenariosByAsset } from './program.js';
import { Trial } from './trial.js';

/**
 * @typedef {import('./catalogue.js').Catalogue} Catalogue
 * @typedef {import('./catalogue.js').Mutant} Mutant
 * @typedef {{id: number, filters: string[]}} Member A mutant of a sample, and the scenarios that it fails.
 */

export const SAMPLES = ['tuning', 'held-out'];

const readJson = (/** @type {string} */ path) => JSON.parse(readFileSync(path, 'utf8'));
const literalGlob = (/** @type {string} */ text) => text.replace(/[*?\\:]/g, '\\$&');

/**
 * The mutants that have a feature are shuffled and dealt to the samples in turn. A sample takes the first that
 * fail a scenario and throw in none, since a crash has no feature.
 * @param {Catalogue} catalogue
 * @param {string} sample
 * @param {number} count
 */
function drawSample(catalogue, sample, count) {
  const candidates = shuffled(catalogue.mutants, 'causes')
    .filter(({ method }) => featuresOf(catalogue.methods[method].name).length > 0)
    .filter((_, index) => SAMPLES[index % SAMPLES.length] === sample)
    .slice(0, 4 * count + 20);
  const [core, probe] = [new SwitchingCore(catalogue), new ProbingCore(catalogue, candidates)];
  const trials = scenariosByAsset(RECORDED_FIXTURES).map((scenarios) => new Trial(core, probe, scenarios));
  /** @type {Member[]} */
  const members = [];
  for (const mutant of candidates) {
    if (members.length === count) break;
    const filters = filtersOfFailures(trials, mutant);
    if (filters.length > 0) members.push({ id: mutant.id, filters });
  }
  return members;
}

/**
 * @param {Trial[]} trials
 * @param {Mutant} mutant
 * @returns {string[]} None if it throws anywhere.
 */
function filtersOfFailures(trials, mutant) {
  const filters = [];
  for (const trial of trials) {
    for (const { scenario, throws } of trial.failures(mutant)) {
      if (throws) return [];
      filters.push(`${scenario.asset.split('/').slice(-2).join('/')}:${literalGlob(scenario.name)}`);
    }
  }
  return filters;
}

/**
 * @param {string} folder
 * @param {Mutant} [mutant]
 * @param {string[]} [filters]
 */
function check(folder, mutant, filters = []) {
  const only = filters.flatMap((filter) => ['--filter', filter]);
  rigproof([
    'check',
    ...RECORDED_FIXTURES,
    '--jobs',
    '1',
    '--out',
    folder,
    '--port',
    portCommand(mutant),
    ...only,
  ]);
  return readJson(join(folder, 'report.json'));
}

/**
 * The report of a whole check, for the price of the scenarios that fail: the others have the verdicts that they
 * have without a mutant.
 * @param {string} folder
 * @param {any} control
 * @param {any} failures
 */
function completed(folder, control, failures) {
  const assets = control.assets.map((/** @type {any} */ asset) => {
    const failing = failures.assets.find((/** @type {any} */ other) => other.path === asset.path);
    const scenarios = asset.scenarios.map((/** @type {any} */ scenario) => ({
      ...(failing?.scenarios.find((/** @type {any} */ { name }) => name === scenario.name) ?? scenario),
      index: scenario.index,
    }));
    return { ...asset, scenarios };
  });
  const verdicts = join(folder, 'verdicts');
  mkdirSync(verdicts, { recursive: true });
  writeFileSync(join(verdicts, 'report.json'), JSON.stringify({ ...failures, assets }));
  rigproof(['merge', verdicts, '--out', join(folder, 'whole')]);
  rmSync(verdicts, { recursive: true });
  return readJson(join(folder, 'whole/report.json'));
}

/**
 * @param {Catalogue} catalogue
 * @param {string} sample
 * @param {{out: string, count: number, only: Mutant[], resume?: boolean, rerank?: boolean}} options
 * @returns {boolean} Whether enough first causes are right.
 */
export function scoreCauses(catalogue, sample, { out, count, only, resume, rerank }) {
  const list = join(out, sample, 'sample.json');
  mkdirSync(join(out, sample), { recursive: true });
  if (!resume && !rerank) writeFileSync(list, JSON.stringify(drawSample(catalogue, sample, count)));
  const members = /** @type {Member[]} */ (readJson(list))
    .slice(0, count)
    .filter(({ id }) => only.length === 0 || only.some((mutant) => mutant.id === id));
  /** @type {(name: string, mutant?: Mutant, filters?: string[]) => any} */
  const reportOf = (name, mutant, filters) =>
    rerank
      ? readJson(join(out, sample, name, 'report.json'))
      : check(join(out, sample, name), mutant, filters);

  const control = reportOf('control');
  if (control.summary.exit_status !== 0) throw new Error('the core fails the fixtures without a mutant');
  const scores = members.map(({ id, filters }) => {
    const mutant = catalogue.mutants[id];
    const failures = reportOf(String(id), mutant, filters);
    if (failures.summary.failed !== filters.length)
      throw new Error(
        `mutant ${id} should fail ${filters.length} scenarios, and fails ${failures.summary.failed}`,
      );
    const [cause] = completed(join(out, sample, String(id)), control, failures).causes;
    const features = featuresOf(catalogue.methods[mutant.method].name);
    const right = features.includes(cause.suspect);
    console.log(`${right ? 'right' : 'WRONG'} ${id} (${features.join(', ')}): "${cause.title}"`);
    console.log(`      ${describe(catalogue, mutant)}`);
    return { features, right };
  });

  const share = (/** @type {typeof scores} */ some) =>
    `${some.filter(({ right }) => right).length} of ${some.length}`;
  const featureless = catalogue.mutants.filter(
    ({ method }) => featuresOf(catalogue.methods[method].name).length === 0,
  );
  console.log(`
First cause right: ${share(scores)} (${100 * REQUIRED_SHARE}% must be)
In methods with a single feature: ${share(scores.filter(({ features }) => features.length === 1))}
Without a feature, and so in no sample: ${featureless.length} of ${catalogue.mutants.length} mutants
Reports: ${join(out, sample, 'MUTANT/whole/index.html')}`);
  return scores.length > 0 && scores.filter(({ right }) => right).length >= REQUIRED_SHARE * scores.length;
}
