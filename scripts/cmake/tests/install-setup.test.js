// What scripts/setup asks of other systems. Its tools are stand-ins that note how they were called.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch, write } from '../../../oracle/cli/tests/harness.js';
import { attempt, run } from './installing.js';

const TOOLS = { 'c++': '', cmake: '', ninja: '', npm: '', node: 'echo v22.1.0' };

function setup(tools, env = {}) {
  const [checkout, bin] = [scratch(), scratch()];
  const calls = write(join(checkout, 'calls'), '');
  cpSync(join(root, 'scripts/setup'), join(checkout, 'scripts/setup'));
  for (const real of ['bash', 'dirname', 'env', 'grep', 'mkdir', 'sed', 'sort']) {
    symlinkSync(run('sh', ['-c', `command -v ${real}`]).trim(), join(bin, real));
  }
  for (const [tool, script] of Object.entries(tools)) {
    chmodSync(write(join(bin, tool), `#!/bin/sh\necho ${tool} "$@" >>'${calls}'\n${script}\n`), 0o755);
  }
  const options = { env: { PATH: bin, QUICKJS_ROOT: scratch(), ...env } };
  return { ...attempt(join(checkout, 'scripts/setup'), [], options), calls: readFileSync(calls, 'utf8') };
}

test("warnings are errors only on request, and not in a user's CI", () => {
  const { status, output, calls } = setup(TOOLS, { CI: 'true' });
  assert.equal(status, 0, output);
  assert.match(calls, /-DRIGPROOF_WERROR=OFF/);
  assert.match(setup(TOOLS, { RIGPROOF_WERROR: 'ON' }).calls, /-DRIGPROOF_WERROR=ON/);
});

test('without apt, it names what is missing and how to install it', () => {
  const { status, stderr, calls } = setup({ 'c++': '', node: TOOLS.node, npm: '' });
  assert.deepEqual([status, calls], [2, '']);
  assert.match(stderr, /not on the PATH: cmake ninja\n.*dnf install.*brew install/s);
});

test('if apt fails, it gives the command to run', () => {
  const { status, stderr } = setup({ ...TOOLS, 'apt-get': 'exit 100', sudo: 'exit 1' });
  assert.equal(status, 2);
  assert.match(stderr, /as root, run: .*apt-get install g\+\+ cmake/);
});

test("Ubuntu 24.04's Node will do, and an older one is refused", () => {
  assert.equal(setup({ ...TOOLS, node: 'echo v18.19.1' }).status, 0);
  assert.match(
    setup({ ...TOOLS, node: 'echo v18.9.0' }).stderr,
    /needs Node 18.19 or later, and this is v18.9.0/,
  );
});
