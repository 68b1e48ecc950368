// Mistakes that a porter of Spriter could make. docs/mistakes.md says how they are used.
import { playback } from './catalogue/playback.js';
import { posing } from './catalogue/posing.js';
import { tweens } from './catalogue/tweens.js';

export const catalogue = [...posing, ...tweens, ...playback];
