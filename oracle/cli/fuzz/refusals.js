// Measures how quickly, and in how much memory, rigproof refuses files that are past its limits. It needs GNU
// time and zstd. Usage: node refusals.js [PATTERN], with the program at $RIGPROOF or build/rigproof.
import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ABSURD_FILES, argumentsFor, GOOD_TRACE } from './absurd-files.js';

const MAX_SECONDS = 1;
const MAX_MEGABYTES = 200;

const root = fileURLToPath(new URL('../../..', import.meta.url));
const program = resolve(process.env.RIGPROOF ?? join(root, 'build/rigproof'));
const folder = mkdtempSync(join(tmpdir(), 'rigproof-refusals-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
cpSync(join(root, 'fixtures/dragonbones/rotate'), join(folder, 'good'), { recursive: true });
writeFileSync(join(folder, 'good/trace.jsonl'), GOOD_TRACE);

/**
 * @param {import('./absurd-files.js').AbsurdFile} file
 * @param {string[]} args
 */
function measure({ title, name, cause }, args) {
  const run = spawnSync('time', ['-qo', 'usage', '-f', '%U %S %M', program, ...args], {
    cwd: folder,
    encoding: 'utf8',
  });
  if (run.error) throw run.error;
  const [user, system, kibibytes] = readFileSync(join(folder, 'usage'), 'utf8').split(' ').map(Number);
  const [seconds, megabytes] = [user + system, (kibibytes * 1024) / 1e6];
  const output = run.stdout + run.stderr;
  const refused = run.status === 2 && output.includes(name) && cause.test(output);
  const sound = refused && seconds <= MAX_SECONDS && megabytes <= MAX_MEGABYTES;
  const figures = `${seconds.toFixed(2)} s ${megabytes.toFixed(0).padStart(4)} MB`;
  console.log(`${sound ? 'ok  ' : 'FAIL'} ${figures}  ${args[0].padEnd(5)} ${name}: ${title}`);
  if (!refused) console.log(`exit ${run.status}: ${output.slice(0, 600)}`);
  if (!sound) process.exitCode = 1;
}

for (const file of ABSURD_FILES) {
  const { name, title } = file;
  if (!new RegExp(process.argv[2] ?? '').test(`${name}: ${title}`)) continue;
  writeFileSync(join(folder, name), file.content());
  measure(file, argumentsFor(name));
  if (name.endsWith('.scenario.json')) {
    measure(file, ['dump', name, '--with', 'reference']);
  } else if (/_ske\./.test(name)) {
    const scenario = { scenario: 1, asset: name, atlases: [], steps: [{ advance: 0 }] };
    writeFileSync(join(folder, 'scenario'), JSON.stringify(scenario));
    measure(file, ['dump', 'scenario', '--with', 'reference']);
  }
  rmSync(join(folder, name));
}
