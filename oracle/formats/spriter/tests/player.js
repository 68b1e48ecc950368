// What the Spriter tests share.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parseLines, rigproof, scratch, write } from '../../../cli/tests/harness.js';

/** SBC's spriter.js, which is not part of the project. Tests that need it skip without it. */
export const player = process.env.RIGPROOF_SPRITER_PLAYER;
export const needsPlayer = { skip: !player && 'RIGPROOF_SPRITER_PLAYER does not name a spriter.js' };
export const withPlayer = ['--reference', `spriter=${player}`];

export const scenarioFile = (scenario) =>
  write(join(scratch(), 'case.scenario.json'), { scenario: 1, name: 'case', ...scenario });

/** The frames of a scenario. */
export function dump(scenario, flags = []) {
  const run = rigproof(['dump', scenarioFile(scenario), ...flags]);
  assert.equal(run.status, 0, run.stderr);
  return parseLines(run.stdout).slice(1, -1);
}
