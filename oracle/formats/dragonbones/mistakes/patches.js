// Ways to make a loaded core go wrong. Each throws if the core lacks what it is meant to change.

/**
 * @typedef {import('../driver/core.js').Core} Core
 * @typedef {import('../driver/core.js').CoreObject} CoreObject
 * @typedef {(core: Core) => void} Patch
 * @typedef {(self: CoreObject, proceed: (...args: any[]) => any, args: any[], core: Core) => any} Advice
 *   `proceed()` calls the original with the same arguments, and `proceed(...others)` with others.
 *
 * @typedef {object} Mistake
 * @property {string} name
 * @property {string} feature Where a porter who made it should be sent.
 * @property {string} what
 * @property {Patch} patch
 */

/**
 * @param {CoreObject} owner
 * @param {string} method
 * @param {Advice} advice
 * @param {Core} core
 */
function advise(owner, method, advice, core) {
  const original = owner?.[method];
  if (typeof original !== 'function') throw new Error(`this core has no method ${method} to change`);
  owner[method] = function (/** @type {any[]} */ ...args) {
    return advice(this, (...others) => original.apply(this, others.length > 0 ? others : args), args, core);
  };
}

/**
 * @param {string} path `Class.method`, static or not.
 * @param {Advice} advice Runs in the method's place.
 * @returns {Patch}
 */
export const around = (path, advice) => (core) => {
  const [name, method] = path.split('.');
  advise(core[name]?.[method] ? core[name] : core[name]?.prototype, method, advice, core);
};

/**
 * @param {string} path
 * @param {(self: CoreObject, result: any, args: any[]) => unknown} change
 */
export const after = (path, change) =>
  around(path, (self, proceed, args) => {
    const result = proceed();
    change(self, result, args);
    return result;
  });

/** @param {string} path */
export const skipped = (path) => around(path, () => {});

/**
 * As `around`, on each state's timeline of events and actions, whose class the core does not export.
 * @param {string} method
 * @param {Advice} advice
 * @returns {Patch}
 */
export const aroundEventTimeline = (method, advice) => (core) =>
  after('AnimationState.init', (state) => advise(state._actionTimeline, method, advice, core))(core);

/**
 * Runs `action` while `object` has other values.
 * @template T
 * @param {CoreObject} object
 * @param {Record<string, unknown>} values
 * @param {() => T} action
 */
export function pretending(object, values, action) {
  const unknown = Object.keys(values).find((key) => !(key in object));
  if (unknown) throw new Error(`this core has no member ${unknown} to change`);
  const saved = Object.fromEntries(Object.keys(values).map((key) => [key, object[key]]));
  Object.assign(object, values);
  try {
    return action();
  } finally {
    Object.assign(object, saved);
  }
}

/**
 * Has a method of the JSON parser see a changed copy of its piece of the file.
 * @param {string} method
 * @param {(piece: any) => unknown} change
 */
export const misreading = (method, change) =>
  around(`ObjectDataParser.${method}`, (_, proceed, [piece, ...rest]) => {
    const copy = structuredClone(piece);
    if (copy !== null) change(copy);
    return proceed(copy, ...rest);
  });

/**
 * @param {string} method Of the JSON parser.
 * @param {string[]} keys
 */
export const overlooking = (method, ...keys) =>
  misreading(method, (piece) => keys.forEach((key) => delete piece[key]));

/**
 * Has a method of the JSON parser cast to an integer where it should round.
 * @param {string} method
 * @param {(piece: any) => boolean} applies
 */
export const truncating = (method, applies) =>
  around(`ObjectDataParser.${method}`, (_, proceed, [piece]) =>
    applies(piece) ? pretending(Math, { round: Math.trunc }, proceed) : proceed(),
  );

/**
 * @param {string} name
 * @param {string} feature
 * @param {string} what
 * @param {Patch[]} patches
 * @returns {Mistake}
 */
export function mistake(name, feature, what, ...patches) {
  return { name, feature, what, patch: (core) => patches.forEach((patch) => patch(core)) };
}
