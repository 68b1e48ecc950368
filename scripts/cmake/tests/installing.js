// What the packaging tests share. They take the build folder from $RIGPROOF, as other tests take the program.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { copyFixture, program, readJson, scratch } from '../../../oracle/cli/tests/harness.js';

export const build = dirname(program);

/** `output` is standard output and standard error together. */
export function attempt(command, args, options = {}) {
  const result = spawnSync(command, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    cwd: scratch(),
    ...options,
  });
  if (result.error) throw result.error;
  return { ...result, output: result.stdout + result.stderr };
}

/** The standard output of a command that must succeed. */
export function run(command, args, options = {}) {
  const { status, stdout, output } = attempt(command, args, options);
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${output}`);
  return stdout;
}

/** Installs the build, then moves the installation, and returns where it now is. */
export function install(...flags) {
  const [first, moved] = [join(scratch(), 'first'), join(scratch(), 'moved elsewhere')];
  run('cmake', ['--install', build, '--prefix', first, ...flags]);
  renameSync(first, moved);
  return moved;
}

/** With a cache of its own, so that the reference really runs. */
export function checkWith(program, args, env = {}) {
  const out = join(scratch(), 'out');
  const options = { env: { PATH: process.env.PATH, HOME: scratch(), ...env } };
  return { ...attempt(program, ['check', ...args, '--out', out], options), out };
}

export const hero = copyFixture('dragonbones/hero');

export function assertChecksLive(program) {
  const { status, output, out } = checkWith(program, [hero, '--filter', '*/walk']);
  assert.equal(status, 0, output);
  assert.ok(readJson(join(out, 'report.json')).summary.values > 1000);
  assert.ok(readFileSync(join(out, 'report.json'), 'utf8').includes('DragonBones JS 5.7'));
  assert.ok(readFileSync(join(out, 'index.html'), 'utf8').includes('getContext('), 'no viewer');
}
