// The call on the core that each scenario step stands for. docs/dragonbones-traces.md is the contract.
import { Unsupported } from '../../../run/node/adapter.js';
import { lookVerbs } from './steps/looks.js';
import { slotNamed } from './steps/names.js';
import { playbackVerbs } from './steps/playback.js';
import { queryVerbs } from './steps/queries.js';

/**
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {import('../../../run/node/adapter.js').Step} Step
 * @typedef {{armature: CoreObject, type: string, name?: string, react: () => void}} Reaction
 * @typedef {{factory: CoreObject, hits: object[], reactions: Reaction[]}} Stage
 * @typedef {(armature: CoreObject, step: Step, stage: Stage) => void} Verb
 */

const VERBS = { ...playbackVerbs, ...lookVerbs, ...queryVerbs };

/**
 * Carries out any step but `advance` and `load`. Throws on a name that the rig lacks.
 * @param {CoreObject} root
 * @param {Step} step
 * @param {Stage} stage
 */
export function applyStep(root, step, stage) {
  const verb = Object.keys(VERBS).find((key) => key in step);
  if (!verb) throw new Unsupported(`the step ${JSON.stringify(step)}`);
  let armature = root;
  for (const name of step.in ?? []) {
    armature = slotNamed(armature, name).childArmature;
    if (!armature) throw new Error(`the slot "${name}" shows no nested rig at this moment`);
  }
  VERBS[verb](armature, step, stage);
}
