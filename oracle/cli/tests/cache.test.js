// The cache of reference traces. A stale hit would be a false pass, so each thing in its key is changed here.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import {
  check,
  copyFixture,
  faultyPort,
  program,
  readJson,
  rigproof,
  root,
  scratch,
  write,
} from './harness.js';

const PACKAGE = import.meta.resolve('@flyskypie/dragonbones-js');

/** An asset with one scenario, and a cache of its own. */
function project(frames = 5) {
  const assets = copyFixture('dragonbones/color');
  const steps = [{ play: 'swing' }, { advance: 0.1, frames }];
  const scenario = write(join(assets, 'short.scenario.json'), {
    scenario: 1,
    asset: 'color_ske.json',
    steps,
  });
  const cache = scratch();
  const entries = join(cache, 'references');
  return {
    assets,
    scenario,
    cache,
    files: () => (fs.existsSync(entries) ? fs.readdirSync(entries).map((name) => join(entries, name)) : []),
    run(flags = [], env = {}) {
      const run = check([scenario, '--cache', cache, ...flags], { env: { ...process.env, ...env } });
      return {
        ...run,
        outcome: `exit ${run.status}, ${/(\d+) of 1 reference trace came from the cache/.exec(run.stdout)?.[1]} hit`,
      };
    },
  };
}

function replaceIn(file, text, replacement) {
  const before = fs.readFileSync(file, 'utf8');
  assert.ok(before.includes(text), text);
  write(file, before.replace(text, replacement));
}

/** A build of the reference that is the pinned package and whatever `patch.mjs` beside it does. */
function build(patch = '') {
  const folder = scratch();
  const patchWith = (code) =>
    write(
      join(folder, 'patch.mjs'),
      `import * as core from '${PACKAGE}';\nimport * as fs from 'node:fs';\n${code}`,
    );
  patchWith(patch);
  const file = write(join(folder, 'build.mjs'), `import './patch.mjs';\nexport * from '${PACKAGE}';\n`);
  return { flags: ['--reference', `dragonbones=${file}`], patchWith };
}
/** The self-test, whose rig is called `rig`, is left alone. */
const onEachTick = (code) =>
  `const tick = core.WorldClock.prototype.advanceTime;
   core.WorldClock.prototype.advanceTime = function (seconds) {
     if (this._animatebles[0].name !== 'rig') { ${code}; }
     tick.call(this, seconds);
   };`;

test('a second run gives the same report, warnings and all, without the reference playing', () => {
  const { assets, run } = project();
  const skeleton = readJson(join(assets, 'color_ske.json'));
  skeleton.armature[0].skin[0].slot[0].display.push({ name: 'absent' });
  write(join(assets, 'color_ske.json'), skeleton);
  const { flags } = build(onEachTick('if (process.env.MUST_NOT_PLAY) process.exit(9)'));
  const [first, second] = [run(flags), run(flags, { MUST_NOT_PLAY: '1' })];
  assert.deepEqual([first.outcome, second.outcome], ['exit 0, 0 hit', 'exit 0, 1 hit']);
  assert.deepEqual(second.report, first.report);
  assert.match(second.stdout, /no atlas has the region/);
});

test('the runtime under test is played every time', () => {
  const { run } = project();
  const outcomes = ['none', 'lost-event'].map((fault) => run(faultyPort(fault)).outcome);
  assert.deepEqual(outcomes, ['exit 0, 0 hit', 'exit 1, 1 hit']);
});

test('a changed asset, atlas, scenario or list of groups is a miss', () => {
  const { assets, scenario, run } = project();
  run();
  const edits = {
    'color_ske.json': (skeleton) => (skeleton.armature[0].bone[0].transform = { x: 7 }),
    'color_tex.json': (atlas) => (atlas.SubTexture[0].width += 1),
    'short.scenario.json': ({ steps }) => (steps[1].advance = 0.2),
  };
  for (const [name, edit] of Object.entries(edits)) {
    const content = readJson(join(assets, name));
    edit(content);
    write(join(assets, name), content);
    assert.equal(run().outcome, 'exit 0, 0 hit', name);
  }
  assert.equal(run(['--fields', 'bones,more']).outcome, 'exit 2, 0 hit');
  assert.equal(run([scenario, '--tolerance', 'float32']).outcome, 'exit 0, 1 hit');
});

