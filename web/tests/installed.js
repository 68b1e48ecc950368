// The packed package, installed in a folder outside the checkout. ci/platforms packs it first.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { root, scratch, write } from '../../oracle/cli/tests/harness.js';

const dist = join(root, 'build-platforms/wasm/dist');
const [archive] = readdirSync(dist).filter((name) => /^rigproof-runtime-.*\.tgz$/.test(name));

export const project = scratch();
write(join(project, 'package.json'), { private: true, type: 'module' });
execFileSync('npm', ['install', '--offline', '--no-audit', '--no-fund', join(dist, archive)], {
  cwd: project,
});
export const folder = join(project, 'node_modules/@rigproof/runtime');

const entry = write(join(project, 'entry.js'), "export * from '@rigproof/runtime';");
export const library = await import(pathToFileURL(entry).href);
