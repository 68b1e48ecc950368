// Mistakes in reading keys, easing between them and keeping time.
import {
  after,
  around,
  misreading,
  mistake,
  overlooking,
  pretending,
  skipped,
  truncating,
} from '../patches.js';

const TWEEN = '_parseTweenFrame';

export const timelines = [
  mistake(
    'translate-y-up',
    'translate',
    'Translate keys are applied with y pointing up',
    around('BoneTranslateTimelineState.blend', (timeline, proceed) =>
      pretending(timeline, { _resultB: -timeline._resultB }, proceed),
    ),
  ),
  mistake(
    'rotate-long-way',
    'rotate',
    'Rotate keys are not unwound, so a bone may turn the long way round',
    around('ObjectDataParser._parseBoneRotateFrame', (_, proceed, __, { Transform }) =>
      pretending(Transform, { normalizeRadian: (/** @type {number} */ angle) => angle }, proceed),
    ),
  ),
  mistake(
    'scale-keys-default-0',
    'scale',
    'What a scale key leaves out is 0, not 1',
    misreading('_parseBoneScaleFrame', (key) => Object.assign(key, { x: 0, y: 0, ...key })),
  ),
  mistake(
    'scale-keys-added',
    'scale',
    'Scale keys are added to the setup scale, not multiplied with it',
    around('BoneScaleTimelineState.blend', (timeline, proceed) => {
      const { scaleX, scaleY } = timeline.target.target.origin;
      const added = {
        _resultA: 1 + (timeline._resultA - 1) / scaleX,
        _resultB: 1 + (timeline._resultB - 1) / scaleY,
      };
      pretending(timeline, added, proceed);
    }),
  ),
  mistake(
    'old-keys-without-scale',
    'all-in-one',
    'The scale in an all-in-one key is not read',
    misreading('_parseBoneAllFrame', (key) => (key.transform = { ...key.transform, scX: 1, scY: 1 })),
  ),
  mistake(
    'no-extra-turns',
    'extra-turns',
    '`clockwise` and `tweenRotate` are not read',
    overlooking('_parseBoneRotateFrame', 'clockwise'),
    overlooking('_parseBoneAllFrame', 'tweenRotate'),
  ),

  mistake(
    'held-keys-tween',
    'stepped',
    'A key with no easing tweens linearly',
    misreading(TWEEN, (key) => (key.tweenEasing ??= 0)),
  ),
  mistake(
    'linear-by-whole-frames',
    'linear',
    'A linear tween moves only at whole frames',
    around('TweenTimelineState._onUpdateFrame', (timeline, proceed, _, { TweenType }) => {
      const currentTime = Math.floor(timeline.currentTime * timeline._frameRate) / timeline._frameRate;
      pretending(timeline, timeline._tweenType === TweenType.Line ? { currentTime } : {}, proceed);
    }),
  ),
  mistake(
    'easing-in-for-out',
    'easing',
    'Ease in and ease out are taken for each other',
    misreading(TWEEN, (key) => key.tweenEasing && Math.abs(key.tweenEasing) <= 1 && (key.tweenEasing *= -1)),
  ),
  mistake(
    'easing-truncated',
    'easing',
    'The amount of easing is truncated, not rounded',
    truncating(TWEEN, (key) => !('curve' in key)),
  ),
  mistake(
    'curve-truncated',
    'bezier',
    'Curve samples are truncated, not rounded',
    truncating(TWEEN, (key) => 'curve' in key),
  ),
  mistake(
    'curve-by-parameter',
    'bezier',
    'A curve is sampled along its parameter, without solving for x',
    after('ObjectDataParser._samplingEasingCurve', (parser, _, [curve, samples]) => {
      const point = { x: 0, y: 0 };
      for (let i = 0; curve.length === 4 && i < samples.length; i++) {
        parser._getCurvePoint(0, 0, ...curve, 1, 1, (i + 1) / (samples.length + 1), point);
        samples[i] = point.y;
      }
    }),
  ),
  mistake(
    'curve-one-segment',
    'multi-bezier',
    'Only the first four numbers of a curve are read',
    misreading(TWEEN, (key) => key.curve?.splice(4)),
  ),

  mistake(
    'last-key-holds',
    'loop',
    'The last key never tweens back to the first',
    around('TweenTimelineState._onArriveAtFrame', (timeline, proceed) => {
      const state = timeline._animationState;
      pretending(state, { playTimes: state.currentPlayTimes + 1 }, proceed);
    }),
  ),
  mistake(
    'loop-drops-remainder',
    'loop',
    'Each pass starts at 0, and the rest of the step is lost',
    around('AnimationState.advanceTime', (state, proceed, [step, ...rest]) => {
      const left = (state.currentPlayTimes + 1) * state.totalTime - state._time;
      const wraps =
        state.isFadeComplete &&
        state.isPlaying &&
        state.timeScale > 0 &&
        left > 0 &&
        state.currentPlayTimes + 1 !== state.playTimes;
      proceed(wraps ? Math.min(step, left / state.timeScale + 1e-12) : step, ...rest);
    }),
  ),
  mistake(
    'animation-scale-inverted',
    'animation-scale',
    "An animation's `scale` multiplies its speed",
    after('ObjectDataParser._parseAnimation', (_, animation) => (animation.scale = 1 / animation.scale)),
  ),
  mistake(
    'no-timeline-scale',
    'timeline-scale',
    "A timeline's `scale` is not read",
    overlooking('_parseTimeline', 'scale'),
  ),
  mistake(
    'timeline-offset-in-seconds',
    'timeline-offset',
    "A timeline's `offset` is taken for seconds",
    after('TimelineState.init', (timeline) => (timeline._timeOffset /= timeline._duration || 1)),
  ),
  mistake(
    'speed-not-inherited',
    'speed',
    "Nested rigs ignore their host's speed",
    around('Animation.advanceTime', (animation, proceed) =>
      pretending(animation._armature, { inheritAnimation: false }, proceed),
    ),
  ),
  mistake(
    'speed-without-sign',
    'reverse',
    'A negative speed plays forwards',
    around('AnimationState.advanceTime', (state, proceed) =>
      pretending(state, { timeScale: Math.abs(state.timeScale) }, proceed),
    ),
  ),
  mistake(
    'no-start-position',
    'seek',
    'An animation that should start in the middle starts at 0',
    around('Animation.playConfig', (_, proceed, [config]) => pretending(config, { position: 0 }, proceed)),
  ),
  mistake('no-resume', 'stop', 'A stopped animation cannot be resumed', skipped('AnimationState.play')),
];
