// A DragonBones core as an adapter. Usage: node main.js [--reference] [VERSION-OR-BUILD]
import { parseArgs } from 'node:util';
import { serve } from '../../../run/node/adapter.js';
import { loadCore } from './core.js';
import { createRuntime } from './runtime.js';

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
