// Connects a DragonBones runtime for Pixi to rigproof. Usage: node adapter.js [pixi5-dragonbones]
//
// Both packages keep the class design of the official core, so the reference's driver can drive them.
import { readFileSync } from 'node:fs';
import { evaluateScript } from '../../oracle/formats/dragonbones/driver/core.js';
import { createRuntime } from '../../oracle/formats/dragonbones/driver/runtime.js';
import { serve } from '../../oracle/run/node/adapter.js';

/** @param {string} path */
const read = (path) => readFileSync(new URL(`node_modules/${path}`, import.meta.url), 'utf8');

/** @type {Record<string, (name: string) => any>} */
const LOADERS = {
  'pixi-dragonbones-runtime': (name) => {
    // Pixi asks which browser it is in as it loads, and Node 20 has no `navigator`.
    if (!('navigator' in globalThis)) Object.assign(globalThis, { navigator: { userAgent: '' } });
    return import(name);
  },
  // A plain script that expects a global PIXI.
  'pixi5-dragonbones': (name) => evaluateScript(read(`${name}/dragonBones.js`), name),
};

const name = process.argv[2] ?? 'pixi-dragonbones-runtime';
if (!Object.hasOwn(LOADERS, name)) {
  console.error(`Expected one of ${Object.keys(LOADERS).join(', ')}, not "${name}".`);
  process.exit(2);
}
const { version } = JSON.parse(read(`${name}/package.json`));
await serve(createRuntime(await LOADERS[name](name), `${name} ${version}`));
