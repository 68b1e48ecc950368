// Our own runtime as a port, with the fault that its argument names, if any.
import { relay } from '../../../mistakes/relay.js';
import { catalogue } from '../mistakes/catalogue.js';
import { rewriteDocument } from '../mistakes/rewrite.js';

const faults = [
  { name: 'silent', frames: (frames) => frames.forEach((frame) => (frame.audio = [])) },
  { name: 'slow', frames: (frames) => frames.forEach((frame) => (frame.bones.b[4] *= 0.9)) },
];

await relay([...catalogue, ...faults], rewriteDocument);
