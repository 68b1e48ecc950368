// Has the core parse a skeleton and its atlases.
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
 * @param {boolean} isReference
 */
function parseSkeleton(core, factory, bytes, isReference) {
  const isBinary = bytes.toString('latin1', 0, 4) === 'DBDT';
  const raw = parseObject(isBinary ? bytes.subarray(12, 12 + bytes.readUInt32LE(8)) : bytes);
  if (isBinary) refuseMisreadBinary(core, raw);
  if (isReference) refuseUnreadContent(core, raw);
  const data = factory.parseDragonBonesData(isBinary ? new Uint8Array(bytes).buffer : raw, DATA_NAME);
  if (data === null) {
    const found = 'version' in raw ? `has format version ${raw.version}` : 'states no format version';
    throw new Error(`the file ${found}, and the core reads only ${core.DataParser.DATA_VERSIONS.join(', ')}`);
  }
  if (data.armatureNames.length === 0) throw new Error('the file has no armature');
  // A change of skin looks for regions under the name that the file gives itself.
  data.name = DATA_NAME;
  return data;
}

/** Parses assets with one build of the core, and keeps the latest. */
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
   * @param {import('../../../run/node/adapter.js').AssetFiles} paths
   */
  load({ asset, atlases = [] }) {
    return this.#cache.get([asset, ...atlases]);
  }

  /**
   * @param {File[]} files
   * @returns {Asset}
   */
  parse([skeleton, ...atlases]) {
    // The core shares its parsers, and one that has thrown keeps half a file. A factory makes missing ones.
    Object.assign(this.#core.BaseFactory, { _objectParser: null, _binaryParser: null });
    const factory = new this.#Factory();
    /** @type {string[]} */
    const warnings = [];
    return collectingWarnings(warnings, () => {
      const data = blaming(skeleton.path, () =>
        parseSkeleton(this.#core, factory, skeleton.bytes, this.#isReference),
      );
      for (const { path, bytes } of atlases) {
        blaming(path, () => factory.parseTextureAtlasData(parseObject(bytes), null, DATA_NAME));
      }
      return { core: this.#core, path: skeleton.path, factory, data, warnings };
    });
  }
}
