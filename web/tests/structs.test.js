// The compiler says whether src/structs.js agrees with the C header.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../oracle/cli/tests/harness.js';
import { folder } from './installed.js';

const structs = await import(pathToFileURL(join(folder, 'src/structs.js')).href);
const cache = readFileSync(join(root, 'build-platforms/wasm/CMakeCache.txt'), 'utf8');
const emcc = join(/^CMAKE_TOOLCHAIN_FILE:\w+=(.*)/m.exec(cache)[1], '../../../../emcc');
const snake = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

test('each struct has the size and the offsets of its namesake in C', () => {
  const claims = Object.entries(structs)
    .filter(([, type]) => type.offsets)
    .flatMap(([name, { size, offsets }]) => [
      `sizeof(rigproof_${snake(name)}) == ${size}`,
      ...Object.entries(offsets).map(
        ([key, at]) => `offsetof(rigproof_${snake(name)}, ${snake(key)}) == ${at}`,
      ),
    ]);
  assert.ok(claims.length > 150);
  const input = [
    '#include "rigproof/rigproof.h"',
    ...claims.map((claim) => `_Static_assert(${claim}, "");`),
  ].join('\n');
  const flags = ['-fsyntax-only', '-I', join(root, 'runtime/c/include'), '-x', 'c', '-'];
  const { status, stderr, error } = spawnSync(emcc, flags, { input, encoding: 'utf8' });
  assert.equal(status, 0, error ?? stderr);
});
