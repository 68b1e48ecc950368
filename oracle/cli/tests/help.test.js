import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, program, rigproof, root, scratch } from './harness.js';

const COMMANDS = [
  'check',
  'dump',
  'diff',
  'record',
  'scenarios',
  'merge',
  'explore',
  'shrink',
  'bench',
  'render',
  'board',
];
const helpOf = Object.fromEntries(COMMANDS.map((command) => [command, rigproof([command, '--help'])]));

test('--help lists every command and the exit statuses', () => {
  const { status, stdout, stderr } = rigproof(['--help']);
  assert.deepEqual([status, stderr], [0, '']);
  const listed = [...stdout.split('Subcommands:')[1].matchAll(/^ {2}([a-z]+) {2,}\S/gm)].map(
    ([, name]) => name,
  );
  assert.deepEqual(listed.sort(), COMMANDS.toSorted());
  assert.match(stdout, /Exit status: 0/);
});

for (const command of COMMANDS) {
  test(`${command} --help has examples, which use only options that exist`, () => {
    const { status, stdout, stderr } = helpOf[command];
    assert.deepEqual([status, stderr], [0, '']);
    const examples = [...stdout.split('Examples:')[1].matchAll(/rigproof (\w+)(.*)/g)];
    assert.ok(examples.some(([, name]) => name === command));
    for (const [example, name, rest] of examples) {
      for (const option of rest.match(/--[a-z-]+/g) ?? []) {
        assert.match(helpOf[name].stdout, new RegExp(`^ +${option}\\b`, 'm'), example);
      }
    }
  });
}

test('bad usage exits 2, names what was wrong and points to --help', () => {
  for (const [args, wrong] of [
    [[], /subcommand/],
    [['chekc'], /chekc/],
    [['check', '.', '--prot'], /--prot/],
  ]) {
    const { status, stdout, stderr } = rigproof(args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, wrong);
    assert.match(stderr, /--help/);
  }
});

test("--version is the project's", () => {
  const [, version] = readFileSync(join(root, 'CMakeLists.txt'), 'utf8').match(/rigproof VERSION (\S+)/);
  const { status, stdout } = rigproof(['--version']);
  assert.deepEqual([status, stdout], [0, `rigproof ${version}\n`]);
});

test('colour is for terminals, unless NO_COLOR is set and not empty', () => {
  const asset = fixture('spriter/linear');
  const args = ['check', asset, '--out', scratch()];
  const isColored = (output) => {
    assert.match(output, /scenarios? passed/);
    return output
      .split('\x1B[')
      .slice(1)
      .some((rest) => /^[\d;]*m/.test(rest));
  };
  const onTerminal = (env) =>
    spawnSync('python3', ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', program, ...args], {
      encoding: 'utf8',
      env: { ...process.env, NO_COLOR: undefined, TERM: 'xterm', ...env },
    }).stdout;
  assert.ok(isColored(onTerminal({})));
  assert.ok(isColored(onTerminal({ NO_COLOR: '' })));
  assert.ok(!isColored(onTerminal({ NO_COLOR: '1' })));
  assert.ok(!isColored(onTerminal({ TERM: 'dumb' })));
  assert.ok(!isColored(rigproof(args).output));
});
