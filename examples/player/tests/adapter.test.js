import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, program } from '../../../oracle/cli/tests/harness.js';

const adapter = join(dirname(program), 'examples/player/player-adapter');
const started = spawnSync(adapter, { input: '', encoding: 'utf8' });
const needsOpenGl = { skip: /no OpenGL|cannot (start|open)/.test(started.stderr) && started.stderr.trim() };

test('the pictures that the player draws pass', needsOpenGl, () => {
  const folders = ['dragonbones/hero', 'spriter/project-region'].map(fixture);
  const flags = ['--filter', '*@setup', '--fields', 'pixels', '--port', `'${adapter}'`];
  const { status, output, report } = check([...folders, ...flags]);
  assert.equal(status, 0, output);
  assert.ok(report.summary.passed >= 2);
});
