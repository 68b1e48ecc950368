// Times `check` beside a dump of the same scenarios as JSON Lines.
// Usage: node harness-speed.js [FOLDER-OF-DRAGONBONES-ASSETS [FLAGS-OF-CHECK...]]. It runs $RIGPROOF, or
// build/rigproof.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{wall: number, cpu: number}} Seconds */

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

function dumpAsJsonLines() {
  const { output } = timed([program, 'scenarios', folder, '--cache', 'off', ...flags]);
  const scenarios = output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  const other = scenarios.find(({ format }) => format !== 'dragonbones');
  if (other) throw new Error(`${other.asset} is not DragonBones, the format whose reference is timed`);
  const input = scenarios.map((scenario) => `${JSON.stringify({ ...scenario, encodings: [] })}\n`).join('');
  const driver = join(root, 'oracle/formats/dragonbones/driver/main.js');
  return timed([process.execPath, driver], { input, stdio: ['pipe', 'ignore', 'pipe'] });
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
  const check = () =>
    timed([
      program,
      'check',
      folder,
      '--cache',
      join(scratch, 'cache'),
      '--cache-size',
      '64G',
      '--out',
      scratch,
      ...flags,
    ]);
  const [dump, first, repeated] = [dumpAsJsonLines(), check(), check()];
  const { scenarios, frames } = JSON.parse(readFileSync(join(scratch, 'report.json'), 'utf8')).summary;
  console.log(`${folder}: ${scenarios} scenarios, ${frames} frames`);
  console.log(`${''.padEnd(20)}${'elapsed'.padStart(10)}${'CPU'.padStart(18)}`);
  printRow('dump as JSON Lines', dump, dump);
  printRow('first check', first, dump);
  printRow('repeated check', repeated, dump);
  console.log(`The dump is one process of the reference's driver. It is given all the scenarios at once, and writes every
group to /dev/null; nothing finds assets, reads or compares. Each check is the whole command, reports included. The
first starts with an empty cache. In the second, ${/.* came from the cache/.exec(repeated.output)?.[0]}.`);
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
