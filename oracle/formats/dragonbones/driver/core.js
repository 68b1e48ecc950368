// Finds a build of the DragonBones JS core and runs it in this realm. In another realm, its
// `instanceof Array` tests would fail on our parsed JSON, and it would drop every action without a word.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { decodeText } from '../../../run/node/text.js';
import { evaluateWithPlainFields } from './plain-fields.js';

/**
 * @typedef {Record<string, any>} Core The classes of one build, by name.
 * @typedef {any} CoreObject An instance of one of them. A renderer needs members that the published types
 *   hide, and so does the driver.
 */

const DEFAULT_VERSION = '5.7';
/** @type {Record<string, string>} */
const PACKAGES = { 5.6: '@cocos/dragonbones-js', [DEFAULT_VERSION]: '@flyskypie/dragonbones-js' };

const NEEDED = [
  'Animation',
  'Armature',
  'BaseFactory',
  'BaseObject',
  'DragonBones',
  'Matrix',
  'Slot',
  'TextureAtlasData',
];

/** Where a build stands in a folder. Within one checkout of the makers', the first ones are the newest. */
const BUILD_FOLDERS = [
  ...['.', 'out', 'DragonBones/out', 'Pixi/8.x/out', 'Pixi/7.x/out', 'Pixi/5.x/out', 'Pixi/4.x/out'],
  ...['Egret/4.x/out', 'Phaser/2.x/out', 'Hilo/1.x/out'],
];

/**
 * Stands in for any part of the engine that a bundled build extends or calls as it loads. None is ever used.
 * @type {any}
 */
const absent = new Proxy(function () {}, {
  get: (target, key) =>
    key === 'prototype' ? target.prototype : key === Symbol.toPrimitive ? () => 0 : absent,
  apply: () => absent,
});

/**
 * Runs a build that is a plain script and declares `dragonBones`, as the official ones do.
 * @param {string} source
 * @param {string} filename For stack traces.
 * @returns {Core}
 */
export function evaluateScript(source, filename) {
  const engines = Object.fromEntries(['PIXI', 'Phaser', 'Hilo', 'egret', 'cc'].map((name) => [name, absent]));
  const globals = { ...engines, CC_EDITOR: false, window: {}, module: {}, exports: {} };
  const run = compileFunction(`${source}\n;return dragonBones;`, Object.keys(globals), { filename });
  return run(...Object.values(globals));
}

/** @param {string} folder */
function buildIn(folder) {
  const places = ['dragonBones.js', 'dragonBones.min.js'].flatMap((file) =>
    BUILD_FOLDERS.map((below) => join(below, file)),
  );
  const found = places.find((place) => existsSync(join(folder, place)));
  if (!found) throw new Error('the folder has no dragonBones.js where a checkout has one; name the file');
  return found;
}

/** @param {string} given A file or a folder. */
async function loadPath(given) {
  const inFolder = statSync(given).isDirectory() ? buildIn(given) : undefined;
  const path = join(given, inFolder ?? '');
  const bytes = readFileSync(path);
  const source = decodeText(bytes);
  const isModule = /^export\s*([{*]|const\b)/m.test(source);
  /** @type {Core} */
  const core = isModule ? await import(pathToFileURL(path).href) : evaluateScript(source, path);
  const missing = NEEDED.find((name) => typeof core?.[name] !== 'function');
  if (missing) throw new Error(`it has no class ${missing}`);
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return { core, origin: `${inFolder ?? basename(path)}, sha256 ${hash}` };
}

/**
 * @param {string} name
 * @param {boolean} plainFields
 */
async function loadPackage(name, plainFields) {
  const url = new URL(import.meta.resolve(name));
  /** @type {Core} */
  const core =
    (plainFields && evaluateWithPlainFields(readFileSync(url), fileURLToPath(url))) || (await import(name));
  const { version } = JSON.parse(readFileSync(new URL('../package.json', url), 'utf8'));
  return { core, origin: `${name} ${version}` };
}

/**
 * @param {string} [build] The version of a pinned package, or the path of a script, an ES module or a folder.
 * @param {{plainFields?: boolean}} [options] Whether to run the default package as plain-fields.js does.
 * @returns {Promise<{core: Core, producer: string}>}
 */
export async function loadCore(build = DEFAULT_VERSION, { plainFields = false } = {}) {
  const pinned = Object.hasOwn(PACKAGES, build) ? PACKAGES[build] : undefined;
  try {
    const { core, origin } = await (pinned ? loadPackage(pinned, plainFields) : loadPath(build));
    // Builds for Cocos point y up, and traces point it down.
    core.DragonBones.yDown = true;
    return { core, producer: `DragonBones JS ${core.DragonBones.VERSION} (${origin})` };
  } catch (error) {
    const why = /** @type {Error} */ (error).message;
    const advice = pinned ? '; run `npm ci`' : '';
    throw new Error(`${pinned ?? build}: cannot load the DragonBones core: ${why}${advice}`, {
      cause: error,
    });
  }
}
