// The DragonBones reference with mistakes, as an adapter. Usage: node port.js [MISTAKE...]
import { serve } from '../../../run/node/adapter.js';
import { loadCore } from '../driver/core.js';
import { createRuntime } from '../driver/runtime.js';
import { mistakeNamed } from './catalogue.js';

const names = process.argv.slice(2);
const { core, producer } = await loadCore();
for (const name of names) mistakeNamed(name).patch(core);
await serve(createRuntime(core, `${producer} with ${names.join(', ') || 'no mistake'}`));
