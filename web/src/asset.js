import { int, pointer, refuse } from './c-types.js';
import { Handle, arrayOf, call, optionsOf } from './calls.js';
import { readBytes } from './files.js';
import { allocateCopy, init, withScratch } from './memory.js';
import * as structs from './structs.js';

/** @import {Contents, LoadOptions, Location, Source} from './types.js' */

/** @type {WeakMap<Asset, Handle>} */
const handles = new WeakMap();

/** For the package's own use. @param {Asset} asset */
export const handleOf = (asset) => handles.get(asset) ?? refuse('an Asset', asset);

/** Copies a file into scratch memory. @param {Source} source */
function placed(source) {
  const { name, bytes } = /** @type {{name?: string, bytes: unknown}} */ (
    'bytes' in Object(source) ? source : { bytes: source }
  );
  const array = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(array instanceof Uint8Array)) refuse("a file's bytes, as a Uint8Array or an ArrayBuffer", bytes);
  return { name: name ?? null, bytes: allocateCopy(array), size: array.length };
}

/** @param {Location | Source} file */
const fetched = async (file) =>
  typeof file === 'string' || file instanceof URL
    ? { name: String(file), bytes: await readBytes(file) }
    : file;

/** A DragonBones, Spriter or OpenBone file with its atlases. Load it once, and share it between instances. */
export class Asset {
  /**
   * Reads a file of any format and its atlases' JSON, but no image.
   * @param {Location | Source} file
   * @param {LoadOptions & {atlases?: (Location | Source)[]}} [options] Atlases are not looked for, so list them.
   */
  static async load(file, { atlases = [], ...options } = {}) {
    if (!Array.isArray(atlases)) refuse('an array of atlases', atlases);
    const [[main, ...sheets]] = await Promise.all([Promise.all([file, ...atlases].map(fetched)), init()]);
    return Asset.parse(main, { ...options, atlases: sheets });
  }

  /**
   * The same at once, from bytes. The module must be loaded, by `init` or by an earlier `load`.
   * @param {Source} file
   * @param {LoadOptions & {atlases?: Source[]}} [options]
   */
  static parse(file, { atlases = [], commonConventions = true, ...options } = {}) {
    if (!Array.isArray(atlases)) refuse('an array of atlases', atlases);
    const sources = (/** @type {Source[]} */ files) => arrayOf(structs.source, files.map(placed));
    const settings = optionsOf('load', structs.loadOptions, { commonConventions, ...options });
    const parse = () =>
      call('asset_parse', 'ppip', [sources([file]), sources(atlases), atlases.length, settings], int);
    return new Asset(new Handle('asset', withScratch(parse)));
  }

  /**
   * @private
   * @param {Handle} handle
   */
  constructor(handle) {
    handles.set(this, handle);
    /**
     * @readonly
     * @type {Contents}
     */
    this.contents = handle.ask(pointer(structs.assetInfo), 'asset_get_info');
  }

  /** Frees it. Its instances play on. */
  dispose() {
    handleOf(this).free();
  }
}
