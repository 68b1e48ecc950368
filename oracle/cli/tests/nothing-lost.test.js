// What rigproof writes is whole or absent, and takes the place only of what it wrote before.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  readFileSync,
  readdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { check, faultyPort, fixture, program, rigproof, scratch, write } from './harness.js';
import { atlasOf, folderWith, skeletonOf } from './made-files.js';

const small = folderWith({ 'a_ske.json': skeletonOf('a'), 'a_tex.json': atlasOf('a') });
const byNative = ['--reference', 'dragonbones=native', '--jobs', '1'];

/** The content of each file below a folder, and the target of each link. */
function snapshot(folder) {
  return Object.fromEntries(
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return Object.entries(snapshot(path));
      return [[path, entry.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'latin1')]];
    }),
  );
}

/** Runs rigproof as on a disk where no file can grow past so many blocks of 512 bytes. */
const withRoomFor = (blocks, args) =>
  spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', program, ...args], { encoding: 'utf8' });

test('a full disk leaves the earlier reports, recordings and expectations as they were', () => {
  const folder = scratch();
  const [out, traces] = [join(folder, 'out'), join(folder, 'traces')];
  const known = write(join(folder, 'known.txt'), `# ${'mine '.repeat(200)}\nrig/sway\n`);
  assert.equal(rigproof(['record', small, '--to', traces, ...byNative]).status, 0);
  assert.equal(rigproof(['check', small, '--traces', traces, '--out', out]).status, 0);
  const before = snapshot(folder);
  for (const [blocks, ...args] of [
    [1, 'check', small, '--traces', traces, '--out', out, '--filter', 'rig/sway'],
    [1, 'check', small, '--traces', traces, '--out', out, '--expect', known, '--update-expect'],
    // A shard's first file is small enough to be written, and must not take its place alone.
    [1, 'check', small, '--traces', traces, '--out', out, '--shard', '1/2'],
    [1, 'merge', out, '--out', out],
    [0, 'record', small, '--to', traces, ...byNative],
  ]) {
    const run = withRoomFor(blocks, args);
    assert.equal(run.status, 2, run.stderr);
    assert.match(run.stderr, /cannot be written: File too large/);
    assert.deepEqual(snapshot(folder), before, args.join(' '));
  }
});

test('a full standard output fails what prints data, and costs a check nothing', () => {
  const out = scratch();
  const into = (args) =>
    spawnSync('sh', ['-c', '"$@" >/dev/full', 'sh', program, ...args], { encoding: 'utf8' });
  const dump = into(['dump', fixture('dragonbones/hero/walk-then-run.scenario.json')]);
  assert.deepEqual([dump.status, /No space left/.test(dump.stderr)], [2, true]);
  assert.equal(into(['check', small, '--out', out, '--jobs', '1']).status, 0);
  assert.equal(readdirSync(out).length, 4);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} in the middle of a recording leaves the earlier one, and no draft`, async () => {
    const scenarioOf = (frames) => ({
      scenario: 1,
      asset: join(small, 'a_ske.json'),
      steps: [
        { play: 'sway', times: 0 },
        { advance: 0.001, frames },
      ],
    });
    const file = write(join(scratch(), 'long.scenario.json'), scenarioOf(2));
    const to = scratch();
    const args = ['record', file, '--to', to, ...byNative];
    assert.equal(rigproof(args).status, 0);
    const before = snapshot(to);
    write(file, scenarioOf(200_000));
    const child = spawn(program, args, { stdio: 'ignore' });
    const ended = once(child, 'exit');
    const hasDraft = () => readdirSync(to, { recursive: true }).some((name) => name.endsWith('.part'));
    while (child.exitCode === null && !hasDraft()) await setTimeout(2);
    child.kill(signal);
    assert.deepEqual(await ended, [null, signal]);
    assert.deepEqual(snapshot(to), before);
  });
}

test('no command writes over a foreign file or link that has the name of a report', () => {
  const earlier = check([small, '--jobs', '1']).out;
  const commands = [
    ['check', small],
    ['merge', earlier],
    ['explore', '--seed', '1', '--count', '1'],
  ];
  const obstacles = [
    (out) => write(join(out, 'report.json'), '{\n "report": "sales"\n}'),
    (out) => write(join(out, 'junit.xml/notes.txt'), 'mine'),
    (out) => symlinkSync(write(join(out, 'mine.md'), 'mine'), join(out, 'summary.md')),
    (out) => symlinkSync(join(earlier, 'index.html'), join(out, 'index.html')),
    (out) => symlinkSync('nowhere', join(out, 'index.html')),
  ];
  for (const command of commands) {
    for (const place of obstacles) {
      const out = scratch();
      place(out);
      const before = snapshot(out);
      const run = rigproof([...command, '--out', out]);
      assert.equal(run.status, 2, run.output);
      assert.match(run.output, /was not written by rigproof/);
      assert.deepEqual(snapshot(out), before);
    }
  }
});

test('--to writes over no foreign file', () => {
  const model = scratch();
  rigproof(['record', small, '--to', model, ...byNative]);
  const names = Object.keys(snapshot(model)).map((path) => relative(model, path));
  for (const name of [names[0], 'a_ske.json.traces/index.json', 'a_ske.json.traces']) {
    const to = folderWith({ [name]: { mine: true } });
    assert.equal(rigproof(['record', small, '--to', to, ...byNative]).status, 2, name);
    assert.equal(readFileSync(join(to, name), 'utf8'), '{"mine":true}');
  }
});

test('--update-expect keeps a link, and the mode of the file', () => {
  const real = write(join(scratch(), 'known.txt'), '# mine\nrig/sway\n');
  const link = join(scratch(), 'link.txt');
  chmodSync(real, 0o600);
  symlinkSync(real, link);
  assert.equal(check([small, '--expect', link, '--update-expect', '--jobs', '1']).status, 0);
  assert.equal(readFileSync(real, 'utf8'), '# mine\n');
  assert.deepEqual([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777], [true, 0o600]);
});

test('no name in an asset or a scenario steers a write', () => {
  const home = scratch();
  const [up, absolute] = ['../../../up', join(home, 'absolute')];
  const animation = [up, absolute].map((name) => ({ name, duration: 1 }));
  folderWith(
    {
      'game/far/a_ske.json': skeletonOf(up, ['head'], { name: up, animation }),
      'game/far/a_tex.json': { ...atlasOf(up), imagePath: `${up}.png` },
      'game/near/s.scenario.json': {
        scenario: 1,
        name: up,
        asset: '../far/a_ske.json',
        steps: [{ play: up }, { advance: 0.1 }],
      },
    },
    home,
  );
  const before = snapshot(home);
  const [game, near, out] = ['game', 'game/near', 'a/b/c/out'].map((path) => join(home, path));
  for (const [status, ...args] of [
    [0, 'record', game, '--to', join(out, '1'), ...byNative],
    [0, 'record', near, '--to', join(out, '2'), ...byNative],
    [1, 'check', game, '--out', join(out, '3'), ...faultyPort('error'), '--jobs', '1'],
    [0, 'shrink', near, '--out', join(out, '4'), ...faultyPort('error'), '--jobs', '1'],
  ]) {
    const run = rigproof(args, { cwd: home });
    assert.equal(run.status, status, run.output);
  }
  const outside = Object.entries(snapshot(home)).filter(([path]) => !/\/out\/[1-4]\//.test(path));
  assert.deepEqual(Object.fromEntries(outside), before);
});
