// Mistakes in keeping time, and in what is keyed besides poses.
import { mistake, replacing } from '../../../../mistakes/relay.js';
import { dropping, each, keeping } from '../../../../mistakes/tree.js';
import { toNumber } from '../../driver/document.js';
import { ANIMATIONS, TIMELINES } from './project.js';

export const playback = [
  mistake('times-counts-repeats', 'loop', 'With `times` above 1, an animation wraps that many times', {
    folder: 'linear',
    steps: replacing('play', (step) => (step.times > 1 ? { ...step, times: step.times + 1 } : step)),
  }),
  mistake('finish-repeats', 'finish', 'Every frame after the end fires `finish` again', {
    frames(frames) {
      frames.forEach((frame, index) => {
        const before = frames[index - 1];
        const finish = before?.events.find((/** @type {any} */ { type }) => type === 'finish');
        if (finish && frame.time === before.time) frame.events.push(finish);
      });
    },
  }),
  mistake('speed-read-as-integer', 'speed', 'The speed is truncated', {
    folder: 'playback',
    steps: replacing('speed', ({ speed }) => ({ speed: Math.trunc(speed) })),
  }),
  mistake('never-backwards', 'reverse', 'A speed below 0 is clamped to 0', {
    steps: replacing('speed', ({ speed }) => ({ speed: Math.max(speed, 0) })),
  }),
  mistake('seek-in-milliseconds', 'seek', "A seek's seconds are taken for milliseconds", {
    folder: 'playback',
    steps: replacing('seek', ({ seek }) => ({ seek: seek / 1000 })),
  }),
  mistake('seek-resumes', 'seek', 'A seek lets a stopped animation run', {
    folder: 'stop-and-seek',
    steps: replacing('seek', (step) => [step, { resume: null }]),
  }),
  mistake('fade-in-milliseconds', 'blend', "A fade's seconds are taken for milliseconds", {
    steps: replacing('fade', (step) => ({ ...step, duration: (step.duration ?? 0) / 1000 })),
  }),
  mistake('weight-of-the-other', 'blend', 'The weight goes to the animation that was playing', {
    steps: replacing('weight', (step) => ({ ...step, weight: 1 - step.weight })),
  }),
  mistake('event-at-zero-lost', 'event', 'An event fires only once the playhead has been before it', {
    folder: 'events',
    asset: each(
      `${ANIMATIONS}.eventline`,
      keeping('key', (key) => toNumber(key.time) > 0),
    ),
  }),
  mistake('sounds-at-full-volume', 'sound', "A sound key's volume and panning are not read", {
    folder: 'sounds',
    asset: each(`${ANIMATIONS}.soundline.key.object`, dropping('volume', 'panning')),
  }),
  mistake('variables-start-empty', 'variable', "A variable's default is not read", {
    folder: 'variables',
    asset: each('entity.var_defs.i', dropping('default')),
  }),
  mistake('one-tag-to-a-key', 'tag', "Only a key's first tag is read", {
    folder: 'tags',
    asset: each(
      `${ANIMATIONS}.meta.tagline.key`,
      keeping('tag', (_, index) => index === 0),
    ),
  }),
  mistake('objects-have-no-tags', 'object-metadata', "Only the variables of an object's timeline are read", {
    asset: each(`${TIMELINES}.meta`, dropping('tagline')),
  }),
];
