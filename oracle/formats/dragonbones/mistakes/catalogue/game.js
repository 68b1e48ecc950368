// Mistakes in what a game does with a rig: moving bones, changing outfits, steering states.
import { after, around, mistake, pretending } from '../patches.js';

const [NO_OFFSET, ADDITIVE, OVERRIDE] = [0, 1, 2];

/**
 * @param {number} mode
 * @param {number} takenFor
 */
const mistakingMode = (mode, takenFor) =>
  around('Bone._updateGlobalTransformMatrix', (bone, proceed) =>
    bone.offsetMode === mode ? pretending(bone, { offsetMode: takenFor }, proceed) : proceed(),
  );

/**
 * Puts another getter in place of one of a class.
 * @param {string} path `Class.property`
 * @param {(self: any, value: any) => unknown} read
 * @returns {import('../patches.js').Patch}
 */
const misreporting = (path, read) => (core) => {
  const [name, property] = path.split('.');
  const { get, set } = Object.getOwnPropertyDescriptor(core[name].prototype, property) ?? {};
  if (!get) throw new Error(`this core has no property ${property} to change`);
  Object.defineProperty(core[name].prototype, property, {
    set,
    get() {
      return read(this, get.call(this));
    },
  });
};

export const game = [
  mistake(
    'override-adds',
    'bone-offset',
    'An overriding offset is added as any other',
    mistakingMode(OVERRIDE, ADDITIVE),
  ),
  mistake(
    'offset-never-off',
    'bone-offset',
    'An offset still counts in the mode none',
    mistakingMode(NO_OFFSET, ADDITIVE),
  ),
  mistake(
    'hidden-bone-hides-children',
    'visibility',
    'A hidden bone also hides the slots of its children',
    misreporting('Bone.visible', (bone, own) => own && (bone.parent?.visible ?? true)),
  ),
  mistake(
    'attachment-at-bone',
    'own-attachment',
    "What the game attaches loses the display's transform",
    around('Slot._updateGlobalTransformMatrix', (slot, proceed, _, core) =>
      slot.display?.own ? pretending(slot, { _localMatrix: new core.Matrix() }, proceed) : proceed(),
    ),
  ),
  mistake(
    'controller-ignored',
    'display-controller',
    'Every state sets a slot, whatever its controller',
    around('Armature.advanceTime', (armature, proceed) => {
      for (const slot of armature.getSlots()) slot.displayController = null;
      proceed();
    }),
  ),
  mistake(
    'replacement-keeps-own-place',
    'replaced-display',
    "A replacement brings its own transform, in place of the old display's",
    around('Slot.replaceDisplayData', (slot, _, args) => slot.replaceRawDisplayData(...args)),
  ),
  mistake(
    'exclusions-ignored',
    'borrowed-skin',
    'A skin also dresses the slots that the game excludes',
    around('BaseFactory.replaceSkin', (_, proceed, [armature, skin, override]) =>
      proceed(armature, skin, override),
    ),
  ),
  mistake(
    'rig-from-first-file',
    'borrowed-rig',
    'A rig is built from the first file that has one of its name',
    around('BaseFactory.buildArmature', (_, proceed, [name]) => proceed(name, '')),
  ),
  mistake(
    'borrowed-at-own-rate',
    'borrowed-animation',
    "Borrowed animations are read at the rig's own frame rate",
    around('AnimationState.advanceTime', (state, proceed) =>
      pretending(state.animationData.parent, { frameRate: state._armature.armatureData.frameRate }, proceed),
    ),
  ),
  mistake(
    'always-inherits-speed',
    'inherit-animation',
    "A nested rig takes its host's speed, though it does not inherit animation",
    around('Animation.advanceTime', (animation, proceed) =>
      pretending(animation._armature, { inheritAnimation: true }, proceed),
    ),
  ),
  mistake(
    'interval-from-zero',
    'interval',
    'An interval has its length, but starts with the animation',
    after('AnimationState.init', (state) => (state._position = state._actionTimeline._position = 0)),
  ),
  mistake(
    'mask-without-children',
    'mask-change',
    'A bone joins a mask without its children',
    around('AnimationState.addBoneMask', (_, proceed, [bone]) => proceed(bone, false)),
  ),
  mistake(
    'reset-to-setup',
    'state-change',
    'A reset also returns the bones to the setup pose',
    after('Animation.reset', ({ _armature: armature }) => {
      if (armature.clock === null) return;
      for (const bone of armature.getBones()) bone.animationPose.identity();
      armature.invalidUpdate();
    }),
  ),
  mistake(
    'keys-not-scaled',
    'load-scale',
    'A scale at loading does not reach translate and deform keys',
    around('AnimationState.advanceTime', (state, proceed) =>
      pretending(state._armature.armatureData, { scale: 1 }, proceed),
    ),
  ),
  mistake(
    'cached-slots-stay',
    'frame-cache',
    'A slot stays where it was when its bone is loaded from the cache',
    around('Slot.update', (slot, proceed, [frame]) =>
      slot._cachedFrameIndices?.[frame] >= 0 ? undefined : proceed(),
    ),
  ),
  mistake(
    'passes-from-one',
    'query',
    'A state counts the pass that it is in as done',
    misreporting('AnimationState.currentPlayTimes', (_, passes) => passes + 1),
  ),
];
