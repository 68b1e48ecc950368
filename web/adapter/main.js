// The package as a port. Usage: node main.js [FOLDER OF THE BUILT PACKAGE]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '../../oracle/run/node/adapter.js';
import { DragonBonesPlayer } from './dragonbones.js';
import { OpenBonePlayer } from './openbone.js';
import { SpriterPlayer } from './spriter.js';

const folder = process.argv[2] ?? join(import.meta.dirname, '../../build-platforms/wasm/web/package');
const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
/** @type {typeof import('../src/index.js')} */
const library = await import(pathToFileURL(join(folder, 'src/index.js')).href);
await library.init();

const players = { dragonbones: DragonBonesPlayer, spriter: SpriterPlayer, openbone: OpenBonePlayer };
await serve(
  ...Object.entries(players).map(([format, Player]) => ({
    format,
    producer: `${name} ${version}`,
    fields: Player.fields,
    binary: true,
    start: (/** @type {import('./player.js').Scenario} */ scenario) => new Player(library, scenario),
  })),
);
