import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { copyFixture, readJson, root, scratch, write } from '../../../oracle/cli/tests/harness.js';
import { assertChecksLive, build, checkWith, hero, install, run } from './installing.js';

test('a moved installation checks against the live reference, also through a link', () => {
  const link = join(scratch(), 'rigproof');
  symlinkSync(join(install(), 'bin/rigproof'), link);
  assertChecksLive(link);
});

test('it has the reference of DragonBones 5.6, with the whole of its licence', () => {
  const prefix = install();
  const args = [hero, '--filter', '*@setup', '--reference', 'dragonbones=5.6'];
  const { status, output, out } = checkWith(join(prefix, 'bin/rigproof'), args);
  assert.equal(status, 0, output);
  assert.match(readJson(join(out, 'report.json')).assets[0].scenarios[0].reference, /JS 5\.6\.300/);
  const licence = join(prefix, 'share/rigproof/node_modules/@cocos/dragonbones-js/LICENSE');
  assert.match(readFileSync(licence, 'utf8'), /^The MIT License[^*]*DragonBones team[^*]*THE SOFTWARE\.\s*$/);
});

test("Spriter's driver has its packages", () => {
  // The player is not ours to ship. The driver loads both packages before it sees that this is not the player.
  const player = write(join(scratch(), 'spriter.js'), 'throw new Error(`ran on Phaser ${Phaser.VERSION}`);');
  const args = [copyFixture('spriter/linear'), '--reference', `spriter=${player}`];
  assert.match(checkWith(join(install(), 'bin/rigproof'), args).output, /ran on Phaser 2\./);
});

test('every npm package that the drivers depend on comes with its licence', () => {
  const modules = join(install('--component', 'tools'), 'share/rigproof/node_modules');
  for (const name of Object.keys(readJson(join(root, 'package.json')).dependencies)) {
    assert.ok(
      readdirSync(join(modules, name)).some((file) => /^license/i.test(file)),
      name,
    );
  }
});

test('neither the program nor any text that is installed knows where the checkout is', () => {
  const prefix = install();
  const files = readdirSync(prefix, { recursive: true }).filter((file) =>
    /^bin\/|\.(cmake|pc|js|h)$/.test(file),
  );
  assert.ok(files.includes('bin/rigproof'));
  for (const file of files) {
    const bytes = readFileSync(join(prefix, file));
    // Assertions and debugging information may name source files, and so the path with more after it.
    const needle = file.startsWith('bin/') ? `${root}\0` : `${root}/`;
    assert.ok(!bytes.includes(needle), file);
  }
});

test('without Node, a package or the driver, it says so and exits 2', () => {
  const prefix = install();
  const assertRefuses = (complaint, env) => {
    const { status, output } = checkWith(join(prefix, 'bin/rigproof'), [hero], env);
    assert.equal(status, 2, output);
    assert.match(output, complaint);
  };
  assertRefuses(/no `node` on the PATH/, { PATH: scratch() });
  rmSync(join(prefix, 'share/rigproof/node_modules'), { recursive: true });
  assertRefuses(/dragonbones-js/);
  rmSync(join(prefix, 'share'), { recursive: true });
  assertRefuses(/moved elsewhere\/share\/rigproof.*is missing/);
});

function pack(generator, suffix) {
  const folder = scratch();
  run('cpack', ['--config', join(build, 'CPackConfig.cmake'), '-G', generator, '-B', folder]);
  return join(
    folder,
    readdirSync(folder).find((file) => file.endsWith(suffix)),
  );
}

test('the tarball unpacks into one folder, and runs from it', () => {
  const folder = scratch();
  run('tar', ['-xf', pack('TGZ', '.tar.gz'), '-C', folder]);
  const [only, ...others] = readdirSync(folder);
  assert.deepEqual(others, []);
  assertChecksLive(join(folder, only, 'bin/rigproof'));
});

test(
  'the Debian package depends on all that it loads, and runs',
  { skip: !existsSync('/etc/debian_version') },
  () => {
    const deb = pack('DEB', '.deb');
    const folder = scratch();
    run('dpkg-deb', ['--extract', deb, folder]);
    const program = join(folder, 'usr/bin/rigproof');
    assertChecksLive(program);

    const depends = run('dpkg-deb', ['--field', deb, 'Depends'])
      .trim()
      .split(', ')
      .map((one) => one.split(' ')[0]);
    assert.ok(depends.includes('nodejs'));
    const library = readdirSync(folder, { recursive: true }).find((file) =>
      file.endsWith('/librigproof.so.1'),
    );
    for (const [, needed] of run('objdump', ['-p', program, join(folder, library)]).matchAll(
      /NEEDED +(\S+)/g,
    )) {
      const owners = run('dpkg-query', ['--search', `*/${needed}`]).match(/^[^:]+/gm);
      assert.ok(
        owners.some((owner) => depends.includes(owner)),
        `${needed} is in none of ${depends}`,
      );
    }
    for (const line of run('dpkg-deb', ['--contents', deb]).trim().split('\n')) {
      assert.match(line, /^(drwxr-xr-x|-rw[x-]r-[x-]r-[x-]|lrwxrwxrwx) root\/root .* \.\/usr\//);
    }
    assert.ok(statSync(join(folder, 'usr/share/doc/rigproof/copyright')).size > 0);
  },
);
