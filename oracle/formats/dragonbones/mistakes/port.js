// The DragonBones reference with one mistake, as an adapter. Usage: node port.js MISTAKE|none
import { serve } from '../../../run/node/adapter.js';
import { loadCore } from '../driver/core.js';
import { createRuntime } from '../driver/runtime.js';
import { CONTROL, mistakeNamed } from './catalogue.js';

const name = process.argv[2];
const { core, producer } = await loadCore();
if (name !== CONTROL) mistakeNamed(name).patch(core);
await serve(createRuntime(core, `${producer} with the mistake ${name}`));
