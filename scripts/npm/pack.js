// Makes the npm packages in DIR.
//   node pack.js DIR TREE   this platform's package from the installation at TREE, and the package `rigproof`
//   node pack.js DIR        only `rigproof`, for the platforms whose packages are in DIR
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const { name, version, description, license, type, engines, bin } = JSON.parse(
  readFileSync(join(root, 'package.json'), 'utf8'),
);
const [out, tree] = process.argv.slice(2);

/** @param {object} manifest @param {(folder: string) => void} fill */
function pack(manifest, fill) {
  const folder = mkdtempSync(join(out, '.npm-'));
  try {
    fill(folder);
    for (const file of ['LICENSE', 'README.md']) cpSync(join(root, file), join(folder, file));
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, version, license }, null, 2));
    const file = execSync('npm pack --loglevel=error', { cwd: folder, encoding: 'utf8' }).trim();
    renameSync(join(folder, file), join(out, file));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (tree) {
  const platform = `${process.platform}-${process.arch}`;
  const manifest = {
    name: `@${name}/${platform}`,
    description: `The program of ${name} for ${platform}`,
    os: [process.platform],
    cpu: [process.arch],
    ...(process.platform === 'linux' && { libc: ['glibc'] }),
    // Yarn would otherwise leave it in an archive, where it cannot be run.
    preferUnplugged: true,
  };
  pack(manifest, (folder) => cpSync(tree, folder, { recursive: true }));
}

// Only those that were made: npm would ask the registry for any other.
const platforms = readdirSync(out).flatMap((file) => {
  const [, platform, ending] = file.match(/^rigproof-((?:linux|darwin|win32)-[a-z0-9]+)-(.*)/) ?? [];
  return ending === `${version}.tgz` ? [platform] : [];
});
if (platforms.length === 0) throw new Error(`${out} has no platform's package of version ${version}`);
const optionalDependencies = Object.fromEntries(platforms.map((one) => [`@${name}/${one}`, version]));
pack({ name, description, type, engines, bin, optionalDependencies }, (folder) =>
  cpSync(join(root, bin.rigproof), join(folder, bin.rigproof)),
);
