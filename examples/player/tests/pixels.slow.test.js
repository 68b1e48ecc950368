// A real renderer on the fixtures that are made to show mistakes.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, program } from '../../../oracle/cli/tests/harness.js';

const adapter = join(dirname(program), 'examples/player/player-adapter');
const { stderr } = spawnSync(adapter, { input: '', encoding: 'utf8' });
const skip = /no OpenGL|cannot (start|open)/.test(stderr) && stderr.trim();

test('it draws trimmed and rotated regions, masks and particles as expected', { skip }, () => {
  const folders = ['dragonbones/pixels-atlas', 'spriter/pixels-atlas', 'openbone/pixels-drawing'].map(
    fixture,
  );
  const { status, output, report } = check([
    ...folders,
    '--filter',
    '*/tilt',
    '--fields',
    'pixels',
    '--port',
    `'${adapter}'`,
  ]);
  assert.deepEqual([status, report.summary.passed], [0, 3], output);
});
