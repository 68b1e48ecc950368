// A first and a repeated `check`, beside a dump of the reference's traces as JSON Lines.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './program.js';

/** The whole corpus would take minutes: docs/performance.md has that command. */
const SAMPLE = 'dragonbones/official/you_xin_body';

/** @param {import('./program.js').Plan} plan */
export function checks({ corpus }) {
  console.log('\nChecking\n');
  const folder = corpus ? join(corpus, SAMPLE) : join(root, 'fixtures/dragonbones');
  const run = spawnSync(process.execPath, [join(root, 'oracle/run/bench/harness-speed.js'), folder], {
    stdio: 'inherit',
  });
  if (run.status !== 0) throw new Error('the checks could not be timed');
}
