// Finding and changing things in a parsed file.

/**
 * Everything at a path such as `skeleton.bones`. Arrays are entered on the way, and `*` is every member.
 * @param {any} tree
 * @param {string} path
 * @returns {any[]}
 */
export const at = (tree, path) =>
  path
    .split('.')
    .reduce(
      (nodes, key) => nodes.flatMap((node) => (key === '*' ? Object.values(node).flat() : (node[key] ?? []))),
      [tree],
    );

/**
 * @param {string} path
 * @param {(node: any, tree: any) => unknown} change
 * @param {(node: any) => unknown} [applies]
 * @returns {(tree: any) => void}
 */
export const each =
  (path, change, applies = () => true) =>
  (tree) =>
    at(tree, path)
      .filter(applies)
      .forEach((node) => change(node, tree));

/** @param {string[]} keys */
export const dropping =
  (...keys) =>
  (/** @type {any} */ node) =>
    keys.forEach((key) => delete node[key]);

/** @param {object} values */
export const setting = (values) => (/** @type {any} */ node) => Object.assign(node, values);

/**
 * @param {string} key Of a list.
 * @param {(item: any, index: number) => unknown} stays
 */
export const keeping = (key, stays) => (/** @type {any} */ node) => (node[key] &&= node[key].filter(stays));

/**
 * @param {string} key
 * @param {unknown} value
 */
export const having = (key, value) => (/** @type {any} */ node) => node[key] === value;
