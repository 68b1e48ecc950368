// A project as the player loads it, with what the driver needs beside it.
import { FileCache } from '../../../run/node/file-cache.js';
import { locate, namedAsIn, parseAtlas } from './atlas.js';
import { loadFailure } from './causes.js';
import { byUniqueName, children, parseDocument, toNumber } from './document.js';
import { checkFile, limitOf } from './limits.js';

/**
 * @typedef {import('./document.js').Node} Node
 * @typedef {{data: any, node: Node, soundlines: Node[], limit?: Error}} Animation `data` is the player's own object.
 * @typedef {{data: any, animations: Map<string, Animation>, maps: Map<string, any>}} Entity
 * @typedef {object} Project
 * @property {any} data
 * @property {Map<string, Entity>} entities
 * @property {Map<string, import('./atlas.js').Image>} images By the name of a sprite's frame.
 */

/**
 * @param {import('./player.js').Player} player
 * @param {import('./document.js').Document} document
 */
function runLoader({ Spriter }, { xml, root }) {
  const file = xml ? new Spriter.SpriterXml(xml) : new Spriter.SpriterJSON(root);
  /** @type {(element: any, name: string) => unknown} */
  const attribute = (element, name) => (xml ? element.getAttribute(name) : element[name]);
  file.parseFloat = (/** @type {any} */ element, /** @type {string} */ name, fallback = 0) =>
    toNumber(attribute(element, name), fallback);
  // The player tells images apart by name alone, and folders repeat names. Each gets its ids for a name.
  const { getFolder } = file;
  let folderId = 0;
  file.getFolder = (/** @type {any} */ element) => {
    folderId = toNumber(attribute(element, 'id'));
    return getFolder.call(file, element);
  };
  const { getFile } = file;
  file.getFile = (/** @type {any} */ element) => {
    file.getFileName = () => `${folderId}/${toNumber(attribute(element, 'id'))}`;
    return getFile.call(file, element);
  };
  try {
    return new Spriter.Loader().load(file);
  } catch (error) {
    throw loadFailure(root, error);
  }
}

/**
 * @param {Node} root
 * @param {string} path
 * @param {import('./atlas.js').Atlas[]} atlases
 */
function listImages(root, path, atlases) {
  const named = children(root, 'atlas').flatMap((atlas) => ('name' in atlas ? atlas : children(atlas, 'i')));
  // An entry with a size of 0 takes that of another entry for the same image.
  const files = children(root, 'folder').flatMap((folder) => children(folder, 'file'));
  /** @param {Node} file */
  const hasSize = ({ width, height }) => toNumber(width) !== 0 || toNumber(height) !== 0;
  const sized = new Map(files.filter(hasSize).map((file) => [file.name, file]));
  const paths = files.filter(({ type }) => type !== 'sound').map(({ name }) => String(name ?? ''));
  const renamed = atlases.map((atlas) => namedAsIn(paths, atlas));
  const images = new Map();
  for (const folder of children(root, 'folder')) {
    const ofFolder = String(named[toNumber(folder.atlas, -1)]?.name ?? '');
    const names = { ofFolder, fallback: String(named[0]?.name ?? path) };
    for (const entry of children(folder, 'file')) {
      const { name, width, height } = hasSize(entry) ? entry : (sized.get(entry.name) ?? entry);
      const file = { name: String(name ?? ''), width: toNumber(width), height: toNumber(height) };
      images.set(`${toNumber(folder.id)}/${toNumber(entry.id)}`, locate(file, entry, names, renamed));
    }
  }
  return images;
}

/**
 * @template T
 * @param {Node[]} nodes
 * @param {(id: number, node: Node) => T} find
 */
const findEach = (nodes, find) =>
  new Map(
    [...byUniqueName(nodes, (node) => node.name)].map(([name, node]) => [
      name,
      find(toNumber(node.id), node),
    ]),
  );

/**
 * @param {any} data
 * @param {Node} node
 * @param {boolean} isXml
 * @returns {Animation}
 */
function animationOf(data, node, isXml) {
  const soundlines = children(node, 'soundline');
  // A sound's listener gets only its line's name. With an index for a name, it can find the key's values.
  soundlines.forEach((_, index) => (data.getLineById(index)._name = index));
  return { data, node, soundlines, limit: limitOf(node, isXml) };
}

/**
 * @param {import('./player.js').Player} player
 * @param {import('../../../run/node/file-cache.js').File[]} files
 * @returns {Project}
 */
function load(player, [{ path, bytes }, ...atlases]) {
  const document = parseDocument(bytes);
  checkFile(document);
  const data = runLoader(player, document);
  const entities = findEach(children(document.root, 'entity'), (entityId, node) => {
    const entity = data.getEntityById(entityId);
    return {
      data: entity,
      maps: findEach(children(node, 'character_map'), (id) => entity.getCharMapById(id)),
      animations: findEach(children(node, 'animation'), (id, animation) =>
        animationOf(entity.getAnimationById(id), animation, document.xml !== undefined),
      ),
    };
  });
  if (entities.size === 0) throw new Error('the file has no entity');
  return { data, entities, images: listImages(document.root, path, atlases.map(parseAtlas)) };
}

export class Projects {
  #cache;

  /** @param {import('./player.js').Player} player */
  constructor(player) {
    this.#cache = new FileCache((files) => load(player, files));
  }

  /** @param {import('../../../run/node/adapter.js').AssetFiles} files */
  get({ asset, atlases = [] }) {
    return this.#cache.get([asset, ...atlases]);
  }
}

/** @param {any} animation The player's. */
function keyTimes(animation) {
  const lines = [animation.mainline, ...animation._timelines._items, ...animation._lines._items];
  const times = new Set(lines.flatMap((line) => line?.keys ?? []).map((key) => key.time));
  return [...times].filter((time) => time <= animation.length).sort((a, b) => a - b);
}

/** @param {Entity} entity */
function valuesPerFrame({ animations }) {
  const keys = [...animations.values()].flatMap(({ data }) => data.mainline.keys ?? []);
  return keys.reduce((most, key) => Math.max(most, 6 * key.boneRefs.length + 12 * key.objectRefs.length), 0);
}

/**
 * @param {Project} project
 * @returns {import('../../../run/node/adapter.js').Catalog}
 */
export function describe({ entities }) {
  const rigs = [...entities].map(([name, entity]) => ({
    name,
    values_per_frame: valuesPerFrame(entity),
    // The player throws on an empty map.
    skins: [...entity.maps].filter(([, map]) => map._map !== undefined).map(([map]) => map),
    animations: [...entity.animations].map(([animation, { data }]) => ({
      name: animation,
      duration: data.length / 1000,
      keys: keyTimes(data).map((time) => time / 1000),
    })),
  }));
  return { rigs, fades: false, reverses: false };
}
