// A port with a planted mistake, or one that differs from the reference for a reason. Its argument names it.
import { relay } from '../../../mistakes/relay.js';
import { catalogue } from '../mistakes/catalogue.js';
import { rewriteProject } from '../mistakes/rewrite.js';

const otherWays = [
  {
    name: 'zero-size-stays',
    frames(frames) {
      for (const slot of frames.flatMap(({ slots }) => slots).filter(({ name }) => name !== 'whole')) {
        slot.vertices = slot.vertices.map((_, i) => slot.vertices[i % 2]);
        if (slot.trimmed) slot.trimmed.vertices = slot.vertices;
      }
    },
  },
  {
    name: 'metadata-only-read',
    frames(frames) {
      for (const frame of frames)
        frame.events = frame.events.filter(({ type }) => type !== 'variable' && type !== 'tag');
    },
  },
  { name: 'no-defects', flags: ['--defects', 'off'] },
];

await relay([...catalogue, ...otherWays], rewriteProject);
