// Mistakes in timelines, tracks, events and sounds.
import { frameByFrame, mistake, replacing } from '../../../../mistakes/relay.js';
import { dropping, each, having, keeping } from '../../../../mistakes/tree.js';

/** @typedef {import('../../../../mistakes/relay.js').Step} Step */

const TIMELINES = 'animations.timelines';

/**
 * @param {string} property
 * @param {(key: any) => unknown} change
 */
const eachKeyOf = (property, change) => each(TIMELINES, each('keys', change), having('property', property));

/** @param {(timeline: any) => boolean} isUnknown */
const skippingTimelines = (isUnknown) =>
  each(
    'animations',
    keeping('timelines', (timeline) => !isUnknown(timeline)),
  );

/**
 * Does a lone fade with a second track, whose weight rises until the old animation is dropped.
 * @param {Step[]} steps
 */
function fadeWithoutMixingOut(steps) {
  const [first, second, ...others] = steps.filter((step) => !('advance' in step));
  if (!first?.play || !second?.fade || first.play === second.fade || others.length > 0) return steps;
  const { fade, duration = 0.2, times } = second;
  const start = steps.indexOf(second);
  let elapsed = 0;
  const fading = frameByFrame(steps.slice(start + 1)).flatMap((step) => {
    elapsed += step.advance;
    const dropped = elapsed >= duration ? [{ stop: first.play }] : [];
    return [...dropped, { weight: Math.min(elapsed / duration, 1), layer: 1 }, step];
  });
  return [...steps.slice(0, start), { play: fade, times, layer: 1 }, ...fading];
}

export const playback = [
  mistake('keys-add-to-setup', 'bone-timeline', 'Keys of rotation and position are added to the setup pose', {
    folder: 'tracks',
    asset: each(
      TIMELINES,
      (timeline, { skeleton }) => {
        const setup = skeleton.bones.find(having('id', timeline.id))?.[timeline.property] ?? 0;
        for (const key of timeline.keys) key.value += setup;
      },
      ({ target, property }) => target === 'bone' && ['rotation', 'x', 'y'].includes(property),
    ),
  }),
  mistake('inherit-keys-skipped', 'inherit-timeline', 'Keys of the inherit mode are not read', {
    folder: 'inherit',
    asset: skippingTimelines(having('property', 'inherit')),
  }),
  mistake('color-keys-opaque', 'color-timeline', "Only six digits of a key's colour are read", {
    folder: 'colors',
    asset: eachKeyOf('color', (key) => (key.value = key.value.slice(0, 7))),
  }),
  mistake('empty-key-skipped', 'attachment-timeline', 'An attachment key of null changes nothing', {
    folder: 'every-timeline',
    asset: each(
      TIMELINES,
      keeping('keys', (key) => key.value !== null),
      having('property', 'attachment'),
    ),
  }),
  mistake('constraint-keys-skipped', 'constraint-timeline', 'Constraints keep their setup values', {
    folder: 'ik',
    asset: skippingTimelines(({ target }) => ['ik', 'transform', 'path', 'physics'].includes(target)),
  }),
  mistake('order-front-to-back', 'draw-order', "A draw-order key's first slot is the front one", {
    asset: eachKeyOf('order', (key) => key.value?.reverse()),
  }),
  mistake('deform-y-down', 'deform', "A deform key's y points down", {
    folder: 'mesh',
    asset: eachKeyOf('offsets', ({ value }) => {
      for (let y = 1; y < value?.length; y += 2) value[y] *= -1;
    }),
  }),
  mistake('handles-transposed', 'bezier', 'Each handle is read as y, x', {
    folder: 'curves',
    asset: each(
      `${TIMELINES}.keys`,
      (key) => (key.curve = [1, 0, 3, 2].map((index) => key.curve[index])),
      (key) => Array.isArray(key.curve),
    ),
  }),
  mistake('stepped-tweens', 'stepped', 'Any curve that is no array is linear', {
    folder: 'curves',
    asset: each(`${TIMELINES}.keys`, dropping('curve'), having('curve', 'stepped')),
  }),
  mistake('counted-plays-once', 'loop', 'Only a `times` of 0, or none, loops', {
    folder: 'tracks',
    steps: replacing('play', (step) => (step.times > 1 ? { ...step, times: 1 } : step)),
  }),
  mistake('track-weight-ignored', 'tracks', 'A higher track replaces the lower ones', {
    steps: replacing('weight', () => []),
  }),
  mistake('fades-take-the-default', 'cross-fade', 'Every fade lasts 0.2 s', {
    folder: 'tracks',
    steps: replacing('fade', (step) => ({ ...step, duration: 0.2 })),
  }),
  mistake('no-mixing-out', 'mix-out', 'What only the old animation keys stays until the fade ends', {
    folder: 'every-timeline',
    steps: fadeWithoutMixingOut,
  }),
  mistake('queue-waits-a-pass', 'queue', 'A queued animation ignores its delay', {
    folder: 'tracks',
    steps: replacing('queue', (step) => ({ ...step, delay: 0 })),
  }),
  mistake('seek-snaps-to-frames', 'seek', "A seek goes to the nearest of the editor's 30 frames a second", {
    folder: 'every-timeline',
    steps: replacing('seek', ({ seek }) => ({ seek: Math.round(seek * 30) / 30 })),
  }),
  mistake('key-payload-ignored', 'event', 'An event always has the values that it was declared with', {
    folder: 'events',
    asset: each('animations.events', dropping('int', 'float', 'string')),
  }),
  mistake('sounds-never-fade', 'audio', "A sound's own fades are not read", {
    asset: each('audio.sounds', dropping('fadeIn', 'fadeOut')),
  }),
];
