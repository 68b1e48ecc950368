// What the player cannot judge. It would throw on some of these, and pass over the rest without a word.
import { Unsupported } from '../../../run/node/adapter.js';
import { children, toNumber } from './document.js';

/** @typedef {import('./document.js').Node} Node */

/**
 * @param {string} defect
 * @param {string} why
 */
export const cannotJudge = (defect, why) => new Unsupported(`${why} (the reference's defect ${defect})`);

/** @param {string} what */
export const unusual = (what) => cannotJudge('unusual-layout', `the player cannot read ${what}`);

/** @param {Node[]} nodes */
const idsRepeat = (nodes) => new Set(nodes.map(({ id }) => toNumber(id))).size < nodes.length;

/** @param {Node} animation */
const objectLines = (animation) =>
  ['timeline', 'soundline', 'eventline'].flatMap((kind) => children(animation, kind));

/**
 * Throws where the player would misread the whole file.
 * @param {import('./document.js').Document} document
 */
export function checkFile({ xml, root }) {
  const entities = children(root, 'entity');
  const lines = entities.flatMap((entity) => children(entity, 'animation')).flatMap(objectLines);
  const infos = entities.flatMap((entity) => children(entity, 'obj_info'));
  if (xml && (lines.some((line) => line.meta) || infos.some((info) => info.var_defs?.[0].i))) {
    throw cannotJudge(
      'object-metadata',
      'the player cannot load SCML in which objects have variables or tags',
    );
  }
  const folders = children(root, 'folder');
  const lists = [
    entities,
    folders,
    ...folders.map((folder) => children(folder, 'file')),
    ...entities.flatMap((entity) => [children(entity, 'animation'), children(entity, 'character_map')]),
  ];
  if (lists.some(idsRepeat)) throw unusual('elements without ids of their own');
}

/** @param {Node} key */
function mainlineOddity(key) {
  const hierarchy = children(key, 'hierarchy')[0] ?? key;
  if (key.object || hierarchy.bone) return 'objects inside a mainline key';
  const bones = children(hierarchy, 'bone_ref');
  const objects = children(key, 'object_ref');
  if ([bones, objects].some((refs) => refs.some(({ id }, at) => toNumber(id) !== at))) {
    return 'refs whose ids do not count up from 0';
  }
  if (bones.some(({ parent }, at) => toNumber(parent, -1) >= at))
    return 'a bone that comes before its parent';
  const depths = new Set(objects.map((ref) => toNumber(ref.z_index))).size;
  return depths > 1 && depths < objects.length ? 'objects that share a z_index' : undefined;
}

/**
 * Why the player cannot judge an animation, if it cannot.
 * @param {Node} animation
 * @param {boolean} isXml
 */
export function limitOf(animation, isXml) {
  const timelines = children(animation, 'timeline');
  if (timelines.some((timeline) => timeline.object_type === 'entity')) {
    return cannotJudge('no-sub-entities', `the player leaves out the sub-entities of "${animation.name}"`);
  }
  const [meta] = children(animation, 'meta');
  const metaLines = ['varline', 'valline', 'tagline'].flatMap((kind) => children(meta, kind));
  const keys = [...objectLines(animation), ...metaLines].flatMap((line) => children(line, 'key'));
  const oddity = [
    ...children(children(animation, 'mainline')[0], 'key').map(mainlineOddity),
    idsRepeat(timelines) && 'timelines without ids of their own',
    String(animation.looping) === '1' && 'looping="1"',
    meta?.[isXml ? 'valline' : 'varline'] && 'this spelling of varline',
    keys.some((key) => typeof key.time === 'string' && toNumber(key.time) % 1) &&
      'fractions of a millisecond',
    keys.some((key) => children(key, 'tag').some(({ t }) => toNumber(t) > 30)) && 'more than 31 tags',
  ].find(Boolean);
  return oddity ? unusual(`${oddity}, as in "${animation.name}"`) : undefined;
}
