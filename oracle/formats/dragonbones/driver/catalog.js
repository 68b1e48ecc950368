// Answers `describe`: the rigs and animations that the core finds in an asset.
import { blaming } from './asset.js';
import { DATA_NAME } from './headless.js';
import { collectingWarnings } from './messages.js';

/** @typedef {import('./core.js').CoreObject} CoreObject */

// A timeline's header in the core's `timelineArray`. Scale and offset are in hundredths.
const TIMELINE = { scale: 0, offset: 1, keyCount: 2, firstKey: 5 };

/**
 * Where a timeline has keys within the first pass of its animation, in the animation's frames.
 * @param {CoreObject} data
 * @param {CoreObject} animation
 * @param {CoreObject} timeline
 */
function keyFrames({ timelineArray, frameArray }, { frameOffset, frameCount }, timeline) {
  const header = timelineArray.subarray(timeline.offset);
  const keys = header.subarray(TIMELINE.firstKey, TIMELINE.firstKey + header[TIMELINE.keyCount]);
  const stretch = header[TIMELINE.scale] / 100;
  const lead = ((header[TIMELINE.offset] % 100) / 100) * frameCount;
  if (stretch === 0 || frameCount <= 0) return [];
  const frames = [];
  for (let start = -lead; start * stretch < frameCount; start += frameCount) {
    for (const key of keys) frames.push((start + frameArray[frameOffset + key]) * stretch);
  }
  return frames.filter((frame) => frame >= 0 && frame <= frameCount);
}

/**
 * @param {CoreObject} data
 * @param {CoreObject} animation
 */
function describeAnimation(data, animation) {
  const named = ['boneTimelines', 'slotTimelines', 'constraintTimelines', 'animationTimelines'];
  const timelines = named.flatMap((kind) => Object.values(animation[kind]).flat());
  timelines.push(animation.actionTimeline, animation.zOrderTimeline);
  const frames = new Set(timelines.flatMap((line) => (line ? keyFrames(data, animation, line) : [])));
  const slowness = Math.abs(animation.scale);
  return {
    name: animation.name,
    duration: Math.max(0, animation.duration * slowness),
    keys: [...frames].sort((a, b) => a - b).map((frame) => (frame / animation.parent.frameRate) * slowness),
  };
}

/**
 * Counts each slot with the largest of its displays.
 * @param {CoreObject} data
 * @param {CoreObject} armature
 * @returns {number}
 */
function valuesPerFrame(data, armature) {
  let values = 6 * armature.getBones().length;
  for (const slot of armature.getSlots()) {
    let largest = 0;
    for (let i = 0; i < slot.displayFrameCount; i++) {
      const frame = slot.getDisplayFrameAt(i);
      const geometry = frame.getGeometryData();
      const own = 4 + 2 * (geometry ? data.intArray[geometry.offset] : 4);
      largest = Math.max(largest, frame.display?.getSlots ? valuesPerFrame(data, frame.display) : own);
    }
    values += largest;
  }
  return values;
}

/**
 * The core passes over these in silence. They are never drawn, and so never compared.
 * @param {import('./asset.js').Asset} asset
 */
function warnOfMissingRegions({ factory, data }) {
  if (factory.getTextureAtlasData(DATA_NAME) === null) return [];
  const displays = Object.values(data.armatures)
    .flatMap((armature) => Object.values(armature.skins))
    .flatMap((skin) => Object.values(skin.displays).flat());
  const drawn = displays.filter((display) => display && 'texture' in display);
  const paths = new Set(drawn.map((display) => display.path));
  const missing = [...paths].filter((path) => factory._getTextureData(DATA_NAME, path) === null);
  if (missing.length === 0) return [];
  const others = missing.length > 1 ? ` and ${missing.length - 1} more` : '';
  return [`Not drawn, since no atlas has the region: ${missing[0]}${others}`];
}

/**
 * @param {import('./asset.js').Asset} asset
 * @returns {import('../../../run/node/adapter.js').Catalog}
 */
export function describe(asset) {
  const { path, factory, data } = asset;
  const warnings = [...asset.warnings, ...warnOfMissingRegions(asset)];
  factory.newWorld({ onEvent() {}, onSound() {} });
  /** @param {string} name */
  const describeRig = (name) => {
    const armature = collectingWarnings(warnings, () => factory.buildArmature(name, DATA_NAME));
    const { animationNames, animations } = armature.armatureData;
    return {
      name,
      values_per_frame: valuesPerFrame(data, armature),
      animations: animationNames.map((/** @type {string} */ key) => describeAnimation(data, animations[key])),
    };
  };
  const rigs = blaming(path, () => data.armatureNames.map(describeRig));
  return { rigs, fades: true, warnings: warnings.map((line) => line.replace(`, ${DATA_NAME}`, '')) };
}
