// SBC's player, for `rigproof bench`. Usage: node bench.js PATH/TO/spriter.js, or the player's checkout
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { ownMilliseconds, serveTiming } from '../../../run/node/timing.js';
import { loadPlayer } from './player.js';
import { Projects } from './project.js';
import { Rig, lookUp } from './rig.js';

/**
 * The driver reads a whole trace frame after each update, so the time is taken inside the player's group.
 * @param {import('./player.js').Player} player
 * @param {{ms: number, withSprites: boolean}} meter
 */
function timeUpdates({ Spriter }, meter) {
  const { updateAnimation } = Spriter.SpriterGroup.prototype;
  Spriter.SpriterGroup.prototype.updateAnimation = function () {
    meter.ms += ownMilliseconds(() => {
      updateAnimation.call(this);
      if (!meter.withSprites) return;
      for (const sprite of this.children) if (sprite.visible) sprite.displayObjectUpdateTransform();
    });
  };
}

await serveTiming(() => {
  const build = process.argv[2];
  const player = loadPlayer(statSync(build).isDirectory() ? join(build, 'Spriter/dist/spriter.js') : build);
  const meter = { ms: 0, withSprites: false };
  timeUpdates(player, meter);
  /** @type {import('./project.js').Project} */
  let project;
  return {
    producer: player.producer,
    load(scenario) {
      project = new Projects(player).get(scenario);
    },
    play(scenario, withSprites) {
      Object.assign(meter, { ms: 0, withSprites });
      const rig = new Rig(player, project, lookUp('entity', project.entities, scenario.rig));
      /** @type {{vertices: number[]}[]} */
      let slots = [];
      for (const step of scenario.steps) {
        if (!('advance' in step)) rig.apply(step);
        else for (let left = step.frames ?? 1; left > 0; left--) ({ slots } = rig.advance(step.advance));
      }
      return { ms: meter.ms, vertices: () => slots.flatMap((slot) => slot.vertices) };
    },
  };
});
