// Places in a project.
import { at } from '../../../../mistakes/tree.js';

export const FILES = 'folder.file';
export const ANIMATIONS = 'entity.animation';
export const MAINLINE_KEYS = `${ANIMATIONS}.mainline.key`;
export const TIMELINES = `${ANIMATIONS}.timeline`;
export const KEYS = `${TIMELINES}.key`;

/** @param {any} key Of a timeline. */
export const poseOf = (key) => [...at(key, 'bone'), ...at(key, 'object')][0] ?? {};

/** @param {any} key Of the mainline. */
export const refsOf = (key) => [...at(key, 'bone_ref'), ...at(key, 'object_ref')];

/**
 * @param {any} node
 * @param {string} path
 * @param {unknown} id
 */
export const withId = (node, path, id) =>
  at(node, path).find((item, index) => `${item.id ?? index}` === `${id}`);

/**
 * @param {(key: any, next: any) => unknown} change Gets each key of a timeline but the last.
 * @returns {(timeline: any) => void}
 */
export const pairwise = (change) => (timeline) =>
  at(timeline, 'key').forEach((key, index, keys) => keys[index + 1] && change(key, keys[index + 1]));
