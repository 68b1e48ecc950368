// Makes any build of the DragonBones JS core into a runtime for the adapter protocol.
import { AssetLoader, blaming } from './asset.js';
import { describe } from './catalog.js';
import { collectingWarnings } from './messages.js';
import { Rig } from './rig.js';

const FIELDS = [
  ...['bones', 'slots', 'events', 'nested_bones', 'texture', 'uvs', 'indices', 'blend', 'color_offset'],
  ...['event_details', 'sounds', 'boxes', 'hits'],
];

/**
 * It takes the build over: object pools are switched off, and cycles of bones are refused.
 * @param {import('./core.js').Core} core
 * @param {string} producer
 * @returns {import('../../../run/node/adapter.js').Runtime}
 */
export function createRuntime(core, producer) {
  const loader = new AssetLoader(core);
  return {
    format: 'dragonbones',
    producer,
    fields: FIELDS,
    binary: true,
    describe: (files) => describe(loader.load(files)),
    start(scenario) {
      const { path, factory } = loader.load(scenario);
      // The catalog has already given these warnings.
      return blaming(path, () => collectingWarnings([], () => new Rig(core, factory, scenario.rig)));
    },
  };
}
