import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, root, scratch } from '../../../oracle/cli/tests/harness.js';
import { attempt, install, run } from './installing.js';

const prefix = install('--component', 'runtime');
const without = (...packages) => packages.map((name) => `-DCMAKE_DISABLE_FIND_PACKAGE_${name}=ON`);
const WITHOUT_TOOLS = without('CLI11', 'Catch2', 'zstd', 'OpenSSL');
const files = (name) => ['ske', 'tex'].map((part) => fixture(`dragonbones/${name}/${name}_${part}.json`));

/** Configures the game in an empty folder. */
function configure(flags) {
  const [source, folder] = [scratch(), scratch()];
  cpSync(join(root, 'scripts/cmake/tests/game'), source, { recursive: true });
  for (const file of ['main.c', 'main.cpp']) cpSync(join(root, 'examples/game', file), join(source, file));
  const args = ['-S', source, '-B', folder, '-G', 'Ninja', '-DLANGUAGES=C;CXX', ...WITHOUT_TOOLS, ...flags];
  return { ...attempt('cmake', args), folder };
}

function buildGame(flags) {
  const { status, output, folder } = configure(flags);
  assert.equal(status, 0, output);
  run('cmake', ['--build', folder]);
  return folder;
}

const found = (components, ...flags) => [
  `-DCMAKE_PREFIX_PATH=${prefix}`,
  `-DCOMPONENTS=${components}`,
  ...flags,
];
const gamesIn = (folder) => readdirSync(folder).filter((file) => file.endsWith('_game'));

function assertLean(folder) {
  const rules = readFileSync(join(folder, 'build.ninja'), 'utf8');
  assert.doesNotMatch(rules, /libpugixml|libquickjs|libzstd|libcrypto|libCatch2|node_modules/);
  const commands = run('ninja', ['-C', folder, '-t', 'commands', 'dragonbones_game']).split('\n');
  const own = commands.filter((command) => command.includes('dragonbones_game'));
  assert.equal(own.length, 2);
  for (const command of own)
    assert.doesNotMatch(command, /fp-contract=off|no-fast-math|-Wshadow| -w |-fPIC|-mno-/);
}

let installedGame;

test('find_package gives a DragonBones game that format alone', () => {
  const folder = buildGame(found('dragonbones', ...without('pugixml')));
  assert.deepEqual(gamesIn(folder), ['dragonbones_game']);
  assertLean(folder);
  installedGame = join(folder, 'dragonbones_game');
  assert.ok(run(installedGame, [...files('hero'), '0.03']).split('\n').length > 1000);
});

test('find_package gives the other formats', () => {
  const folder = buildGame(found('spriter;openbone', ...without('hwy')));
  assert.equal(run(join(folder, 'spriter_game'), [fixture('spriter/atlas/atlas.scml')]), 'drew 4 items\n');
  assert.equal(run(join(folder, 'openbone_game'), [fixture('openbone/audio/audio.obone')]), 'drew 1 items\n');
});

test('find_package gives the common API', () => {
  const game = join(buildGame(found('runtime')), 'runtime_game');
  assert.match(run(game, [files('hero')[0]]), /drew 14 items from hero_tex.png; now playing idle/);
});

const hasSdl = attempt('pkg-config', ['--exists', 'sdl2', 'SDL2_image']).status === 0;

test('the player builds against an installation', { skip: !hasSdl && 'no SDL2' }, () => {
  const [source, folder] = [scratch(), scratch()];
  cpSync(join(root, 'examples/player'), source, { recursive: true });
  const flags = [`-DCMAKE_PREFIX_PATH=${prefix}`, '-DCMAKE_UNITY_BUILD=ON'];
  run('cmake', ['-S', source, '-B', folder, '-G', 'Ninja', ...flags]);
  run('cmake', ['--build', folder]);
  run(join(folder, 'player'), [files('hero')[0], '--screenshot', join(folder, 'hero.png')]);
  assert.ok(existsSync(join(folder, 'hero.png')));
});

test('the C API needs neither a C++ compiler nor any package, through CMake or pkg-config', () => {
  const folder = buildGame(found('c', '-DLANGUAGES=C', ...without('fmt', 'simdjson', 'hwy', 'pugixml')));
  assert.match(run(join(folder, 'c_game'), ['walk', ...files('hero')]), /drew 14 items/);

  const pc = readdirSync(prefix, { recursive: true }).find((file) => file.endsWith('rigproof.pc'));
  const env = { ...process.env, PKG_CONFIG_PATH: join(prefix, pc, '..') };
  const flags = run('pkg-config', ['--cflags', '--libs', 'rigproof'], { env })
    .trim()
    .split(/(?<!\\) +/);
  run('cc', [join(root, 'examples/game/main.c'), ...flags.map((flag) => flag.replaceAll('\\', ''))]);
});

