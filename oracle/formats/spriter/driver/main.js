// The reference driver for Spriter: `node main.js PATH/TO/spriter.js`. See docs/spriter.md.
import { serve } from '../../../run/node/adapter.js';
import { FIELDS } from './frame.js';
import { loadPlayer } from './player.js';
import { Projects, describe } from './project.js';
import { Rig, lookUp } from './rig.js';

/** @param {string | undefined} path */
function loadOrExit(path) {
  try {
    if (path === undefined) throw new Error('no path was given');
    return loadPlayer(path);
  } catch (error) {
    const why = error instanceof Error ? error.message : error;
    console.error(`${path} is not Spriter/dist/spriter.js of SBCGames/Spriter-Player-for-Phaser: ${why}`);
    process.exit(2);
  }
}

const player = loadOrExit(process.argv[2]);
const projects = new Projects(player);

await serve({
  format: 'spriter',
  producer: player.producer,
  fields: FIELDS,
  binary: true,
  describe: (files) => describe(projects.get(files)),
  start(scenario) {
    const project = projects.get(scenario);
    return new Rig(player, project, lookUp('entity', project.entities, scenario.rig));
  },
});
