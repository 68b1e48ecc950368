// The DragonBones reference as an adapter. Usage: node main.js [BUILD-OF-THE-CORE]
import { serve } from '../../../run/node/adapter.js';
import { loadCore } from './core.js';
import { createRuntime } from './runtime.js';

const loaded = await loadCore(process.argv[2], { plainFields: true }).catch((error) => {
  console.error(error.message);
  process.exit(2);
});
await serve(createRuntime(loaded.core, loaded.producer));
