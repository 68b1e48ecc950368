// Mistakes that a porter of OpenBone could make. docs/mistakes.md says how they are used.
import { bones } from './catalogue/bones.js';
import { machines } from './catalogue/machines.js';
import { playback } from './catalogue/playback.js';
import { slots } from './catalogue/slots.js';

export const catalogue = [...bones, ...slots, ...playback, ...machines];
