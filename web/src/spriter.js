import { list, pointer } from './c-types.js';
import * as structs from './structs.js';

/** @import {NamedValue} from './types.js' */

/** `instance.spriter`. */
export class Spriter {
  #handle;

  /** @param {import('./calls.js').Handle} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * Puts a character map on top of the others, or takes it off.
   * @param {string | null} map Null takes off all.
   */
  setCharacterMap(map, on = map !== null) {
    this.#handle.tell('set_character_map', 'sb', map, on);
  }

  /** @returns {NamedValue[]} Empty in other formats. */
  variables() {
    return this.#handle.ask(list(pointer(structs.namedValue)), 'get_variables');
  }

  /** @returns {NamedValue[]} Those that are on. Empty in other formats. */
  tags() {
    return this.#handle.ask(list(pointer(structs.namedValue)), 'get_tags');
  }
}
