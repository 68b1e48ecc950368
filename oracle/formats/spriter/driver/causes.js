// Why the player has thrown. Its own message is a TypeError that names nothing in the file.
import { children, toNumber } from './document.js';
import { unusual } from './limits.js';

/** @typedef {import('./document.js').Node} Node */

const LINES = {
  eventline: 'an event line',
  soundline: 'a sound line',
  varline: 'a variable line',
  valline: 'a variable line',
  tagline: 'a tag line',
  timeline: 'a timeline',
};

/** @param {Node} node */
const named = ({ name }) => (name === undefined ? '' : ` ("${name}")`);

/**
 * What the player cannot play in an animation that it has loaded.
 * @param {Node} animation
 */
function* animationCauses(animation) {
  const keys = children(children(animation, 'mainline')[0], 'key');
  if (keys.length === 0) yield 'a mainline without keys';
  for (const owner of [animation, ...children(animation, 'meta')]) {
    for (const [kind, words] of Object.entries(LINES)) {
      const empty = children(owner, kind).find((line) => children(line, 'key').length === 0);
      if (empty) yield `${words} without keys${named(empty)}`;
    }
  }
  const refs = keys.flatMap((key) => [...children(key, 'bone_ref'), ...children(key, 'object_ref')]);
  if (refs.some(({ id }) => id === undefined || id === '')) yield 'a ref without an id';
  if (refs.some(({ timeline, key }) => timeline === undefined || key === undefined))
    yield 'a ref that leaves out its timeline or its key';
}

/**
 * What the player cannot load. It keeps only images, and looks one up for every object.
 * @param {Node} root
 */
function* fileCauses(root) {
  const images = new Set(
    children(root, 'folder').flatMap((folder) =>
      children(folder, 'file')
        .filter(({ type }) => type !== 'sound')
        .map(({ id }) => `${toNumber(folder.id)}/${toNumber(id)}`),
    ),
  );
  /** @type {(folder: unknown, file: unknown) => boolean} */
  const isImage = (folder, file) => images.has(`${toNumber(folder)}/${toNumber(file)}`);
  for (const entity of children(root, 'entity')) {
    for (const map of children(entity, 'character_map')) {
      for (const { folder, file, target_folder, target_file } of children(map, 'map')) {
        if (!isImage(folder, file)) yield `a character map of a sound${named(map)}`;
        if ([target_folder, target_file].some((id) => toNumber(id) === -1))
          yield `a character map with a target of -1${named(map)}`;
      }
    }
    for (const animation of children(entity, 'animation')) {
      if (!animation.mainline) yield `an animation without a mainline${named(animation)}`;
      for (const timeline of children(animation, 'timeline')) {
        const keys = children(timeline, 'key');
        if (keys.some((key) => !key.object && !key.bone)) yield `a key without a pose${named(timeline)}`;
        if (keys.flatMap((key) => children(key, 'object')).some(({ folder, file }) => !isImage(folder, file)))
          yield `an object without an image, in a project whose first file is no image${named(timeline)}`;
      }
    }
  }
}

/**
 * @param {Iterable<string>} causes
 * @param {unknown} error
 */
function firstOf([cause], error) {
  if (cause) return cause;
  const place = error instanceof Error && /at (?:new )?([\w.]+) .*spriter/i.exec(error.stack ?? '');
  return `something that rigproof cannot name: it fails${place ? ` in its ${place[1]}` : ''}`;
}

/**
 * @param {Node} root
 * @param {unknown} error What the player threw.
 */
export const loadFailure = (root, error) => unusual(firstOf(fileCauses(root), error));

/**
 * @param {Node} animation
 * @param {unknown} error What the player threw.
 */
export const playFailure = (animation, error) =>
  unusual(`${firstOf(animationCauses(animation), error)}, as in "${animation.name ?? ''}"`);
