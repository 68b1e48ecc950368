// The core copies the table of all its animations into each armature that it builds. With thousands of
// animations, and a few scenarios for each, that copying is most of a check.

/** @typedef {import('./core.js').CoreObject} CoreObject */

/**
 * Makes the core's own setter run once for each table. An armature then inherits from the result, so the
 * core's clearing of one armature leaves the others alone.
 * @param {import('./core.js').Core} core
 */
export function shareAnimationTables({ Animation }) {
  const { get, set } = Object.getOwnPropertyDescriptor(Animation.prototype, 'animations') ?? {};
  if (!set) return;
  /** @type {WeakMap<object, {table: object, names: string[]}>} */
  const copies = new WeakMap();
  Object.defineProperty(Animation.prototype, 'animations', {
    get,
    /**
     * @this {CoreObject}
     * @param {object} source
     */
    set(source) {
      let copy = copies.get(source);
      if (!copy) {
        this._animations = {};
        set.call(this, source);
        copies.set(source, (copy = { table: this._animations, names: this._animationNames }));
      }
      this._animations = Object.create(copy.table);
      this._animationNames = copy.names.slice();
    },
  });
}
