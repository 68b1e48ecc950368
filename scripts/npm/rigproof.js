#!/usr/bin/env node
// The command that npm installs. It starts the program from this platform's package.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const platformPackage = `@rigproof/${process.platform}-${process.arch}`;
const programName = process.platform === 'win32' ? 'rigproof.exe' : 'rigproof';

/** @param {string} message @returns {never} */
function giveUp(message) {
  console.error(`rigproof: ${message}`);
  process.exit(2);
}

/** @param {string} folder @returns {string} */
const versionIn = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version;

function packagedProgram() {
  let folder;
  try {
    folder = dirname(createRequire(import.meta.url).resolve(`${platformPackage}/package.json`));
  } catch {
    giveUp(
      `the package ${platformPackage}, which holds the program, is not installed. Install it together with ` +
        'rigproof, and without --omit=optional. If this platform has none, build rigproof from source.',
    );
  }
  if (versionIn(folder) !== versionIn(root)) {
    giveUp(
      `this is version ${versionIn(root)}, but ${platformPackage} is ${versionIn(folder)}. Install both again.`,
    );
  }
  return join(folder, 'bin', programName);
}

/** From a git URL, npm installs the sources. They are built on first use, when their output can be seen. */
function builtProgram() {
  const program = join(root, 'build', programName);
  if (!existsSync(program)) {
    const setup = spawnSync('bash', [join(root, 'scripts/setup')], { stdio: ['ignore', 2, 2] });
    if (setup.status !== 0)
      giveUp(`could not be built in ${root}${setup.error ? `: ${setup.error.message}` : ''}`);
  }
  return program;
}

const program = existsSync(join(root, 'CMakeLists.txt')) ? builtProgram() : packagedProgram();
const child = spawn(program, process.argv.slice(2), { stdio: 'inherit' });

// The program ends its ports before it stops. On Windows the console tells it so, and kill() would cut that short.
/** @type {NodeJS.Signals[]} */
const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
for (const signal of signals) process.on(signal, () => process.platform === 'win32' || child.kill(signal));

child.on('error', (error) => giveUp(error.message));
child.on('exit', (status, signal) => {
  process.exitCode = status ?? 2;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
});
