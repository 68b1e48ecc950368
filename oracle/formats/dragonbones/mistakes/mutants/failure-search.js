// Finds, for each mutant, the first scenario that it fails.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { digest } from './catalogue.js';
import { INFECTED, ProbingCore, SwitchingCore } from './cores.js';
import { Trial } from './trial.js';

/**
 * @typedef {import('./catalogue.js').Mutant} Mutant
 * @typedef {import('./cores.js').Scenario} Scenario
 * @typedef {{marks: number, tries: number, failure?: string, throws?: boolean}} Fate
 *   `tries` counts the assets that it infects.
 * @typedef {Record<number, number | {failure: string, throws: boolean}>} Outcomes
 *   What one asset does to each mutant that it has met: the marks of those that pass.
 */

/** A mutant that has passed this many assets on which it has an effect will most likely pass the next. */
const PASSES_BEFORE_GROUPING = 2;
const GROUP_SIZE = 12;

/**
 * @param {Mutant[]} mutants In order, so that those of one method stand together.
 * @returns {Mutant[][]} No group has two of one method.
 */
function groupsOf(mutants) {
  let count = Math.ceil(mutants.length / GROUP_SIZE);
  while (mutants.some(({ method }, index) => mutants[index + count]?.method === method)) count++;
  return Array.from({ length: count }, (_, group) => mutants.filter((_, index) => index % count === group));
}

export class FailureSearch {
  /** @type {Map<Mutant, number>} */
  #passes = new Map();
  #catalogue;
  #core;
  #folder;

  /**
   * @param {import('./catalogue.js').Catalogue} catalogue
   * @param {string} folder Keeps each asset's outcomes. Those that are there already are believed.
   */
  constructor(catalogue, folder) {
    this.#catalogue = catalogue;
    this.#core = new SwitchingCore(catalogue);
    this.#folder = folder;
    mkdirSync(folder, { recursive: true });
  }

  /**
   * @param {Mutant[]} mutants
   * @param {Scenario[][]} assets
   * @param {number} [maxTries]
   * @returns {Map<Mutant, Fate>}
   */
  run(mutants, assets, maxTries = Infinity) {
    /** @type {Map<Mutant, Fate>} */
    const fates = new Map(mutants.map((mutant) => [mutant, { marks: 0, tries: 0 }]));
    const open = () => [...fates].filter(([, { failure, tries }]) => !failure && tries < maxTries);
    const stored = assets.map((scenarios) => {
      const file = join(this.#folder, `${digest(scenarios.map(({ id }) => id).join())}.json`);
      /** @type {Outcomes} */
      const outcomes = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
      for (const [{ id }, fate] of open())
        if (typeof outcomes[id] === 'object') Object.assign(fate, outcomes[id]);
      return { scenarios, file, outcomes, size: statSync(scenarios[0].asset).size };
    });
    let probed = Infinity;
    let probe;
    // Small assets first: they leave the large ones fewer mutants.
    for (const { scenarios, file, outcomes } of stored.sort((a, b) => a.size - b.size)) {
      const waiting = open();
      const unmet = waiting.map(([mutant]) => mutant).filter(({ id }) => !(id in outcomes));
      if (unmet.length > 0) {
        // Fewer probes run faster.
        if (!probe || waiting.length < probed / 2) {
          probe = new ProbingCore(
            this.#catalogue,
            waiting.map(([mutant]) => mutant),
          );
          probed = waiting.length;
        }
        this.#play(new Trial(this.#core, probe, scenarios), unmet, outcomes);
        writeFileSync(file, JSON.stringify(outcomes));
      }
      for (const [mutant, fate] of waiting) {
        const outcome = outcomes[mutant.id];
        if (typeof outcome === 'object') {
          Object.assign(fate, outcome);
          continue;
        }
        fate.marks |= outcome;
        if (!(outcome & INFECTED)) continue;
        fate.tries++;
        this.#passes.set(mutant, (this.#passes.get(mutant) ?? 0) + 1);
      }
      if (process.stderr.isTTY) process.stderr.write(`\r${waiting.length} mutants left \r`);
    }
    return fates;
  }

  /**
   * Nearly all the time goes into mutants that nothing catches. So likely survivors play in groups, and a group
   * that fails is halved. A mutant is caught only by failing alone.
   * @param {Trial} trial
   * @param {Mutant[]} mutants
   * @param {Outcomes} outcomes
   */
  #play(trial, mutants, outcomes) {
    for (const mutant of mutants) outcomes[mutant.id] = trial.marksOf(mutant);
    const infected = mutants.filter((mutant) => trial.marksOf(mutant) & INFECTED);
    const isHardy = (/** @type {Mutant} */ mutant) =>
      (this.#passes.get(mutant) ?? 0) >= PASSES_BEFORE_GROUPING;
    const groups = [
      ...infected.filter((mutant) => !isHardy(mutant)).map((mutant) => [mutant]),
      ...groupsOf(infected.filter(isHardy)),
    ];
    for (const group of groups) {
      const [first] = trial.failures(...group);
      if (!first) continue;
      if (group.length > 1) {
        groups.push(group.slice(0, group.length / 2), group.slice(group.length / 2));
        continue;
      }
      this.#core.release(group[0]);
      outcomes[group[0].id] = {
        failure: `${first.scenario.asset}:${first.scenario.name}`,
        throws: first.throws,
      };
    }
  }
}
