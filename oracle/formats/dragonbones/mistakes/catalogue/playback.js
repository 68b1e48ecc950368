// Mistakes in mixing animations, nesting rigs and delivering events.
import {
  after,
  around,
  aroundEventTimeline,
  misreading,
  mistake,
  overlooking,
  pretending,
  skipped,
} from '../patches.js';

/**
 * Has every animation start with options other than those asked for.
 * @param {(config: any) => Record<string, unknown>} options
 */
const misplaying = (options) =>
  around('Animation.playConfig', (_, proceed, [config]) => pretending(config, options(config), proceed));

/** @param {(event: any) => boolean} isLost */
const losingEvents = (isLost) =>
  around('DragonBones.bufferEvent', (_, proceed, [event]) => isLost(event) || proceed());

export const playback = [
  mistake(
    'plays-while-fading-in',
    'fade',
    'The playhead runs during a fade in',
    misplaying(() => ({ pauseFadeIn: false })),
  ),
  mistake(
    'fade-out-from-full',
    'fade',
    'An interrupted fade in fades out from its full weight',
    around('AnimationState.fadeOut', (state, proceed) => {
      if (state.isFadeIn && state._fadeProgress > 0) state._fadeProgress = 1;
      proceed();
    }),
  ),
  mistake(
    'layers-add-up',
    'layer',
    'A higher layer leaves lower ones their whole weight',
    around('BlendState.update', (_, proceed, [state]) => pretending(state, { layer: 0 }, proceed)),
  ),
  mistake(
    'weight-all-or-nothing',
    'weight',
    'Any weight above 0 counts as 1',
    around('AnimationState.advanceTime', (state, proceed) =>
      pretending(state, state._parent ? {} : { _weight: Math.sign(state._weight) }, proceed),
    ),
  ),
  mistake(
    'mask-with-children',
    'bone-mask',
    "A mask lets its bones' children through",
    around('AnimationState.containsBoneMask', (state, proceed, [name]) => {
      let bone = state._armature.getBone(name);
      while (bone && !proceed(bone.name)) bone = bone.parent;
      return Boolean(bone);
    }),
  ),
  mistake(
    'no-node-weights',
    'blend-node',
    "A blend node's weight timelines do nothing",
    skipped('AnimationWeightTimelineState._onUpdateFrame'),
  ),
  mistake(
    'blend-1d-nearest',
    'blend-1d',
    'A 1D node plays only its nearest child',
    after('AnimationState.advanceTime', ({ _activeChildA: left, _activeChildB: right }) => {
      if (left && right) right.weight = 1 - (left.weight = Math.round(left.weight));
    }),
  ),

  mistake(
    'nested-first',
    'nested',
    'Nested rigs are advanced before their host',
    around('WorldClock.advanceTime', (clock, proceed) => {
      const waiting = clock._animatebles.filter(Boolean);
      const host = waiting.filter((/** @type {any} */ rig) => !rig.parent);
      clock._animatebles = [...waiting.filter((/** @type {any} */ rig) => rig.parent), ...host];
      proceed();
    }),
  ),
  mistake(
    'nested-not-following',
    'nested',
    "A nested rig does not follow its host's animation of the same name",
    around('Animation.hasAnimation', (animation, proceed) => !animation._armature.parent && proceed()),
  ),
  mistake(
    'swapped-rig-runs-on',
    'nested-swap',
    'A nested rig that leaves its slot is not reset',
    skipped('Animation.reset'),
  ),
  mistake(
    'lost-slot-action',
    'action',
    "The actions on a slot's keys are not read",
    overlooking('_parseSlotDisplayFrame', 'action', 'actions'),
  ),

  mistake(
    'late-events',
    'playback-event',
    'Events are delivered at the start of the next tick',
    around('DragonBones.advanceTime', (world, proceed, [step]) => {
      proceed(0);
      world.clock.advanceTime(step);
    }),
  ),
  mistake(
    'no-last-loop-event',
    'playback-event',
    'The last pass sends `complete` without `loopComplete`',
    losingEvents(({ type, animationState }) => type === 'loopComplete' && animationState.isCompleted),
  ),
  mistake(
    'silent-instant-fades',
    'fade-event',
    'A fade of no length sends no events',
    losingEvents(({ type, animationState }) => type.startsWith('fade') && animationState.fadeTotalTime === 0),
  ),
  mistake(
    'one-key-a-step',
    'frame-event',
    'At a low frame rate, only the last key that a step passes fires',
    aroundEventTimeline(
      '_onCrossFrame',
      (timeline, proceed, [key]) => key === timeline._frameIndex && proceed(),
    ),
  ),
  mistake(
    'no-bone-events',
    'frame-event',
    "Events on a bone's keys are not read",
    overlooking('_parseBoneAllFrame', 'event', 'events'),
  ),
  mistake(
    'sounds-stay-in-rig',
    'sound',
    "The application's sound listener is never called",
    around('DragonBones.advanceTime', (world, proceed) =>
      pretending(world, { _eventManager: { dispatchDBEvent() {} } }, proceed),
    ),
  ),
  mistake(
    'floats-as-ints',
    'user-data',
    "An event's `floats` are read as integers",
    misreading('_parseActionData', (actions) => {
      for (const action of Array.isArray(actions) ? actions : [])
        if (action.floats) action.floats = action.floats.map(Math.trunc);
    }),
  ),
  mistake(
    'locked-while-delivering',
    'listener',
    'An animation that a listener starts is dropped',
    around('DragonBones.advanceTime', (world, proceed, [step], { Animation }) => {
      world.clock.advanceTime(step);
      pretending(Animation.prototype, { playConfig: () => null }, () => proceed(0));
    }),
  ),
  mistake(
    'stopped-seek-keeps-display',
    'stop',
    'Displays and colours do not follow a seek while the animation is stopped',
    around('AnimationState.advanceTime', (state, proceed) =>
      state._playheadState === 1 ? pretending(state, { displayControl: false }, proceed) : proceed(),
    ),
  ),
  mistake(
    'first-step-drops-events',
    'frame-event',
    "An animation's first step fires only the last key that it passes",
    aroundEventTimeline('update', (timeline, proceed) => {
      if (timeline.playState >= 0) return proceed();
      const fire = timeline._onCrossFrame;
      const _onCrossFrame = (/** @type {number} */ key) =>
        key === timeline._frameIndex && fire.call(timeline, key);
      return pretending(timeline, { _onCrossFrame }, proceed);
    }),
  ),
];
