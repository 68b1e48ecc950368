// Has the core parse a skeleton and its atlases.
import { readFileSync } from 'node:fs';
import { FileCache } from '../../../run/node/file-cache.js';
import { decodeText } from '../../../run/node/text.js';
import { shareAnimationTables } from './animation-table.js';
import { refuseMisreadBinary, refuseUnreadContent } from './content.js';
import { refuseBoneCycles } from './cycles.js';
import { DATA_NAME, defineFactory } from './headless.js';
import { collectingWarnings } from './messages.js';
import { refuseEndlessZOrder } from './z-order.js';

/**
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {import('../../../run/node/file-cache.js').File} File
 * @typedef {{core: import('./core.js').Core, path: string, factory: CoreObject, data: CoreObject, warnings: string[]}} Asset
 * @typedef {import('../../../run/node/adapter.js').AssetFiles} AssetFiles
 * @typedef {AssetFiles & {rig?: string}} Donor
 * @typedef {{scale: number, atlasScale: number}} Scales
 */

/**
 * Runs `action`, and names the file in what it throws.
 * @template T
 * @param {string} path
 * @param {() => T} action
 * @returns {T}
 */
export function blaming(path, action) {
  try {
    return action();
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const crashed = error instanceof TypeError || error instanceof RangeError;
    const what = error instanceof SyntaxError ? 'not valid JSON: ' : crashed ? 'the core fails on it: ' : '';
    throw new Error(`${path}: ${what}${message}`, { cause: error });
  }
}

/** @param {Buffer} bytes */
function parseObject(bytes) {
  const value = JSON.parse(decodeText(bytes));
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new Error('expected a JSON object');
  }
  return value;
}

/**
 * @param {import('./core.js').Core} core
 * @param {CoreObject} factory
 * @param {Buffer} bytes
 * @param {{isReference: boolean, name: string, scale: number}} how
 */
function parseSkeleton(core, factory, bytes, { isReference, name, scale }) {
  const isBinary = bytes.toString('latin1', 0, 4) === 'DBDT';
  const raw = parseObject(isBinary ? bytes.subarray(12, 12 + bytes.readUInt32LE(8)) : bytes);
  if (isBinary) refuseMisreadBinary(core, raw);
  if (isReference) refuseUnreadContent(core, raw);
  const data = factory.parseDragonBonesData(isBinary ? new Uint8Array(bytes).buffer : raw, name, scale);
  if (data === null) {
    const found = 'version' in raw ? `has format version ${raw.version}` : 'states no format version';
    throw new Error(`the file ${found}, and the core reads only ${core.DataParser.DATA_VERSIONS.join(', ')}`);
  }
  if (data.armatureNames.length === 0) throw new Error('the file has no armature');
  // A change of skin looks for regions under the name that the file gives itself.
  data.name = name;
  return data;
}

/** @param {string} path */
const readWhole = (path) => ({ path, bytes: blaming(path, () => readFileSync(path)) });

/** Parses assets with one build of the core, and keeps the latest ones. */
export class AssetLoader {
  #core;
  #Factory;
  #isReference;
  #cache = new FileCache((files) => this.parse(files));

  /**
   * @param {import('./core.js').Core} core
   * @param {boolean} [isReference] Whether to refuse content that the core would pass over.
   */
  constructor(core, isReference = false) {
    this.#core = core;
    this.#isReference = isReference;
    this.#Factory = defineFactory(core);
    refuseBoneCycles(core);
    refuseEndlessZOrder(core);
    shareAnimationTables(core);
    // With no pools, no object carries anything over from an earlier scenario.
    core.BaseObject.setMaxCount(null, 0);
  }

  /**
   * Playing leaves parsed data as it was, so scenarios share it for as long as the files hold the same bytes.
   * @param {AssetFiles} paths
   */
  load({ asset, atlases = [] }) {
    return this.#cache.get([asset, ...atlases]);
  }

  /** Has the next `load` parse anew. */
  forget() {
    this.#cache = new FileCache((files) => this.parse(files));
  }

  /**
   * An asset that no other scenario shares. Its factory has `registerDonor`, which parses a further file the
   * first time that it is named, under a name of its own, and returns its data.
   * @param {AssetFiles} paths
   * @param {Scales} scales
   */
  loadAlone(paths, scales) {
    const pathsOf = (/** @type {AssetFiles} */ { asset, atlases = [] }) => [asset, ...atlases];
    const loaded = this.parse(pathsOf(paths).map(readWhole), scales);
    const known = new Map([[pathsOf(paths).join('\0'), loaded.data]]);
    loaded.factory.registerDonor = (/** @type {Donor} */ donor) => {
      const key = pathsOf(donor).join('\0');
      if (!known.has(key)) {
        const files = pathsOf(donor).map(readWhole);
        known.set(
          key,
          collectingWarnings([], () => this.#register(loaded.factory, `donor${known.size}`, files, scales)),
        );
      }
      return known.get(key);
    };
    return loaded;
  }

  /**
   * @param {CoreObject} factory
   * @param {string} name
   * @param {File[]} files
   * @param {Scales} scales
   */
  #register(factory, name, [skeleton, ...atlases], { scale, atlasScale }) {
    const how = { isReference: this.#isReference, name, scale };
    const data = blaming(skeleton.path, () => parseSkeleton(this.#core, factory, skeleton.bytes, how));
    for (const { path, bytes } of atlases) {
      blaming(path, () => factory.parseTextureAtlasData(parseObject(bytes), null, name, atlasScale));
    }
    return data;
  }

  /**
   * @param {File[]} files
   * @param {Scales} [scales]
   * @returns {Asset}
   */
  parse(files, scales = { scale: 1, atlasScale: 1 }) {
    // The core shares its parsers, and one that has thrown keeps half a file. A factory makes missing ones.
    Object.assign(this.#core.BaseFactory, { _objectParser: null, _binaryParser: null });
    const factory = new this.#Factory();
    /** @type {string[]} */
    const warnings = [];
    const data = collectingWarnings(warnings, () => this.#register(factory, DATA_NAME, files, scales));
    return { core: this.#core, path: files[0].path, factory, data, warnings };
  }
}
