// What the tool asks of rigproof.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { inProject, program, quoted } from '../../../../mistakes/check.js';

const fixtures = inProject('fixtures/dragonbones');
export const RECORDED_FIXTURES = [fixtures, '--traces', fixtures];

/**
 * @param {string[]} args
 * @returns {string} Its output. A failing port is no error.
 */
export function rigproof(args) {
  const run = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 1 << 30 });
  if (run.error) throw run.error;
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`rigproof ${args[0]} failed:\n${run.stderr || run.stdout.slice(-2000)}`);
  return run.stdout;
}

/**
 * @param {string[]} args As for `rigproof check`.
 * @returns {import('./cores.js').Scenario[][]} The scenarios of each asset.
 */
export function scenariosByAsset(args) {
  const byAsset = new Map();
  for (const line of rigproof(['scenarios', ...args]).split('\n')) {
    const scenario = line && JSON.parse(line);
    if (scenario.format !== 'dragonbones') continue;
    byAsset.set(scenario.asset, [...(byAsset.get(scenario.asset) ?? []), scenario]);
  }
  return [...byAsset.values()];
}

/** @param {import('./catalogue.js').Mutant} [mutant] */
export const portCommand = (mutant) =>
  [
    'exec',
    ...[process.execPath, fileURLToPath(new URL('port.js', import.meta.url))].map(quoted),
    mutant?.id ?? '',
  ].join(' ');
