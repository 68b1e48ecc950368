// The DragonBones reference with one mutation, as an adapter. Usage: node port.js [MUTANT]
import { serve } from '../../../../run/node/adapter.js';
import { createRuntime } from '../../driver/runtime.js';
import { loadCatalogue, mutantNumbered } from './catalogue.js';
import { edited, evaluate } from './source.js';

const catalogue = await loadCatalogue();
const mutants = process.argv.slice(2, 3).map((id) => mutantNumbered(catalogue, id));
const core = evaluate(edited(catalogue.source, mutants));
await serve(createRuntime(core, `DragonBones JS with mutant ${mutants[0]?.id ?? 'none'}`));