test('a game without exceptions or RTTI links the C API statically, and gets its errors', () => {
  const game = join(buildGame(found('c_static')), 'static_game');
  assert.doesNotMatch(run('ldd', [game]), /rigproof/);
  assert.match(run(game, ['walk', ...files('hero')]), /drew 14 items/);
  const { status, stderr } = attempt(game, ['wlak', ...files('hero')]);
  assert.equal(status, 1);
  assert.match(stderr, /wlak/);
});

test('find_package says what a component lacks, and without components takes what it can', () => {
  const words = (flags) => configure(flags).output.replace(/\s+/g, ' ');
  assert.match(words(found('spriter', ...without('pugixml'))), /spriter needs the package pugixml/);
  assert.match(words(found('spine')), /spine is not among those installed/);
  const { status, output, folder } = configure(found('', ...without('pugixml')));
  assert.equal(status, 0, output);
  const games = readdirSync(join(folder, 'CMakeFiles')).filter((name) => name.endsWith('_game.dir'));
  assert.deepEqual(games.sort(), ['c_game.dir', 'dragonbones_game.dir', 'openbone_game.dir']);
});

/** A repository of the runtime as it stands, committed or not. */
function repository() {
  const folder = scratch();
  for (const part of ['CMakeLists.txt', 'ci', 'runtime', 'scripts']) {
    cpSync(join(root, part), join(folder, part), { recursive: true });
  }
  const env = { PATH: process.env.PATH, HOME: scratch() };
  const git = (...args) =>
    run('git', ['-c', 'user.name=test', '-c', 'user.email=', ...args], { cwd: folder, env });
  git('init', '--initial-branch=main');
  git('add', '.');
  git('commit', '--message=The runtime');
  return `file://${folder}`;
}

/** Flags with which CMake finds none of the libraries, and has Debian's sources in place of its downloads. */
function unpackedLibraries() {
  const folder = process.env.RIGPROOF_SOURCES ?? join(root, 'build/sources');
  const packages = { FMT: 'fmtlib', SIMDJSON: 'simdjson', RAPIDJSON: 'rapidjson', HWY: 'highway' };
  run(join(root, 'scripts/debian-source'), ['--suite', 'trixie', folder, ...Object.values(packages)]);
  return [
    ...without('fmt', 'simdjson', 'hwy'),
    '-DRAPIDJSON_INCLUDE_DIR=OFF',
    ...Object.entries(packages).map(
      ([name, source]) => `-DFETCHCONTENT_SOURCE_DIR_${name}=${join(folder, source)}`,
    ),
  ];
}

const isDebian =
  existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

test("FetchContent builds one format and its libraries, and the game's flags do not change its results", () => {
  const flags =
    '-O0 -ffast-math -march=native -ffp-contract=fast -fno-exceptions -fno-rtti -Wconversion -Werror';
  const unity = ['-DCMAKE_UNITY_BUILD=ON', '-DCMAKE_UNITY_BUILD_BATCH_SIZE=32'];
  const folder = buildGame([
    `-DGIT_URL=${repository()}`,
    `-DCMAKE_CXX_FLAGS=${flags}`,
    ...unity,
    ...without('pugixml'),
    ...(isDebian ? unpackedLibraries() : []),
  ]);
  if (isDebian) assert.doesNotMatch(run('ldd', [join(folder, 'dragonbones_game')]), /fmt|simdjson|hwy/);
  assert.deepEqual(gamesIn(folder), ['c_game', 'dragonbones_game', 'runtime_game', 'static_game']);
  assert.match(run(join(folder, 'runtime_game'), [files('hero')[0]]), /drew 14 items/);
  assertLean(folder);
  assert.ok(!existsSync(join(folder, 'compile_commands.json')));
  run('cmake', ['--install', folder, '--prefix', join(folder, 'installed')]);
  assert.ok(!existsSync(join(folder, 'installed')));

  const game = join(folder, 'dragonbones_game');
  for (const name of ['hero', 'surface', 'deform']) {
    const args = [...files(name), '0.03'];
    assert.ok(run(game, args) === run(installedGame, args), `${name} differs`);
  }
  // Under -ffast-math the test for this would be compiled away.
  assert.match(attempt(game, [...files('hero'), 'nan']).stderr, /finite/);

  assert.match(run(join(folder, 'c_game'), ['walk', ...files('hero')]), /drew 14 items/);
  assert.match(attempt(join(folder, 'static_game'), ['wlak', ...files('hero')]).stderr, /wlak/);
  const lacking = attempt(join(folder, 'c_game'), ['flip', fixture('spriter/atlas/atlas.scml')]);
  assert.match(lacking.stderr, /built without Spriter/);
});
