import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fixture, program, root, scratch } from '../../../oracle/cli/tests/harness.js';

const build = dirname(program);
const library = join(build, 'librigproof.so');
const include = join(root, 'runtime/c/include');
const run = (command, ...args) => execFileSync(command, args, { encoding: 'utf8' });

test('the library exports the functions of its header, and nothing else', () => {
  const header = readFileSync(join(include, 'rigproof/rigproof.h'), 'utf8');
  const declared = [...header.matchAll(/^\w[\w *]* (rigproof_\w+)\(/gm)].map(
    ([, name]) => `${name}@@RIGPROOF_1`,
  );
  const exported = run('nm', '--dynamic', '--defined-only', '--format=just-symbols', library)
    .trim()
    .split('\n');
  assert.ok(declared.length > 60);
  assert.deepEqual(exported.filter((name) => name !== 'RIGPROOF_1').sort(), declared.sort());
});

test('its SONAME is that of the first ABI', () => {
  assert.match(run('objdump', '--private-headers', library), /SONAME +librigproof\.so\.1\n/);
});

test('a strict C99 program plays each format', () => {
  const game = join(scratch(), 'game');
  const strict = ['-std=c99', '-pedantic-errors', '-Wall', '-Wextra', '-Wstrict-prototypes', '-Werror'];
  run(
    'cc',
    ...strict,
    `-I${include}`,
    join(root, 'examples/game/main.c'),
    library,
    `-Wl,-rpath,${build}`,
    '-o',
    game,
  );
  const hero = ['hero_ske.json', 'hero_tex.json'].map((file) => fixture(`dragonbones/hero/${file}`));
  assert.match(run(game, 'walk', ...hero), /sound footfall[^]*drew 14 items from hero_tex\.png/);
  assert.match(run(game, 'flip', fixture('spriter/atlas/atlas.scml')), /drew 4 items from sheet\.png/);
  assert.match(
    run(game, 'work', fixture('openbone/audio/audio.obone')),
    /sound tick[^]*drew 1 items from tile/,
  );
});
