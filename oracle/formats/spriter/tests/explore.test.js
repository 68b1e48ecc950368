// Generated Spriter cases, and shrinking a real one.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, readJson, rigproof, root, scratch } from '../../../cli/tests/harness.js';
import { needsPlayer, scenarioFile, withPlayer } from './player.js';

test('generated cases agree with the live player', needsPlayer, () => {
  const out = join(scratch(), 'out');
  const run = rigproof([
    'explore',
    '--format',
    'spriter',
    '--seed',
    '1',
    '--count',
    '200',
    '--out',
    out,
    ...withPlayer,
  ]);
  assert.equal(run.status, 0, run.output);
  assert.equal(readJson(join(out, 'report.json')).summary.passed, 200);
});

test('a failure on the robot shrinks to one timeline, and stays SCML', needsPlayer, () => {
  const out = join(scratch(), 'out');
  const steps = [{ play: 'walk' }, { advance: 0.02, frames: 10 }];
  const scenario = scenarioFile({ asset: fixture('spriter/robot/robot.scml'), steps });
  const port = `node '${join(root, 'oracle/formats/spriter/tests/faulty-port.js')}' spin-ignored`;
  const run = rigproof(['shrink', scenario, '--port', port, '--out', out, ...withPlayer]);
  assert.equal(run.status, 0, run.output);
  const shrunk = readFileSync(join(out, readJson(join(out, 'scenario.json')).asset), 'utf8');
  assert.equal(shrunk.match(/<timeline /g).length, 1);
  assert.match(shrunk, /spin="-1"/);
});
