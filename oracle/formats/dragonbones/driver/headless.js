// The classes that an engine must give the core, with no engine behind them.
import { collectingWarnings } from './messages.js';
import { bridgeOlderSlots } from './older-slots.js';

/**
 * @typedef {import('./core.js').Core} Core
 * @typedef {import('./core.js').CoreObject} CoreObject
 * @typedef {{onEvent: (event: CoreObject) => void, onSound: (event: CoreObject) => void}} Listener
 */

/** The name under which a factory holds the scenario's own skeleton and its atlases. */
export const DATA_NAME = 'asset';

const RENDERER_HOOKS = [
  '_initDisplay',
  '_disposeDisplay',
  '_onUpdateDisplay',
  '_addDisplay',
  '_replaceDisplay',
  '_removeDisplay',
  '_updateZOrder',
  '_updateVisible',
  '_updateBlendMode',
  '_updateColor',
  '_updateFrame',
  '_updateMesh',
  '_updateGlueMesh',
  '_updateShape',
  '_updateMask',
  '_updateTransform',
  '_identityTransform',
];

/**
 * The core makes an event only if someone listens for its type. This listens for all of them.
 * @param {(event: CoreObject) => void} receive
 */
function dispatcher(receive) {
  return {
    hasDBEventListener: () => true,
    dispatchDBEvent: (/** @type {string} */ _type, /** @type {CoreObject} */ event) => receive(event),
    dbInit() {},
    dbClear() {},
    dbUpdate() {},
  };
}

/** @param {Core} core */
function defineParts(core) {
  // The core keys its pools by `String(class)`.
  class Region extends core.TextureData {
    static toString = () => '[class headless.Region]';
  }
  class Atlas extends core.TextureAtlasData {
    static toString = () => '[class headless.Atlas]';
    createTexture() {
      return core.BaseObject.borrowObject(Region);
    }
  }
  class Slot extends core.Slot {
    static toString = () => '[class headless.Slot]';
  }
  for (const hook of RENDERER_HOOKS) Object.assign(Slot.prototype, { [hook]() {} });
  bridgeOlderSlots(Slot);
  return { Atlas, Slot };
}

/**
 * @param {Core} core
 * @returns {new () => CoreObject} A factory that also has `newWorld`.
 */
export function defineFactory(core) {
  const { Atlas, Slot } = defineParts(core);
  return class extends core.BaseFactory {
    /** @type {Listener} */
    #listener = { onEvent() {}, onSound() {} };
    /** @type {string[]} */
    #building = [];

    /**
     * Gives the armatures that are built from now on a clock and an event queue of their own.
     * @param {Listener} listener
     */
    newWorld(listener) {
      this.#listener = listener;
      this._dragonBones = collectingWarnings([], () => new core.DragonBones(dispatcher(listener.onSound)));
      return this._dragonBones;
    }

    /**
     * @param {string} name
     * @param {unknown[]} rest
     */
    buildArmature(name, ...rest) {
      if (this.#building.includes(name)) {
        throw new Error(`the armature "${name}" contains itself: ${[...this.#building, name].join(' > ')}`);
      }
      this.#building.push(name);
      try {
        return super.buildArmature(name, ...rest);
      } finally {
        this.#building.pop();
      }
    }

    /** @param {CoreObject} atlas */
    _buildTextureAtlasData(atlas) {
      return atlas ?? core.BaseObject.borrowObject(Atlas);
    }

    /** @param {CoreObject} parts */
    _buildArmature(parts) {
      const armature = core.BaseObject.borrowObject(core.Armature);
      const proxy = dispatcher(this.#listener.onEvent);
      armature.init(parts.armature, proxy, proxy, this._dragonBones);
      return armature;
    }

    /**
     * @param {CoreObject} _parts
     * @param {CoreObject} data
     * @param {CoreObject} armature
     */
    _buildSlot(_parts, data, armature) {
      const slot = core.BaseObject.borrowObject(Slot);
      slot.init(data, armature, { shows: 'image' }, { shows: 'mesh' }, { shows: 'shape' });
      return slot;
    }
  };
}
