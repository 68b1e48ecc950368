// Answers `describe`: the rigs and animations that the core finds in an asset.
import { blaming } from './asset.js';
import { furtherContent, hasTimelineLoops, isOlder } from './content.js';
import { DATA_NAME } from './headless.js';
import { collectingWarnings } from './messages.js';

/** @typedef {import('./core.js').CoreObject} CoreObject */

/**
 * A timeline's header in the core's `timelineArray`.
 * @param {import('./core.js').Core} core
 * @param {Uint16Array} header
 * @param {number} frameCount Of the animation.
 */
function readHeader(core, header, frameCount) {
  const stretch = header[0] / 100;
  if (!hasTimelineLoops(core)) {
    const lead = ((header[1] % 100) / 100) * frameCount;
    return { stretch, lead, period: frameCount, keys: header.subarray(5, 5 + header[2]) };
  }
  const period = header[2] !== 0 && header[3] > 0 ? header[3] : frameCount;
  return { stretch, lead: header[1] % period, period, keys: header.subarray(7, 7 + header[4]) };
}

/**
 * Where a timeline has keys within the first pass of its animation, in the animation's frames.
 * @param {import('./asset.js').Asset} asset
 * @param {CoreObject} animation
 * @param {CoreObject} timeline
 */
function keyFrames({ core, data: { timelineArray, frameArray } }, { frameOffset, frameCount }, timeline) {
  const { stretch, lead, period, keys } = readHeader(
    core,
    timelineArray.subarray(timeline.offset),
    frameCount,
  );
  if (stretch === 0 || frameCount <= 0) return [];
  const frames = [];
  for (let start = -lead; start * stretch < frameCount; start += period) {
    for (const key of keys) frames.push((start + frameArray[frameOffset + key]) * stretch);
  }
  return frames.filter((frame) => frame >= 0 && frame <= frameCount);
}

/**
 * @param {import('./asset.js').Asset} asset
 * @param {CoreObject} animation
 */
function describeAnimation(asset, animation) {
  const named = ['bone', 'surface', 'slot', 'constraint', 'animation'];
  const timelines = named.flatMap((kind) => Object.values(animation[`${kind}Timelines`] ?? {}).flat());
  timelines.push(animation.actionTimeline, animation.zOrderTimeline);
  const frames = new Set(timelines.flatMap((line) => (line ? keyFrames(asset, animation, line) : [])));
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

/** @param {CoreObject} data */
const displaysOf = (data) =>
  Object.values(data.armatures)
    .flatMap((armature) => Object.values(armature.skins))
    .flatMap((skin) => Object.values(skin.displays).flat())
    .filter(Boolean);

/** @param {string[]} names */
const firstOf = ([first, ...others]) => (others.length > 0 ? `${first} and ${others.length} more` : first);

/**
 * The core passes over these in silence. They are never drawn, and so never compared.
 * @param {import('./asset.js').Asset} asset
 */
function warnOfMissingRegions({ factory, data }) {
  if (factory.getTextureAtlasData(DATA_NAME) === null) return [];
  const drawn = displaysOf(data).filter((display) => 'texture' in display);
  const paths = new Set(drawn.map((display) => display.path));
  const missing = [...paths].filter((path) => factory._getTextureData(DATA_NAME, path) === null);
  return missing.length > 0 ? [`Not drawn, since no atlas has the region: ${firstOf(missing)}`] : [];
}

/**
 * What a user must know of this core's answers for this asset.
 * @param {import('./asset.js').Asset} asset
 * @param {() => boolean} misplacesTrimmedImages
 */
function notesOn({ factory, data }, misplacesTrimmedImages) {
  const displays = displaysOf(data);
  const names = (/** @type {CoreObject[]} */ some) => firstOf([...new Set(some.map(({ path }) => path))]);
  const trimmed = displays.filter((display) => {
    const frame = 'pivot' in display && factory._getTextureData(DATA_NAME, display.path)?.frame;
    return frame && (frame.x !== 0 || frame.y !== 0);
  });
  const masks = displays.filter((display) => display.mask);
  const notes = [];
  if (trimmed.length > 0 && misplacesTrimmedImages()) {
    notes.push(
      `this reference misplaces trimmed images by the margin that was cut off, so a port that places them rightly fails: ${names(trimmed)}`,
    );
  }
  if (masks.length > 0) notes.push(`what a mask clips is not compared: ${names(masks)}`);
  return notes;
}

/**
 * @param {import('./asset.js').Asset} asset
 * @param {() => boolean} misplacesTrimmedImages
 * @returns {import('../../../run/node/adapter.js').Catalog}
 */
export function describe(asset, misplacesTrimmedImages) {
  const { core, path, factory, data } = asset;
  const warnings = [...asset.warnings, ...warnOfMissingRegions(asset)];
  factory.newWorld({ onEvent() {}, onSound() {} });
  /** @param {string} name */
  const describeRig = (name) => {
    const armature = collectingWarnings(warnings, () => factory.buildArmature(name, DATA_NAME));
    const { animationNames, animations, skins } = armature.armatureData;
    return {
      name,
      values_per_frame: valuesPerFrame(data, armature),
      skins: Object.keys(skins),
      animations: animationNames.map((/** @type {string} */ key) =>
        describeAnimation(asset, animations[key]),
      ),
    };
  };
  const rigs = blaming(path, () => data.armatureNames.map(describeRig));
  return {
    rigs,
    fades: true,
    // The cores before 5.7 throw on some events in backward play.
    reverses: !isOlder(core),
    warnings: warnings.map((line) => line.replace(`, ${DATA_NAME}`, '')),
    reads: furtherContent(core),
    notes: notesOn(asset, misplacesTrimmedImages),
  };
}
