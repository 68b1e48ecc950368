// Talks to an adapter as rigproof does, so that tests of the driver need no C++.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../../run/node/text.js';
import { fixture, parseLines, root, toLines } from '../../../cli/tests/harness.js';

export const DRIVER = ['node', join(root, 'oracle/formats/dragonbones/driver/main.js')];
export const FIXTURES = readdirSync(fixture('dragonbones'))
  .filter((name) => existsSync(fixture(`dragonbones/${name}/${name}_ske.json`)))
  .sort();

export const readText = (path) => decodeText(readFileSync(path));

/** The asset and atlases of a fixture, without its donor's. */
export function filesOf(name, folder = fixture(`dragonbones/${name}`)) {
  const atlases = readdirSync(folder)
    .filter((file) => file.endsWith('_tex.json') && file !== 'wardrobe_tex.json')
    .sort();
  return { asset: join(folder, `${name}_ske.json`), atlases: atlases.map((file) => join(folder, file)) };
}

/** Sends all requests to one process. An answer is its last line, with the `frames` before it. */
export function ask(requests, [program, ...args] = DRIVER) {
  const input = toLines(requests.map((request) => ({ format: 'dragonbones', ...request })));
  const run = spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 1 << 30 });
  assert.equal(run.status, 0, run.stderr);
  const answers = [];
  let frames = [];
  for (const line of parseLines(run.stdout)) {
    if ('frame' in line) frames.push(line);
    else if (!('trace' in line)) {
      answers.push({ ...line, frames });
      frames = [];
    }
  }
  assert.equal(answers.length, requests.length);
  return answers;
}

/** Each animation of each rig of a fixture played twice, and then its scenario files. */
export function scenariosOf(name) {
  const files = filesOf(name);
  const folder = fixture(`dragonbones/${name}`);
  const rigs = JSON.parse(readText(files.asset)).armature;
  const plays = rigs.flatMap((rig) =>
    [null, ...(rig.animation ?? [])].map((animation) => ({
      name: `${rig.name}/${animation?.name ?? ''}`,
      rig: rig.name,
      steps: animation
        ? [
            { play: animation.name, times: 2 },
            { advance: 0.047, frames: 24 },
          ]
        : [{ advance: 0.1 }],
    })),
  );
  const resolvePaths = (key, value) =>
    key === 'asset'
      ? join(folder, value)
      : key === 'atlases'
        ? value.map((file) => join(folder, file))
        : value;
  const written = readdirSync(folder)
    .filter((file) => file.endsWith('.scenario.json'))
    .map((file) => ({ rig: rigs[0].name, ...JSON.parse(readText(join(folder, file)), resolvePaths) }));
  return [...plays, ...written].map((scenario) => ({ ...scenario, ...files, fixture: name }));
}

/** Compares numbers, or arrays of them. */
export function assertNear(actual, expected, tolerance = 1e-9) {
  const [got, wanted] = [[actual].flat(2), [expected].flat(2)];
  const near =
    got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(near, `expected ${wanted}, got ${got}`);
}
