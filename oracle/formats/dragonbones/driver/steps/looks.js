// The steps that move bones, change what slots show, and take from donors.
import { requireBones, requireFittingAnimations, requireFittingSkin } from './fit.js';
import { boneNamed, numbers, oneOf, slotNamed } from './names.js';

/**
 * @typedef {import('../core.js').CoreObject} CoreObject
 * @typedef {import('../steps.js').Verb} Verb
 */

// In the order of the core's numbers.
const OFFSET_MODES = ['none', 'additive', 'override'];

/**
 * The data of the armature that a step takes from: without `from`, the rig's own.
 * @param {CoreObject} factory
 * @param {CoreObject} armature
 * @param {import('../asset.js').Donor | undefined} from
 * @param {string} [name] In place of the donor's own `rig`.
 */
function donorOf(factory, armature, from, name = from ? from.rig : armature.name) {
  const data = from ? factory.registerDonor(from) : armature.armatureData.parent;
  return armatureNamed(data, name ?? data.armatureNames[0]);
}

/**
 * @param {CoreObject} data A file's.
 * @param {string} name
 */
export function armatureNamed(data, name) {
  if (data.armatureNames.includes(name)) return data.getArmature(name);
  throw new Error(`there is no rig "${name}"; the file has ${data.armatureNames.join(', ')}`);
}

/**
 * @param {CoreObject} donor
 * @param {string} slot
 * @returns {CoreObject[]}
 */
function defaultDisplays(donor, slot) {
  const displays =
    donor.defaultSkin &&
    Object.hasOwn(donor.defaultSkin.displays, slot) &&
    donor.defaultSkin.getDisplays(slot);
  if (displays) return displays;
  throw new Error(`the default skin of the rig "${donor.name}" has no display for the slot "${slot}"`);
}

/** @type {Record<string, Verb>} */
export const lookVerbs = {
  flip(armature, step) {
    const axes = oneOf('flip', step.flip, ['x', 'y', 'xy', 'none']);
    armature.flipX = axes.includes('x');
    armature.flipY = axes.includes('y');
  },
  offset(armature, step) {
    const { x = 0, y = 0, rotation = 0, skew = 0, mode = 'additive' } = step;
    const [scaleX, scaleY] = step.scale ? numbers(step, 'scale', 2) : [1, 1];
    const bone = boneNamed(armature, step.offset);
    bone.offsetMode = OFFSET_MODES.indexOf(oneOf('mode', mode, OFFSET_MODES));
    Object.assign(bone.offset, { x, y, rotation, skew, scaleX, scaleY });
    bone.invalidUpdate();
  },
  visible(armature, step) {
    if ('bone' in step === 'slot' in step) throw new Error('"visible" takes a "bone" or a "slot"');
    ('bone' in step ? boneNamed(armature, step.bone) : slotNamed(armature, step.slot)).visible = step.visible;
  },
  display(armature, step) {
    slotNamed(armature, step.slot).displayIndex = step.display;
  },
  controller(armature, step) {
    slotNamed(armature, step.slot).displayController = step.controller;
  },
  attach(armature, step) {
    const slot = slotNamed(armature, step.slot);
    if (step.attach !== null) {
      const area = step.area ? numbers(step, 'area', 4) : [0, 0, 1, 1];
      slot.display = { own: { texture: step.attach, area } };
      return;
    }
    const index = Math.max(slot.displayIndex, 0);
    if (!slot.displayList[index]?.own) return;
    const isMesh = slot.getDisplayFrameAt(index).getGeometryData();
    const displays = [...slot.displayList];
    displays[index] = isMesh ? slot.meshDisplay : slot.rawDisplay;
    slot.displayList = displays;
  },
  skin(armature, step, { factory }) {
    const { from, exclude, override } = step;
    const donor = donorOf(factory, armature, from);
    const meansDefault =
      step.skin === 'default' && [from, exclude, override].some((one) => one !== undefined);
    const skin = Object.hasOwn(donor.skins, step.skin)
      ? donor.getSkin(step.skin)
      : meansDefault && donor.defaultSkin;
    if (!skin) throw new Error(`the rig "${donor.name}" has no skin "${step.skin}"`);
    for (const slot of exclude ?? []) slotNamed(armature, slot);
    requireFittingSkin(armature, skin, exclude ?? []);
    factory.replaceSkin(armature, skin, override ?? false, exclude ?? null);
  },
  nest(armature, step, { factory }) {
    const slot = slotNamed(armature, step.slot);
    const donor = step.nest === null ? null : donorOf(factory, armature, step.from, step.nest);
    slot.childArmature = donor && factory.buildArmature(donor.name, donor.parent.name);
  },
  replace_display(armature, step, { factory }) {
    const { replace_display: name, from_slot = step.slot } = step;
    const slot = slotNamed(armature, step.slot);
    const index = step.index ?? Math.max(slot.displayIndex, 0);
    if (index >= slot.displayFrameCount)
      throw new Error(`the slot "${slot.name}" has no display at ${index} to replace`);
    const donor = donorOf(factory, armature, step.from);
    const display = defaultDisplays(donor, from_slot).find((one) => one?.name === name);
    if (!display)
      throw new Error(`the slot "${from_slot}" of the rig "${donor.name}" has no display "${name}"`);
    requireBones(armature, [display]);
    factory.replaceSlotDisplay(donor.parent.name, donor.name, from_slot, name, slot, step.index ?? -1);
  },
  replace_displays(armature, step, { factory }) {
    const { replace_displays: name, from_slot = name } = step;
    const slot = slotNamed(armature, name);
    const donor = donorOf(factory, armature, step.from);
    requireBones(armature, defaultDisplays(donor, from_slot));
    factory.replaceSlotDisplayList(donor.parent.name, donor.name, from_slot, slot);
  },
  animations(armature, step, { factory }) {
    const donor = donorOf(factory, armature, step.animations);
    requireFittingAnimations(armature, donor);
    factory.replaceAnimation(armature, donor, step.override ?? true);
  },
};
