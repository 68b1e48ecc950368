// Times `check` beside a dump of the same scenarios as JSON Lines.
// Usage: node harness-speed.js [FOLDER-OF-DRAGONBONES-ASSETS [FLAGS-OF-CHECK...]]. It runs $RIGPROOF, or
// build/rigproof.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{wall: number, cpu: number}} Seconds */

const SAMPLED_DUMPS = 12;

const root = fileURLToPath(new URL('../../..', import.meta.url));
const program = process.env.RIGPROOF ?? join(root, 'build/rigproof');
const [folder = join(root, 'fixtures/dragonbones'), ...flags] = process.argv.slice(2);

/**
 * Runs a command that must succeed. Its CPU time includes that of its children, which only a shell tells.
 * @param {string[]} command
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
function timed(command, options) {
  const script = `TIMEFORMAT='%R %U %S'; time "$@"`;
  const env = { ...process.env, LC_ALL: 'C' };
  const run = spawnSync('bash', ['-c', script, 'bash', ...command], { env, maxBuffer: 1 << 30, ...options });
  const [output, errors] = [String(run.stdout ?? ''), String(run.stderr)];
  if (run.status !== 0) throw new Error(`${command.join(' ')} failed:\n${output.slice(-2000)}${errors}`);
  const [wall, user, system] = errors.trim().split(/\s/).slice(-3).map(Number);
  return { wall, cpu: user + system, output };
}

/** @returns {Record<string, any>[]} */
function listScenarios() {
  const { output } = timed([program, 'scenarios', folder, '--cache', 'off', ...flags]);
  const scenarios = output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const other = scenarios.find(({ format }) => format !== 'dragonbones');
  if (other) throw new Error(`${other.asset} is not DragonBones, the format whose reference is timed`);
  return scenarios;
}

/** @param {Record<string, any>[]} scenarios */
function dumpInOneProcess(scenarios) {
  const input = scenarios.map((scenario) => `${JSON.stringify({ ...scenario, encodings: [] })}\n`).join('');
  const driver = join(root, 'oracle/formats/dragonbones/driver/main.js');
  return timed([process.execPath, driver], { input, stdio: ['pipe', 'ignore', 'pipe'] });
}

/**
 * An estimate from an even sample, since Node starts anew for each.
 * @param {Record<string, any>[]} scenarios
 * @param {string} scratch
 */
function dumpOneByOne(scenarios, scratch) {
  const stride = Math.ceil(scenarios.length / SAMPLED_DUMPS);
  const sample = scenarios.filter((_, i) => i % stride === 0);
  const file = join(scratch, 'sampled.scenario.json');
  const total = { wall: 0, cpu: 0 };
  for (const scenario of sample) {
    writeFileSync(file, JSON.stringify(scenario));
    const { wall, cpu } = timed([program, 'dump', file, '--with', 'reference'], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    total.wall += (wall * scenarios.length) / sample.length;
    total.cpu += (cpu * scenarios.length) / sample.length;
  }
  return total;
}

/**
 * @param {string} label
 * @param {Seconds} time
 * @param {Seconds} baseline
 */
function printRow(label, { wall, cpu }, baseline) {
  /** @type {(seconds: number, against: number) => string} */
  const cell = (seconds, against) =>
    `${seconds.toFixed(2).padStart(8)} s ${(against / seconds).toFixed(1).padStart(6)}x`;
  console.log(`${label.padEnd(20)}${cell(wall, baseline.wall)}${cell(cpu, baseline.cpu)}`);
}

/** @param {string} scratch */
function measure(scratch) {
  const cache = ['--cache', join(scratch, 'cache'), '--cache-size', '64G'];
  const check = () => timed([program, 'check', folder, ...cache, '--out', scratch, ...flags]);
  const scenarios = listScenarios();
  const [dump, first, repeated] = [dumpInOneProcess(scenarios), check(), check()];
  const { frames } = JSON.parse(readFileSync(join(scratch, 'report.json'), 'utf8')).summary;
  console.log(`${folder}: ${scenarios.length} scenarios, ${frames} frames`);
  console.log(`${''.padEnd(20)}${'elapsed'.padStart(10)}${'CPU'.padStart(18)}`);
  printRow('dump as JSON Lines', dump, dump);
  printRow('first check', first, dump);
  printRow('repeated check', repeated, dump);
  const slow = dumpOneByOne(scenarios, scratch);
  const times = (/** @type {Seconds} */ { cpu }) => `${(slow.cpu / cpu).toFixed(0)}x`;
  console.log(
    [
      "The dump is the quickest that there is: one process of the reference's driver, given all the scenarios at",
      'once, which writes every group to /dev/null. Nothing finds assets, reads or compares.',
      'Each check is the whole command, reports included. The first starts with an empty cache.',
      `In the second, ${/.* came from the cache/.exec(repeated.output)?.[0]}.`,
      `Running \`rigproof dump --with reference\` once for each scenario would take about ${slow.cpu.toFixed(0)} s of CPU,`,
      `going by a sample of up to ${SAMPLED_DUMPS}. Against that, the checks are ${times(first)} and ${times(repeated)}.`,
    ].join('\n'),
  );
}

const scratch = mkdtempSync(join(tmpdir(), 'rigproof-speed-'));
try {
  measure(scratch);
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
