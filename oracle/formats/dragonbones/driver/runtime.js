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

/** Steps with these keys change the factory or its data, which scenarios otherwise share. */
const UNSHARING_KEYS = ['from', 'animations', 'cache_frame_rate', 'load'];

/**
 * @param {AssetLoader} loader
 * @param {import('../../../run/node/adapter.js').Scenario} scenario
 * @returns {import('../../../run/node/adapter.js').Rig}
 */
function startRig(loader, scenario) {
  const isAlone = scenario.steps?.some((step) => UNSHARING_KEYS.some((key) => key in step));
  const build = (scale = 1, atlasScale = 1) => {
    if (![scale, atlasScale].every((factor) => factor >= 1e-6 && factor <= 1e6)) {
      throw new Error('a scale must be from 0.000001 to 1000000');
    }
    const { core, path, factory } = isAlone
      ? loader.loadAlone(scenario, { scale, atlasScale })
      : loader.load(scenario);
    seedRandom();
    // The catalog has already given these warnings.
    return blaming(path, () => collectingWarnings([], () => new Rig(core, factory, scenario.rig)));
  };
  let rig = build();
  return {
    apply: (step) => ('load' in step ? void (rig = build(step.load, step.atlas_scale)) : rig.apply(step)),
    advance: (seconds) => rig.advance(seconds),
  };
}

/**
 * It takes the build over: object pools are switched off, and cycles of bones are refused. Each scenario
 * seeds `Math.random`.
 * @param {import('./core.js').Core} core
 * @param {string} producer
 * @param {{isReference?: boolean}} [options] A reference throws unless it passes the self-test, and refuses
 *   content that it would pass over.
 * @returns {import('../../../run/node/adapter.js').Runtime & {forget: () => void}}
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
    start: (scenario) => startRig(loader, scenario),
    forget: () => loader.forget(),
  };
}
