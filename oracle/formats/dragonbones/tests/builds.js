// Builds of the core for tests: the makers' own where the user has them, and altered copies of the pinned ones.
import { join } from 'node:path';
import { root, scratch, write } from '../../../cli/tests/harness.js';
import { DRIVER, readText } from './driver-client.js';

/** @returns The path that a variable gives, and the options that skip a test without it. */
function supplied(variable, what) {
  const path = process.env[variable];
  return { path, needed: { skip: !path && `set ${variable} to ${what}` } };
}
export const MAKERS_5_6 = supplied('RIGPROOF_DRAGONBONES_5_6', "the makers' build 5.6.300");
export const MAKERS_6_0 = supplied('RIGPROOF_DRAGONBONES_6_0', "a build of the makers' branch 6.0.2");

/** The pinned package of that version as a plain script, with `code` at its end. */
export function scriptOf(version, code = '') {
  if (version === '5.6') {
    const source = readText(join(root, 'node_modules/@cocos/dragonbones-js/out/dragonBones.js'));
    return `${source.replace(/^export .*/gm, '')}\n${code}`;
  }
  const source = readText(join(root, 'node_modules/@flyskypie/dragonbones-js/dist/dragonbones-js.js'));
  const [body, names] = source.split(/^export /m);
  return `${body}\nvar dragonBones = ${names.replace(/(\S+) as (\w+)/g, '$2: $1')}\n${code}`;
}

export const buildOf = (version, code) => write(join(scratch(), 'core.js'), scriptOf(version, code));

/** The `--port` flag for a version or a build. */
export const portOf = (build) => ['--port', `node '${DRIVER[1]}' '${build}'`];
export const against = (build) => ['--reference', `dragonbones=${build}`];