test('a change in a file that the build imports is a miss', () => {
  const { run } = project();
  const { flags, patchWith } = build();
  assert.equal(run(flags).outcome, 'exit 0, 0 hit');
  patchWith(onEachTick('seconds *= 2'));
  assert.equal(run(flags).outcome, 'exit 1, 0 hit');
});

test("a change in our driver's source is a miss, and a move is not", () => {
  const { run } = project();
  const home = scratch();
  for (const part of ['package.json', 'oracle/run/node', 'oracle/formats/dragonbones/driver'])
    fs.cpSync(join(root, part), join(home, part), { recursive: true });
  fs.symlinkSync(join(root, 'node_modules'), join(home, 'node_modules'));
  const driver = join(home, 'oracle/formats/dragonbones/driver');
  fs.chmodSync(
    write(join(home, 'bin/node'), `#!/bin/sh\nexec '${process.execPath}' '${driver}/main.js'\n`),
    0o755,
  );
  const runCopy = () => run([], { PATH: join(home, 'bin') }).outcome;
  assert.deepEqual([run().outcome, runCopy()], ['exit 0, 0 hit', 'exit 0, 1 hit']);
  replaceIn(join(driver, 'geometry.js'), '[0, 1, 2, 0, 2, 3]', '[0, 1, 2, 0, 3, 2]');
  assert.equal(runCopy(), 'exit 1, 0 hit');
});

test('another version of Node is a miss', () => {
  const { run } = project();
  const preload = write(
    join(scratch(), 'version.cjs'),
    `Object.defineProperty(process.versions, 'node', { value: process.env.VERSION });`,
  );
  const outcomes = ['20.1.0', '20.2.0', '20.1.0'].map(
    (VERSION) => run([], { NODE_OPTIONS: `--require "${preload}"`, VERSION }).outcome,
  );
  assert.deepEqual(outcomes, ['exit 0, 0 hit', 'exit 0, 0 hit', 'exit 0, 1 hit']);
});

test('no trace is kept of a reference that fails, or of an asset that changes while it is played', () => {
  const { assets, files, run } = project();
  const { flags } = build(onEachTick('if (this.time > 0.2) eval(process.env.MISHAP)'));
  const mishaps = [
    'throw new Error("no")',
    'process.exit(3)',
    `fs.appendFileSync('${assets}/color_tex.json', ' ')`,
  ];
  const outcomes = mishaps.map((MISHAP) => run(flags, { MISHAP }).outcome);
  assert.deepEqual(outcomes, ['exit 2, 0 hit', 'exit 2, 0 hit', 'exit 0, 0 hit']);
  assert.deepEqual(
    files().map((file) => fs.readFileSync(file, 'latin1').includes('{"catalog":')),
    [true],
  );
});

test('a reference that plays ahead of the workers changes no report, whatever goes wrong in it', () => {
  const { assets } = project();
  const ticks = join(scratch(), 'ticks');
  // Only the scenario file has steps of 0.1 s, and derived scenarios come before it.
  write(join(assets, 'z.scenario.json'), { scenario: 1, asset: 'color_ske.json', steps: [{ advance: 0.5 }] });
  const { flags } = build(
    onEachTick(`fs.appendFileSync('${ticks}', '.'); if (seconds === 0.1) eval(process.env.MISHAP)`),
  );
  for (const MISHAP of ['', 'console.error("why"); throw new Error("no")', 'process.exit(3)']) {
    const [alone, ahead] = ['1', '2'].map((jobs) => {
      write(ticks, '');
      const env = { ...process.env, MISHAP };
      const run = check([assets, '--cache', scratch(), '--jobs', jobs, ...flags], { env });
      assert.match(run.stdout, /^0 of \d+ reference traces came from the cache/m);
      return { ...run, ticks: fs.statSync(ticks).size };
    });
    assert.deepEqual([ahead.status, ahead.report], [MISHAP ? 2 : 0, alone.report]);
    if (!MISHAP) assert.equal(ahead.ticks, alone.ticks, 'each scenario is played once');
  }
});

