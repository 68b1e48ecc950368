// The smallest DragonBones files, and folders of them.
import { join } from 'node:path';
import { scratch, write } from './harness.js';

export const LFS_POINTER = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`;

/** A skeleton with a slot that draws each region. */
export function skeletonOf(name, regions = ['head'], armature = {}) {
  const sway = {
    name: 'root',
    translateFrame: [
      { duration: 2, tweenEasing: 0 },
      { duration: 0, x: 8 },
    ],
  };
  return {
    frameRate: 24,
    name,
    version: '5.5',
    armature: [
      {
        name: 'rig',
        bone: [{ name: 'root' }],
        slot: regions.map((name) => ({ name, parent: 'root' })),
        skin: [{ slot: regions.map((name) => ({ name, display: [{ name }] })) }],
        animation: [{ name: 'sway', duration: 2, bone: [sway] }],
        ...armature,
      },
    ],
  };
}

export function atlasOf(name, regions = ['head']) {
  return { name, SubTexture: regions.map((name) => ({ name, x: 0, y: 0, width: 8, height: 4 })) };
}

/** `files` has the content for each path from the folder. */
export function folderWith(files, folder = scratch()) {
  for (const [path, content] of Object.entries(files)) write(join(folder, path), content);
  return folder;
}
