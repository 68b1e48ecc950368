// The DragonBones reference, for `rigproof bench`. Usage: node bench.js [VERSION-OR-BUILD]
import { ownMilliseconds, serveTiming } from '../../../run/node/timing.js';
import { AssetLoader } from './asset.js';
import { loadCore } from './core.js';
import { meshVertices } from './geometry.js';
import { Rig } from './rig.js';
import { selfTest } from './self-test.js';

/** @typedef {import('./core.js').CoreObject} CoreObject */

/** What the core keeps of each class until it is told otherwise. */
const POOL_SIZE = 3000;

/**
 * The core calls this hook of a renderer for each mesh that has changed.
 * @this {CoreObject}
 */
function updateMesh() {
  if (this._textureData) this._meshDisplay.vertices = meshVertices(this);
}

/** @param {CoreObject} factory */
function computeMeshesIn(factory) {
  const { _buildSlot } = Object.getPrototypeOf(factory);
  factory._buildSlot = (/** @type {unknown[]} */ ...parts) => {
    const slot = _buildSlot.apply(factory, parts);
    const hooks = Object.getPrototypeOf(slot);
    if (hooks._updateMesh !== updateMesh) hooks._updateMesh = updateMesh;
    return slot;
  };
}

/**
 * @param {Rig} rig
 * @param {CoreObject} world The rig's. Advancing it directly reads no trace frame.
 * @param {import('../../../run/node/adapter.js').Step[]} steps
 */
function timeFrames(rig, world, steps) {
  let ms = 0;
  for (const step of steps) {
    if ('advance' in step) {
      const { advance, frames = 1 } = step;
      ms += ownMilliseconds(() => {
        for (let frame = 0; frame < frames; frame++) world.advanceTime(advance);
      });
    } else rig.apply(step);
  }
  return ms;
}

await serveTiming(async () => {
  const { core, producer } = await loadCore(process.argv[2]);
  const loader = new AssetLoader(core, true);
  selfTest(loader, producer);
  // The driver does without pools. A game has them.
  core.BaseObject.setMaxCount(null, POOL_SIZE);
  /** @type {CoreObject} */
  let factory;
  return {
    producer,
    load({ asset, atlases }) {
      loader.forget();
      ({ factory } = loader.load({ asset, atlases }));
    },
    play(scenario, withVertices) {
      if (withVertices) computeMeshesIn(factory);
      const rig = new Rig(core, factory, scenario.rig);
      return {
        ms: timeFrames(rig, factory.dragonBones, scenario.steps),
        // The clock ignores a step of 0.
        vertices: () => rig.advance(0).slots.flatMap((slot) => Array.from(slot.vertices)),
      };
    },
  };
});
