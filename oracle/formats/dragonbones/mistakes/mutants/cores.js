// Two cores that let one process try thousands of mutants: one becomes any of them in an instant, and the
// other tells which of them a scenario could show at all.
import { createRuntime } from '../../driver/runtime.js';
import { edited, evaluate, insertion } from './source.js';

/**
 * @typedef {import('./catalogue.js').Catalogue} Catalogue
 * @typedef {import('./catalogue.js').Mutant} Mutant
 * @typedef {import('../../../../run/node/adapter.js').Scenario} Scenario
 */

class Player {
  #runtime;

  /** @param {import('../../driver/core.js').Core} core */
  constructor(core) {
    this.#runtime = createRuntime(core, 'a mutant');
  }

  forgetAsset() {
    this.#runtime.forget();
  }

  /**
   * @param {Scenario} scenario
   * @param {(frame: object, index: number) => unknown} accepts Ends the scenario by saying no.
   * @returns {boolean} Whether it accepted every frame.
   */
  play(scenario, accepts) {
    const rig = this.#runtime.start(scenario);
    let frames = 0;
    for (const step of scenario.steps) {
      if (!('advance' in step)) rig.apply(step);
      else
        for (let left = step.frames ?? 1; left > 0; left--)
          if (!accepts(rig.advance(step.advance), frames++)) return false;
    }
    return true;
  }
}

/** These classes only play, so their mutants can share a parsed asset. */
const PLAYING = /^(\w*TimelineState|Animation(State)?|BlendState|Armature|Bone|Slot|Surface|\w*Constraint)\./;

/** Only the mutated method is compiled anew, so the rest stays optimised from mutant to mutant. */
export class SwitchingCore extends Player {
  #catalogue;
  #guards;
  #state;
  /** @type {Map<Mutant, Function>} */
  #compiled = new Map();
  /** @type {Mutant[]} */
  #current = [];

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    /** @type {{mutated: (Function | null)[], turns: number, compile: (code: string) => any}} */
    const state = { mutated: catalogue.methods.map(() => null), turns: 0, compile: () => {} };
    const guards = catalogue.loops.map((at) =>
      insertion(at, 'if (--$state.turns < 0) throw new Error("it hangs"); else '),
    );
    const switches = catalogue.methods.map(({ body }, index) =>
      insertion(
        body,
        `if ($state.mutated[${index}] !== null) return $state.mutated[${index}].apply(this, arguments);`,
      ),
    );
    const compiler = insertion(
      catalogue.source.lastIndexOf('return {'),
      '$state.compile = (code) => eval(code);',
    );
    super(evaluate(edited(catalogue.source, [...guards, ...switches, compiler]), { $state: state }));
    this.#catalogue = catalogue;
    this.#guards = guards;
    this.#state = state;
  }

  /** How many more turns its loops may take before it throws. */
  get turnsLeft() {
    return this.#state.turns;
  }

  set turnsLeft(turns) {
    this.#state.turns = turns;
  }

  /** @param {Mutant[]} mutants No two in one method. */
  become(mutants) {
    const onlyPlays = (/** @type {Mutant} */ { method }) =>
      PLAYING.test(this.#catalogue.methods[method].name);
    if (![...this.#current, ...mutants].every(onlyPlays)) this.forgetAsset();
    for (const { method } of this.#current) this.#state.mutated[method] = null;
    for (const mutant of (this.#current = mutants)) {
      const mutated = this.#compiled.get(mutant) ?? this.#compile(mutant);
      this.#compiled.set(mutant, (this.#state.mutated[mutant.method] = mutated));
    }
  }

  /** @param {Mutant} mutant One that is not needed again. */
  release(mutant) {
    this.#compiled.delete(mutant);
  }

  /**
   * @param {Mutant} mutant
   * @returns {Function}
   */
  #compile(mutant) {
    const { parameters, end, parent, isStatic } = this.#catalogue.methods[mutant.method];
    const code = edited(this.#catalogue.source, [...this.#guards, mutant], { start: parameters, end });
    // In a class of its own, so that `super` means what it did.
    const holder = this.#state.compile(
      `(class extends ${parent} { ${isStatic ? 'static ' : ''}mutated${code} })`,
    );
    return (isStatic ? holder : holder.prototype).mutated;
  }
}

export const REACHED = 1;
export const INFECTED = 2;

/** It plays as the reference does, and notes at each mutant's place whether that would have had an effect. */
export class ProbingCore extends Player {
  #marks;

  /**
   * @param {Catalogue} catalogue
   * @param {Mutant[]} mutants
   */
  constructor({ source, mutants: all }, mutants) {
    const marks = new Uint8Array(all.length);
    const outerFirst = mutants.toSorted((a, b) => a.start - b.start || b.end - a.end);
    const edits = outerFirst.flatMap(({ id, start, end, probe: { test, at = start } }) => {
      const mark = `$marks[${id}] |= ${test ?? true} ? ${INFECTED | REACHED} : ${REACHED}`;
      return test ? [insertion(start, `(${mark}, `), insertion(end, ')')] : [insertion(at, `${mark};`)];
    });
    super(evaluate(edited(source, edits), { $marks: marks }));
    this.#marks = marks;
  }

  /**
   * @param {Scenario} scenario
   * @returns {Uint8Array} For each mutant, REACHED and INFECTED as bits.
   */
  marksOf(scenario) {
    this.#marks.fill(0);
    this.forgetAsset();
    this.play(scenario, () => true);
    return this.#marks.slice();
  }
}
