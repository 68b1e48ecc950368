// What end-to-end tests share: running the program, scratch folders and traces.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = resolve(dirname(fileURLToPath(import.meta.url)), '../../..');
export const program = process.env.RIGPROOF ?? join(root, 'build/rigproof');
export const fixture = (path) => join(root, 'fixtures', path);

// Tests of the cache name a folder of their own. No test may touch the user's.
process.env.RIGPROOF_CACHE = 'off';
delete process.env.RIGPROOF_CACHE_SIZE;

/** A folder of the public corpus, or undefined where the corpus is not beside the checkout. */
export function corpus(path) {
  const folder = join(root, '../shared/corpus', path);
  return existsSync(folder) ? folder : undefined;
}

const scratchRoot = mkdtempSync(join(tmpdir(), 'rigproof-test-'));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new, empty folder. */
export const scratch = () => mkdtempSync(join(scratchRoot, 'case-'));

/** Writes text, bytes or JSON, and returns the path. */
export function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  const raw = typeof content === 'string' || ArrayBuffer.isView(content);
  writeFileSync(path, raw ? content : JSON.stringify(content));
  return path;
}

export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const toLines = (objects) => objects.map((object) => `${JSON.stringify(object)}\n`).join('');

/** Runs rigproof. `output` is standard output and standard error together. */
export function rigproof(args, options = {}) {
  const run = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    cwd: scratchRoot,
    ...options,
  });
  if (run.error) throw run.error;
  return { status: run.status, stdout: run.stdout, stderr: run.stderr, output: run.stdout + run.stderr };
}

/** Runs `check` into a new folder, and adds the report and all its scenarios to the result. */
export function check(args, options = {}) {
  const out = join(scratch(), 'out');
  const run = rigproof(['check', ...args, '--out', out], options);
  const report = existsSync(join(out, 'report.json')) ? readJson(join(out, 'report.json')) : undefined;
  return { ...run, out, report, scenarios: report?.assets.flatMap((asset) => asset.scenarios) };
}

/** The `--port` flag for the DragonBones reference with one of the faults in faulty-port.js. */
export function faultyPort(fault, scenario = '') {
  return ['--port', `node '${join(root, 'oracle/cli/tests/faulty-port.js')}' ${fault} ${scenario}`.trim()];
}

/** A copy of a fixture's folder, without its recordings. */
export function copyFixture(path, to = scratch()) {
  cpSync(fixture(path), to, { recursive: true, filter: (source) => !source.endsWith('.traces') });
  return to;
}

/** Seeded dice: the result gives a whole number below its argument. */
export function diceFrom(seed) {
  let state = seed;
  return (sides) => (state = (state * 48271) % 2147483647) % sides;
}