test('a damaged entry is made anew', () => {
  const { files, run } = project();
  run();
  for (const file of files()) {
    const bytes = fs.readFileSync(file);
    bytes[bytes.length - 100] ^= 1;
    write(file, bytes);
  }
  assert.deepEqual([run().outcome, run().outcome], ['exit 0, 0 hit', 'exit 0, 1 hit']);
});

test('a cache that cannot be written stops nothing', () => {
  const { scenario, cache, files } = project(8000);
  const blocked = rigproof([
    'check',
    scenario,
    '--cache',
    write(join(scratch(), 'a-file'), ''),
    '--filter',
    'short',
  ]);
  assert.equal(blocked.status, 0);
  assert.match(blocked.stdout, /The cache .*a-file.* cannot be written: Not a directory/);

  const args = [program, 'check', scenario, '--cache', cache, '--out', scratch()];
  const full = spawnSync('sh', ['-c', 'ulimit -f 600; exec "$@"', 'sh', ...args], { encoding: 'utf8' });
  assert.equal(full.status, 0, full.stderr);
  assert.match(full.stdout, /cannot be written: File too large/);
  assert.equal(files().length, 1);
});

test('Ctrl-C leaves no half of an entry', async () => {
  const { scenario, cache, files } = project();
  // With one job, the reference's trace is read no sooner than the port's.
  const child = spawn(program, ['check', scenario, '--cache', cache, '--jobs', '1', '--port', 'sleep 600'], {
    cwd: scratch(),
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const suffixes = () =>
    files()
      .map((file) => file.split('.').pop())
      .sort()
      .join();
  while (child.exitCode === null && suffixes() !== 'draft,entry') await setTimeout(20);
  child.kill('SIGINT');
  assert.deepEqual([await exited, suffixes()], [[null, 'SIGINT'], 'entry']);
});

test('runs that share a small cache at the same time all pass, and it ends within its bound', async () => {
  const { assets, cache, files } = project();
  const args = ['check', assets, '--cache', cache, '--cache-size', '40K', '--jobs', '1'];
  const runs = [[], [], ['--shard', '1/2']].map((flags) =>
    once(spawn(program, [...args, ...flags], { cwd: scratch(), stdio: 'ignore' }), 'exit'),
  );
  assert.deepEqual(
    (await Promise.all(runs)).map(([status]) => status),
    [0, 0, 0],
  );
  const bytes = files().reduce((sum, file) => sum + fs.statSync(file).size, 0);
  assert.ok(bytes > 0 && bytes <= 40 * 1024, String(bytes));
});

test('the flag, the variable and the default each place it, and other commands leave it alone', () => {
  const { scenario } = project();
  const placed = (args, variables = () => ({})) => {
    const home = scratch();
    const env = { ...process.env, HOME: home, XDG_CACHE_HOME: '', RIGPROOF_CACHE: '', ...variables(home) };
    assert.equal(rigproof(args, { env }).status, 0);
    return fs
      .readdirSync(home, { recursive: true })
      .filter((name) => name.endsWith('.entry'))
      .map((name) => name.split('/references')[0])
      .join();
  };
  const list = ['scenarios', scenario];
  assert.equal(placed(list), '.cache/rigproof');
  assert.equal(
    placed(list, (home) => ({ XDG_CACHE_HOME: join(home, 'xdg') })),
    'xdg/rigproof',
  );
  assert.equal(
    placed(list, (home) => ({ RIGPROOF_CACHE: join(home, 'own') })),
    'own',
  );
  assert.equal(
    placed([...list, '--cache', 'off'], (home) => ({ RIGPROOF_CACHE: join(home, 'own') })),
    '',
  );
  assert.equal(
    placed(list, () => ({ RIGPROOF_CACHE_SIZE: '0' })),
    '',
  );
  assert.equal(placed(['explore', '--count', '1', '--jobs', '1', '--out', scratch()]), '');
  for (const size of ['500', '-1G', 'nanM', '1X'])
    assert.match(rigproof([...list, `--cache-size=${size}`]).stderr, /--cache-size takes a size/);
});
