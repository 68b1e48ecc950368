// Runs the Windows build under Wine. ci/wine-command prepares what these variables name.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, scratch } from '../../tests/harness.js';

const build = process.env.RIGPROOF_WINDOWS_BUILD;
export const windowsNode = process.env.RIGPROOF_WINDOWS_NODE;
export const program = join(build, 'rigproof.exe');
export const adapter = join(build, 'examples/cpp-adapter/cpp-adapter.exe');
export const testPort = join(build, 'oracle/cli/windows/test-port.exe');

/** A path of this machine as Windows has it, with backslashes. */
export const onWindows = (path) => `Z:${path.replaceAll('/', '\\')}`;

export function wine(file, args, { env, encoding = 'utf8', cwd = scratch() } = {}) {
  const options = { cwd, encoding, env: { ...process.env, ...env }, maxBuffer: 1 << 30, timeout: 900_000 };
  const run = spawnSync('wine', [file, ...args], options);
  if (run.error) throw run.error;
  return { status: run.status, stdout: run.stdout, output: `${run.stdout}${run.stderr}` };
}

/** Where the folder that a variable of Windows names is on this machine. */
export function folderIn(variable) {
  const folder = wine('cmd', ['/c', 'echo', `%${variable}%`]).stdout.trim();
  return join(process.env.WINEPREFIX, 'drive_c', ...folder.split('\\').slice(1));
}

export const rigproof = (args, options) => wine(program, args, options);

export const start = (args, env) =>
  spawn('wine', [program, ...args], { cwd: scratch(), env: { ...process.env, ...env }, stdio: 'ignore' });

/** Runs `check`, and adds the report and all its scenarios to the result. */
export function check(args, options = {}) {
  const out = join(options.cwd ?? scratch(), 'out');
  const run = rigproof(['check', ...args, '--out', onWindows(out)], options);
  const report = existsSync(join(out, 'report.json')) ? readJson(join(out, 'report.json')) : undefined;
  return { ...run, report, scenarios: report?.assets.flatMap((asset) => asset.scenarios) };
}

/** The arguments of each process that has `tag` in them. Wine shows a Windows program's to Linux. */
export function processesWith(tag) {
  const lineOf = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
    } catch {
      return '';
    }
  };
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(lineOf)
    .filter((line) => line.includes(tag));
}
