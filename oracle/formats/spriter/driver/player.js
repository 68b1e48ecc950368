// Loads SBC Games' player, unmodified, on as much of Phaser as it needs without a browser.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';

/** @typedef {{Phaser: any, Spriter: any, producer: string}} Player */

/** Of Spriter/dist/spriter.js at the commit 43f71bc, with LF line ends. */
const KNOWN_BUILD = '698361ac202e';

function loadPhaser() {
  const filename = createRequire(import.meta.url).resolve('phaser-ce/build/custom/phaser-minimum.js');
  const document = { createElement: () => ({ getContext: () => null }) };
  const window = { console, Uint32Array, document };
  const names = ['window', 'document', 'navigator'];
  // The file holds PIXI and then Phaser, which looks for PIXI among the globals.
  const scope = /** @type {any} */ (globalThis);
  compileFunction(readFileSync(filename, 'utf8'), names, { filename }).call(scope, window, document, {
    userAgent: '',
  });
  return scope.Phaser;
}

/**
 * Sprites show no images here, so they keep the name of their frame and load nothing.
 * @param {any} Phaser
 */
function withoutTextures(Phaser) {
  Phaser.Cache.DEFAULT = { baseTexture: { hasLoaded: false } };
  class Sprite extends Phaser.Sprite {
    frameName = '';
  }
  return { ...Phaser, Sprite };
}

/**
 * @param {string} filename
 * @returns {Player}
 */
export function loadPlayer(filename) {
  const source = readFileSync(filename, 'utf8');
  const Phaser = withoutTextures(loadPhaser());
  const scope = /** @type {any} */ ({});
  compileFunction(source, ['self', 'Phaser'], { filename })(scope, Phaser);
  if (typeof scope.Spriter?.SpriterGroup !== 'function') throw new Error('it does not define SpriterGroup');
  const hash = createHash('sha256').update(source.replaceAll('\r\n', '\n')).digest('hex').slice(0, 12);
  const build = hash === KNOWN_BUILD ? '43f71bc' : `(another build, sha256 ${hash})`;
  return {
    Phaser,
    Spriter: scope.Spriter,
    producer: `SBC Spriter player ${build}, Phaser CE ${Phaser.VERSION}`,
  };
}
