import { BoneList } from '../../../run/node/bone-list.js';
import { doubles } from '../../../run/node/numbers.js';

/** Builds one list of bones frame after frame. Names seldom change, so they are worked out only then. */
export class BoneGatherer {
  /** @type {string[]} */
  #prefixes = [];
  /** @type {string[]} */
  #ownNames = [];
  /** @type {string[] | undefined} */
  #uniqueNames;
  #matrices = doubles(6);
  #count = 0;

  /**
   * @param {string} prefix
   * @param {string} name
   * @param {import('./geometry.js').Matrix} matrix
   */
  add(prefix, name, matrix) {
    const i = this.#count++;
    if (i >= this.#ownNames.length || this.#ownNames[i] !== name || this.#prefixes[i] !== prefix) {
      this.#prefixes[i] = prefix;
      this.#ownNames[i] = name;
      this.#uniqueNames = undefined;
    }
    const matrices = this.#matrices;
    matrices[6 * i] = matrix.a;
    matrices[6 * i + 1] = matrix.b;
    matrices[6 * i + 2] = matrix.c;
    matrices[6 * i + 3] = matrix.d;
    matrices[6 * i + 4] = matrix.tx;
    matrices[6 * i + 5] = matrix.ty;
  }

  /** The bones that were added since the last call. */
  take() {
    const count = this.#count;
    this.#count = 0;
    if (this.#uniqueNames?.length !== count) this.#uniqueNames = this.#numberRepeats(count);
    return new BoneList(this.#uniqueNames, this.#matrices.slice(0, 6 * count));
  }

  /** @param {number} count */
  #numberRepeats(count) {
    /** @type {Set<string>} */
    const names = new Set();
    for (let i = 0; i < count; i++) {
      const name = this.#prefixes[i] + this.#ownNames[i];
      let unique = name;
      for (let repeat = 2; names.has(unique); repeat++) unique = `${name}#${repeat}`;
      names.add(unique);
    }
    return [...names];
  }
}
