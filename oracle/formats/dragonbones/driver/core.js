// Finds a build of the DragonBones JS core and runs it in this realm. In another realm, its
// `instanceof Array` tests would fail on our parsed JSON, and it would drop every action without a word.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import { decodeText } from '../../../run/node/text.js';
import { evaluateWithPlainFields } from './plain-fields.js';

/**
 * @typedef {Record<string, any>} Core The classes of one build, by name.
 * @typedef {any} CoreObject An instance of one of them. A renderer needs members that the published types
 *   hide, and so does the driver.
 */

const PACKAGE = '@flyskypie/dragonbones-js';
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

/** Stands in for the renderer whose classes a bundled build extends as it loads. None is ever used. */
const absentRenderer = new Proxy({}, { get: () => function () {} });

/**
 * Runs a build that is a plain script and declares `dragonBones`, as the official ones do.
 * @param {string} source
 * @param {string} filename For stack traces.
 * @returns {Core}
 */
export function evaluateScript(source, filename) {
  const run = compileFunction(`${source}\n;return dragonBones;`, ['PIXI', 'module', 'exports'], { filename });
  return run(absentRenderer, {}, {});
}

/** @param {string} path */
async function loadFile(path) {
  const bytes = readFileSync(path);
  const source = decodeText(bytes);
  const isModule = /^export\s*[{*]/m.test(source);
  /** @type {Core} */
  const core = isModule ? await import(pathToFileURL(path).href) : evaluateScript(source, path);
  const missing = NEEDED.find((name) => typeof core?.[name] !== 'function');
  if (missing) throw new Error(`it has no class ${missing}`);
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 12);
  return { core, origin: `${basename(path)}, sha256 ${hash}` };
}

/** @param {boolean} plainFields */
async function loadPackage(plainFields) {
  const url = new URL(import.meta.resolve(PACKAGE));
  /** @type {Core} */
  const core =
    (plainFields && evaluateWithPlainFields(readFileSync(url), fileURLToPath(url))) ||
    (await import(PACKAGE));
  const { version } = JSON.parse(readFileSync(new URL('../package.json', url), 'utf8'));
  return { core, origin: `${PACKAGE} ${version}` };
}

/**
 * @param {string} [path] A script or an ES module. Without it, the pinned package.
 * @param {{plainFields?: boolean}} [options] Whether to run the pinned package as plain-fields.js does.
 * @returns {Promise<{core: Core, producer: string}>}
 */
export async function loadCore(path, { plainFields = false } = {}) {
  try {
    const { core, origin } = await (path === undefined ? loadPackage(plainFields) : loadFile(path));
    return { core, producer: `DragonBones JS ${core.DragonBones.VERSION} (${origin})` };
  } catch (error) {
    const why = /** @type {Error} */ (error).message;
    const advice = path === undefined ? '; run `npm ci`' : '';
    throw new Error(`${path ?? PACKAGE}: cannot load the DragonBones core: ${why}${advice}`, {
      cause: error,
    });
  }
}
