// A slot of 5.6 keeps its displays in other members than one of 5.7, and has no alpha besides its colour's.

/** @typedef {import('./core.js').CoreObject} CoreObject */

/** @type {Record<string, (slot: CoreObject) => unknown>} */
const GETTERS = {
  _globalAlpha: () => 1,
  _geometryData: (slot) => slot._deformVertices?.verticesData ?? null,
  _geometryBones: (slot) => slot._deformVertices.bones,
  _displayFrame: (slot) => ({
    displayData: slot._displayData,
    deformVertices: slot._deformVertices?.vertices ?? [],
  }),
  displayFrameCount: (slot) => slot._displayList.length,
  getDisplayFrameAt: (slot) => (/** @type {number} */ index) => ({
    display: slot._displayList[index],
    getGeometryData: () => slot._displayDatas[index]?.vertices ?? null,
  }),
};

/**
 * Lets the driver read such a slot by the names of 5.7. The core itself uses none of them.
 * @param {{prototype: object}} Slot The driver's own subclass.
 */
export function bridgeOlderSlots({ prototype }) {
  if ('displayFrameCount' in prototype) return;
  for (const [name, read] of Object.entries(GETTERS)) {
    Object.defineProperty(prototype, name, {
      get() {
        return read(this);
      },
    });
  }
}
