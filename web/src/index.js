export { Asset } from './asset.js';
export { RigproofError } from './error.js';
export { Instance } from './instance.js';
export { init } from './memory.js';
export * from './types.js';
