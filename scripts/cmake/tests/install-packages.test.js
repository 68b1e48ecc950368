// What scripts/package makes, tried away from the checkout.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { program, readJson, root, scratch, write } from '../../../oracle/cli/tests/harness.js';
import { PYTHON_PORT, runAction } from './action-runner.js';
import { assertChecksLive, attempt, checkWith, hero, run } from './installing.js';

const { version } = readJson(join(root, 'package.json'));
const name = `rigproof-${version}-linux-${run('uname', ['-m']).trim()}`;
const releases = scratch();
const dist = join(releases, `v${version}`);
run(join(root, 'scripts/package'), [dist]);

function unpack() {
  const folder = join(scratch(), 'with space');
  write(join(folder, '.keep'), '');
  run('tar', ['-xf', join(dist, `${name}.tar.gz`), '-C', folder]);
  return join(folder, name);
}
const tree = unpack();
const packaged = join(tree, 'bin/rigproof');

test('the program needs only the glibc that the manual names', () => {
  assert.equal(run(packaged, ['--version']), `rigproof ${version}\n`);
  const headers = run('objdump', ['-p', packaged]);
  const needed = [...headers.matchAll(/NEEDED +(\S+)/g)].map(([, library]) => library);
  assert.deepEqual(needed.filter((library) => !library.startsWith('ld-linux')).sort(), [
    'libc.so.6',
    'libm.so.6',
  ]);
  assert.doesNotMatch(headers, /RUNPATH|RPATH/);
  // The releases are built on Debian 12.
  if (!run('getconf', ['GNU_LIBC_VERSION']).includes('2.36')) return;
  const newest = Math.max(...[...headers.matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor)));
  assert.ok(
    readFileSync(join(root, 'docs/install.md'), 'utf8').includes(`glibc 2.${newest} `),
    `2.${newest}`,
  );
});

test('the archive checks against the live reference, and without Node against its own fixtures', () => {
  assertChecksLive(packaged);
  const { status, output, out } = checkWith(
    packaged,
    ['--fixtures', 'all', '--traces', join(tree, 'share/rigproof/fixtures')],
    { PATH: scratch() },
  );
  assert.equal(status, 0, output);
  const { assets } = readJson(join(out, 'report.json'));
  const folders = new Set(assets.map(({ asset }) => asset.split('/').slice(1, 3).join('/')));
  const inCheckout = ['dragonbones', 'openbone', 'spriter'].flatMap((format) =>
    readdirSync(join(root, 'fixtures', format)).map((fixture) => `${format}/${fixture}`),
  );
  assert.deepEqual([...folders].sort(), inCheckout.sort());
  assert.ok(assets.every(({ path }) => path.startsWith(tree)));
});

test('the archive has the licence of each library in the program', () => {
  const notices = join(tree, 'share/doc/rigproof');
  const files = readdirSync(notices).filter((file) => file.startsWith('LICENSE.'));
  const libraries =
    'fmt simdjson highway pugixml zstd png zlib libuv openssl quickjs gcc cli11 toml rapidjson nlohmann xxhash';
  for (const library of libraries.split(' ')) {
    const file = files.find((one) => one.includes(library));
    assert.match(file ? readFileSync(join(notices, file), 'utf8') : '', /copyright/i, library);
  }
  assert.ok(existsSync(join(notices, 'common-licenses/Apache-2.0')));
});

/** Installs into a new project, with an empty cache and no network. */
function npmInstall(...args) {
  const cwd = scratch();
  write(join(cwd, 'package.json'), {});
  run('npm', ['install', '--offline', '--no-audit', '--cache', scratch(), ...args], { cwd });
  return cwd;
}
const commandIn = (project) => join(project, 'node_modules/.bin/rigproof');
const tarballs = readdirSync(dist).flatMap((file) => (file.endsWith('.tgz') ? [join(dist, file)] : []));
const project = npmInstall(...tarballs);

test("npm's packages give the command, with its live references and exit statuses", () => {
  assertChecksLive(commandIn(project));
  const npx = (...args) => attempt('npx', ['--no', 'rigproof', 'check', ...args], { cwd: project });
  const older = npx(hero, '--filter', '*@setup', '--reference', 'dragonbones=5.6');
  assert.equal(older.status, 0, older.output);
  assert.equal(npx('--fixtures', 'spriter/linear', '--port', 'echo "not a trace"').status, 1);
  assert.equal(npx('nowhere').status, 2);
});

test('they can be installed globally', () => {
  const prefix = scratch();
  npmInstall('--global', '--prefix', prefix, ...tarballs);
  assertChecksLive(join(prefix, 'bin/rigproof'));
});

