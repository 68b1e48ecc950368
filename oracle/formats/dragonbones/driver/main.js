// A DragonBones core as an adapter. Usage: node main.js [--reference] [VERSION-OR-BUILD]
import { parseArgs } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { serve } from '../../../run/node/adapter.js';
import { loadCore } from './core.js';
import { createRuntime } from './runtime.js';

// The core has some twenty classes of timeline that share their code. By default V8 stops telling classes apart
// after four, and then looks each member up by its name.
setFlagsFromString('--max-valid-polymorphic-map-count=20');

async function start() {
  const options = /** @type {const} */ ({ reference: { type: 'boolean' } });
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { core, producer } = await loadCore(positionals[0], { plainFields: true });
  return createRuntime(core, producer, { isReference: values.reference });
}

await serve(
  await start().catch((error) => {
    console.error(error.message);
    process.exit(2);
  }),
);
