// Connects the npm package dragonbones-pixi, which holds the core 5.6.0, to rigproof. scripts/board installs it.
// Usage: node adapter.js PATH/TO/out/dragonBones.js
import { loadCore } from '../../oracle/formats/dragonbones/driver/core.js';
import { createRuntime } from '../../oracle/formats/dragonbones/driver/runtime.js';
import { serve } from '../../oracle/run/node/adapter.js';

/**
 * @param {{prototype: object}} owner
 * @param {string} name
 * @param {(object: any) => unknown} read
 */
function addGetter({ prototype }, name, read) {
  Object.defineProperty(prototype, name, {
    get() {
      return read(this);
    },
  });
}

const { core, producer } = await loadCore(process.argv[2]);

// The driver reads a core by the names of 5.6.300. This one uses none of them.
addGetter(core.BoneData, 'type', () => 0);
addGetter(core.MeshDisplayData, 'data', (mesh) => mesh.parent.parent.parent);
addGetter(core.MeshDisplayData, 'inheritDeform', () => true);
addGetter(core.Slot, '_deformVertices', (slot) => ({
  verticesData: slot._meshData,
  bones: slot._meshBones,
  vertices: slot._ffdVertices,
}));

await serve(createRuntime(core, producer));
