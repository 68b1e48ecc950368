// Mistakes that a porter of the DragonBones runtime could make. docs/mistakes.md says how they are used.
import { bones } from './catalogue/bones.js';
import { game } from './catalogue/game.js';
import { heldOut } from './catalogue/held-out.js';
import { playback } from './catalogue/playback.js';
import { slots } from './catalogue/slots.js';
import { timelines } from './catalogue/timelines.js';

export const catalogue = [...bones, ...timelines, ...slots, ...playback, ...game, ...heldOut];

/** @param {string} name */
export function mistakeNamed(name) {
  const found = catalogue.find((mistake) => mistake.name === name);
  if (!found) throw new Error(`there is no mistake "${name}"; scripts/mistakes --list names them`);
  return found;
}