test("ending npm's command ends the program and its port", async () => {
  const cwd = scratch();
  const port = 'echo $$ >pid.part; mv pid.part pid; exec sleep 60';
  const args = ['check', '--fixtures', 'spriter/linear', '--jobs', '1', '--port', port];
  const command = spawn(commandIn(project), args, { cwd, stdio: 'ignore' });
  const ended = once(command, 'exit');
  while (!existsSync(join(cwd, 'pid')) && command.exitCode === null) await sleep(20);
  const pid = readFileSync(join(cwd, 'pid'), 'utf8').trim();
  command.kill('SIGTERM');
  assert.deepEqual(await ended, [null, 'SIGTERM']);
  const isRunning = () => /^\d+ \(.*\) [^Z]/.test(attempt('cat', [`/proc/${pid}/stat`]).stdout);
  for (let tries = 0; tries < 250 && isRunning(); tries++) await sleep(20);
  assert.ok(!isRunning());
});

test("without its platform's package, npm's command says which to install", () => {
  const { status, stderr } = attempt(commandIn(npmInstall(join(dist, `rigproof-${version}.tgz`))), [
    '--version',
  ]);
  assert.equal(status, 2);
  assert.match(stderr, /@rigproof\/linux-\w+, which holds the program, is not installed/);
});

/** A copy of the checkout as it stands, committed or not. */
function copyOfCheckout() {
  const folder = scratch();
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root });
  for (const file of files.split('\0').filter((one) => one && existsSync(join(root, one)))) {
    cpSync(join(root, file), join(folder, file));
  }
  return folder;
}
const replaceScript = (path, text) => chmodSync(write(path, `#!/bin/sh\n${text}\n`), 0o755);

test('from a git URL, npm installs sources that CMake accepts, and the command builds them once', () => {
  const repository = copyOfCheckout();
  const env = { PATH: process.env.PATH, HOME: scratch() };
  const git = (...args) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd: repository, env });
  git('init');
  git('add', '.');
  git('commit', '--message=All');
  const cwd = scratch();
  run('npm', ['install', '--prefix', cwd, '--prefer-offline', '--no-audit', `git+file://${repository}`]);
  const sources = join(cwd, 'node_modules/rigproof');
  run('cmake', [
    '-S',
    sources,
    '-B',
    scratch(),
    '-G',
    'Ninja',
    '-DRIGPROOF_TESTS=OFF',
    '-DRIGPROOF_SCRIPTS=OFF',
  ]);

  // A real build would take minutes.
  const setup = join(sources, 'scripts/setup');
  replaceScript(setup, 'exit 1');
  assert.equal(attempt(commandIn(cwd), ['--version']).status, 2);
  replaceScript(
    setup,
    `echo building; mkdir '${sources}/build' && ln -s '${program}' '${sources}/build/rigproof'`,
  );
  for (const stderr of ['building\n', '']) {
    const result = attempt(commandIn(cwd), ['--version']);
    assert.deepEqual([result.stdout, result.stderr], [`rigproof ${version}\n`, stderr]);
  }
});

test('scripts/provide takes a release of the same sources, keeps it, and builds other sources', () => {
  const checkout = copyOfCheckout();
  replaceScript(join(checkout, 'scripts/setup'), 'echo would build >&2; exit 2');
  const folder = join(scratch(), 'program');
  const provide = (sources, ...url) => attempt(join(sources, 'scripts/provide'), [folder, ...url]);
  assert.deepEqual(provide(root, `file://${releases}`).output, '');
  assert.deepEqual(provide(root).output, '');
  const other = provide(checkout, `file://${releases}`);
  assert.deepEqual([other.status, /would build/.test(other.stderr)], [2, true]);
  assertChecksLive(join(folder, 'bin/rigproof'));

  rmSync(join(folder, 'share'), { recursive: true });
  assert.match(provide(root, `file://${releases}`).stderr, /holds something other than rigproof/);
  assert.ok(existsSync(join(folder, 'bin/rigproof')));
});

test('the action gets the program from a release, and puts it on the PATH', () => {
  const server = scratch();
  write(join(server, 'owner/rigproof/releases/.keep'), '');
  symlinkSync(releases, join(server, 'owner/rigproof/releases/download'));
  const job = runAction(
    { port: PYTHON_PORT, fixtures: 'dragonbones/bezier', args: '--fields bones' },
    { server },
  );
  assert.equal(job.status, 0, job.log);
  assert.equal(run(join(job.path.trim(), 'rigproof'), ['--version']), `rigproof ${version}\n`);
  assert.deepEqual(job.used['actions/cache/restore@v4'][0].path, join(job.path.trim(), '..'));
});
