// Mistakes that were written once the ranking was settled. Do not tune it on them: they are its unseen test.
import { after, around, misreading, mistake, overlooking, pretending, skipped } from '../patches.js';

export const heldOut = [
  mistake(
    'ik-chain-of-one',
    'ik',
    "An IK constraint's `chain` is not read",
    overlooking('_parseIKConstraint', 'chain'),
  ),
  mistake(
    'no-rotate-key-skew',
    'skew',
    'The `skew` of a rotate key is not read',
    overlooking('_parseBoneRotateFrame', 'skew'),
  ),
  mistake(
    'path-full-mix',
    'path',
    "A path constraint's mixes are taken to be 1",
    overlooking('_parsePathConstraint', 'rotateMix', 'translateMix'),
  ),
  mistake(
    'clockwise-reversed',
    'extra-turns',
    '`clockwise` turns the other way',
    misreading('_parseBoneRotateFrame', (key) => key.clockwise && (key.clockwise *= -1)),
  ),
  mistake(
    'easing-always-full',
    'easing',
    'The amount of easing is taken to be 1',
    around('TweenTimelineState._getEasingValue', (_, proceed, [type, progress]) =>
      proceed(type, progress, 1),
    ),
  ),
  mistake(
    'whole-pixel-keys',
    'translate',
    'Translate keys are read as integers',
    misreading('_parseDoubleValueFrame', (key) =>
      Object.assign(key, { x: Math.trunc(key.x ?? 0), y: Math.trunc(key.y ?? 0) }),
    ),
  ),
  mistake(
    'colors-snap-in-fades',
    'fade',
    'A colour jumps at the start of a fade',
    around('SlotColorTimelineState.update', (timeline, proceed) =>
      pretending(timeline._animationState, { _fadeProgress: 1 }, proceed),
    ),
  ),
  mistake(
    'fade-stops-every-layer',
    'layer',
    'A new animation fades out those on other layers too',
    around('Animation._fadeOut', (_, proceed, [config], { AnimationFadeOutMode: modes }) =>
      pretending(
        config,
        config.fadeOutMode === modes.SameLayerAndGroup ? { fadeOutMode: modes.All } : {},
        proceed,
      ),
    ),
  ),
  mistake(
    'no-default-action',
    'action',
    "A rig's `defaultActions` are not read",
    overlooking('_parseArmature', 'defaultActions'),
  ),
  mistake(
    'no-z-index-keys',
    'z-index',
    'Z-index timelines do nothing',
    skipped('SlotZIndexTimelineState.blend'),
  ),
  mistake(
    'no-display-transform',
    'image',
    "An image's own transform is not read",
    misreading(
      '_parseDisplay',
      (display) => (display.type ?? 'image') === 'image' && delete display.transform,
    ),
  ),
  mistake(
    'bind-pose-not-inverted',
    'skinning',
    "A bone's bind pose is applied where its inverse should be",
    around('ObjectDataParser._parseMesh', (_, proceed, __, { Matrix }) =>
      pretending(Matrix.prototype, { invert() {} }, proceed),
    ),
  ),
  mistake(
    'no-surface-keys',
    'surface',
    'Surface timelines do nothing',
    skipped('SurfaceTimelineState.blend'),
  ),
  mistake(
    'sounds-as-frame-events',
    'sound',
    'A sound is sent as a frame event',
    after(
      'EventObject.actionDataToInstance',
      (_, __, [, event]) => event.type === 'soundEvent' && (event.type = 'frameEvent'),
    ),
  ),
];
