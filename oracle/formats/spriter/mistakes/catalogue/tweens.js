// Mistakes in getting from one key to the next.
import { mistake } from '../../../../mistakes/relay.js';
import { at, dropping, each, having, setting } from '../../../../mistakes/tree.js';
import { toNumber } from '../../driver/document.js';
import { KEYS, MAINLINE_KEYS, TIMELINES, pairwise, poseOf } from './project.js';

/**
 * @param {string} type
 * @param {(key: any) => unknown} change
 */
const misreadingCurve = (type, change) => ({
  folder: 'curves',
  asset: each(KEYS, change, having('curve_type', type)),
});

/** @param {any} timeline */
const holdLastKey = (timeline) =>
  at(timeline, 'key')
    .slice(-1)
    .forEach(setting({ curve_type: 'instant' }));

export const tweens = [
  mistake(
    'linear-keys-hold',
    'linear',
    'A key that names no curve holds, as the first of the curve types does',
    {
      asset: each(KEYS, (key) => (key.curve_type ??= 'instant')),
    },
  ),
  mistake(
    'instant-tweens',
    'instant',
    'An instant key tweens',
    misreadingCurve('instant', dropping('curve_type')),
  ),
  mistake(
    'quadratic-as-linear',
    'quadratic',
    'A quadratic curve is a straight line',
    misreadingCurve('quadratic', dropping('curve_type')),
  ),
  mistake(
    'cubic-controls-swapped',
    'cubic',
    'c1 and c2 change places',
    misreadingCurve('cubic', (key) => ([key.c1, key.c2] = [key.c2, key.c1])),
  ),
  mistake(
    'quartic-as-cubic',
    'quartic',
    'A quartic curve is read as a cubic one',
    misreadingCurve('quartic', setting({ curve_type: 'cubic' })),
  ),
  mistake(
    'quintic-lacks-c4',
    'quintic',
    'Only c1 to c3 are read',
    misreadingCurve('quintic', setting({ c4: 0 })),
  ),
  mistake(
    'bezier-x-unsolved',
    'bezier',
    "The time is used as the curve's parameter",
    misreadingCurve('bezier', (key) => Object.assign(key, { curve_type: 'cubic', c1: key.c2, c2: key.c4 })),
  ),
  mistake('mainline-curves-ignored', 'mainline-curve', 'Curves on mainline keys are not read', {
    folder: 'eased-sub-entity',
    asset: each(MAINLINE_KEYS, dropping('curve_type')),
  }),
  mistake(
    'one-key-to-a-time',
    'shared-key-time',
    'Keys are stored by their time, so the later of two replaces the earlier',
    {
      asset: each(
        TIMELINES,
        pairwise((key, next) => {
          if (toNumber(key.time) === toNumber(next.time)) Object.assign(key, { ...next, id: key.id });
        }),
      ),
    },
  ),
  mistake('late-timeline-holds', 'late-timeline', 'A timeline with no key at time 0 holds its last key', {
    asset: each(TIMELINES, holdLastKey, (timeline) => toNumber(timeline.key?.[0]?.time) > 0),
  }),
  mistake('no-tween-to-first-key', 'loop-tween', 'A looping timeline does not tween back to its first key', {
    asset: each(TIMELINES, holdLastKey),
  }),
  mistake('spin-ignored', 'spin', 'Every key turns anticlockwise', { asset: each(KEYS, dropping('spin')) }),
  mistake('turns-the-short-way', 'spin', 'Angles tween the short way', {
    asset: each(
      TIMELINES,
      pairwise((key, next) => {
        const degrees = toNumber(poseOf(next).angle) - toNumber(poseOf(key).angle);
        key.spin = (degrees + 720) % 360 > 180 ? -1 : 1;
      }),
    ),
  }),
  mistake('pivot-of-next-key', 'pivot-tween', 'Between two keys with pivots, that of the later one counts', {
    folder: 'key-pivot',
    asset: each(
      TIMELINES,
      pairwise((key, next) => {
        const { pivot_x, pivot_y } = poseOf(next);
        if (pivot_x !== undefined && 'pivot_x' in poseOf(key))
          Object.assign(poseOf(key), { pivot_x, pivot_y });
      }),
    ),
  }),
  mistake('image-of-first-key', 'image-swap', 'A sprite keeps the image that it was made with', {
    asset: each(
      TIMELINES,
      pairwise((key, next) => {
        const { folder, file } = poseOf(key);
        if (file !== undefined) Object.assign(poseOf(next), { folder, file });
      }),
    ),
  }),
];
