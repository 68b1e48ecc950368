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

export class Survey {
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
      for (const [{ id }, fate] of waiting) {
        const outcome = outcomes[id];
        if (typeof outcome === 'object') Object.assign(fate, outcome);
        else
          Object.assign(fate, {
            marks: fate.marks | outcome,
            tries: fate.tries + Number((outcome & INFECTED) > 0),
          });
      }
      if (process.stderr.isTTY) process.stderr.write(`\r${waiting.length} mutants left \r`);
    }
    return fates;
  }

  /**
   * @param {Trial} trial
   * @param {Mutant[]} mutants
   * @param {Outcomes} outcomes
   */
  #play(trial, mutants, outcomes) {
    for (const mutant of mutants) {
      const [first] = trial.failures(mutant);
      if (first) this.#core.release(mutant);
      outcomes[mutant.id] = first
        ? { failure: `${first.scenario.asset}:${first.scenario.name}`, throws: first.throws }
        : trial.marksOf(mutant);
    }
  }
}
