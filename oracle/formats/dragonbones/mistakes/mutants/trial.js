// Plays one asset's scenarios with mutants, and judges the frames as `rigproof check` does at `double`.
import { BoneList } from '../../../../run/node/bone-list.js';
import { INFECTED } from './cores.js';

/**
 * @typedef {import('./catalogue.js').Mutant} Mutant
 * @typedef {import('./cores.js').Scenario} Scenario
 * @typedef {{scenario: Scenario, throws: boolean}} Failure A mutant that hangs is made to throw.
 */

const TOLERANCE = 1e-9;
const UNLIMITED = 2 ** 30 - 1;

/** A mutant hangs if its loops take more turns than this. */
const turnsAllowed = (/** @type {number} */ needed) => Math.min(UNLIMITED, 100_000 + 20 * needed);

/**
 * @param {any} expected
 * @param {any} actual
 * @returns {boolean}
 */
export function agree(expected, actual) {
  if (expected === actual) return true;
  if (typeof expected === 'number') {
    if (!Number.isFinite(expected) || typeof actual !== 'number') return Object.is(expected, actual);
    return Math.abs(expected - actual) <= TOLERANCE * Math.max(1, Math.abs(expected));
  }
  if (typeof expected !== 'object' || !expected || !actual) return false;
  if (Array.isArray(expected)) {
    if (expected.length !== actual.length) return false;
    for (let i = 0; i < expected.length; i++)
      if (expected[i] !== actual[i] && !agree(expected[i], actual[i])) return false;
    return true;
  }
  if (expected instanceof BoneList && !agree(expected.names, actual.names)) {
    // Bones may come in any order.
    const byName = (/** @type {BoneList} */ list) => list.entries().sort(([a], [b]) => (a < b ? -1 : 1));
    return agree(byName(expected), byName(actual));
  }
  for (const key in expected) if (!agree(expected[key], actual[key])) return false;
  return true;
}

export class Trial {
  #core;
  #cases;

  /**
   * @param {import('./cores.js').SwitchingCore} core
   * @param {import('./cores.js').ProbingCore} probe
   * @param {Scenario[]} scenarios All of one asset.
   */
  constructor(core, probe, scenarios) {
    this.#core = core;
    this.#cases = scenarios.map((scenario) => {
      /** @type {object[]} */
      const frames = [];
      core.become([]);
      core.turnsLeft = UNLIMITED;
      core.play(scenario, (frame) => frames.push(frame));
      return {
        scenario,
        frames,
        turns: turnsAllowed(UNLIMITED - core.turnsLeft),
        marks: probe.marksOf(scenario),
      };
    });
  }

  /** @param {Mutant} mutant */
  marksOf({ id }) {
    return this.#cases.reduce((all, { marks }) => all | marks[id], 0);
  }

  /**
   * @param {...Mutant} mutants All at once.
   * @returns {Generator<Failure>} It plays only as far as it is read.
   */
  *failures(...mutants) {
    const cases = this.#cases.filter(({ marks }) => mutants.some(({ id }) => marks[id] & INFECTED));
    if (cases.length > 0) this.#core.become(mutants);
    for (const { scenario, frames, turns } of cases) {
      this.#core.turnsLeft = turns;
      try {
        if (!this.#core.play(scenario, (frame, index) => agree(frames[index], frame)))
          yield { scenario, throws: false };
      } catch {
        yield { scenario, throws: true };
      }
    }
  }
}
