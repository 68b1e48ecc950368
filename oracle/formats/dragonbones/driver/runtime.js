// Makes any build of the DragonBones JS core into a runtime for the adapter protocol.
import { seedRandom } from '../../../run/node/random.js';
import { AssetLoader, blaming } from './asset.js';
import { describe } from './catalog.js';
import { collectingWarnings } from './messages.js';
import { Rig } from './rig.js';
import { misplacesTrimmedImages, selfTest } from './self-test.js';

const FIELDS = [
  ...['bones', 'slots', 'events', 'nested_bones', 'texture', 'uvs', 'indices', 'blend', 'color_offset'],
  ...['event_details', 'sounds', 'boxes', 'hits'],
];

/**
 * It takes the build over: object pools are switched off, and cycles of bones are refused. Each scenario
 * seeds `Math.random`.
 * @param {import('./core.js').Core} core
 * @param {string} producer
 * @param {{isReference?: boolean}} [options] A reference throws unless it passes the self-test, and refuses
 *   content that it would pass over.
 * @returns {import('../../../run/node/adapter.js').Runtime}
 */
export function createRuntime(core, producer, { isReference = false } = {}) {
  const loader = new AssetLoader(core, isReference);
  if (isReference) selfTest(loader, producer);
  return {
    format: 'dragonbones',
    producer,
    fields: FIELDS,
    binary: true,
    describe: (files) => ({
      ...describe(loader.load(files), () => misplacesTrimmedImages(loader)),
      producer,
    }),
    start(scenario) {
      const { path, factory } = loader.load(scenario);
      seedRandom();
      // The catalog has already given these warnings.
      return blaming(path, () => collectingWarnings([], () => new Rig(core, factory, scenario.rig)));
    },
  };
}
