// The example, as docs/other-formats.md uses it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import {
  check,
  parseLines,
  program,
  readJson,
  rigproof,
  root,
  scratch,
  write,
} from '../../../oracle/cli/tests/harness.js';

const example = (name) => join(root, 'examples/other-format', name);

function copyOfExample() {
  const cwd = scratch();
  cpSync(example(''), cwd, { recursive: true });
  return { cwd };
}

const here = copyOfExample();
const bug = ['--port', 'node port.js --bug'];
const red = check(['rigs', ...bug], here);
const statuses = (run) => Object.fromEntries(run.scenarios.map(({ name, status }) => [name, status]));
const origins = (run) => run.scenarios.filter(({ first }) => first).map(({ first }) => first.name);
const shell = (command, cwd) =>
  spawnSync('sh', ['-c', command], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, PATH: `${dirname(program)}:${process.env.PATH}` },
  });

test('the port passes the derived scenarios and the scenario file', () => {
  const run = check(['rigs'], here);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(Object.keys(statuses(run)), [
    'arm@setup',
    ...['raise', 'wave'].flatMap((name) => ['', '@twice', '@boundary'].map((end) => `arm/${name}${end}`)),
    'bent-hand',
  ]);
  assert.equal(run.report.summary.passed, 8);
  assert.equal(run.report.assets[0].format, 'stick');
});

test('the bug is traced to the first wrong bone whose parent is right, though its child comes first', () => {
  assert.equal(red.status, 1, red.output);
  assert.deepEqual(origins(red), ['lower', 'lower']);
});

test('the guide shows what the program prints', () => {
  const guide = readFileSync(join(root, 'docs/other-formats.md'), 'utf8');
  const shown = guide.match(/```\n(Cause 1[^`]*)```/)[1];
  for (const line of shown.split('\n').filter((line) => !line.includes('…')))
    assert.ok(red.stdout.includes(line), line);
  assert.ok(guide.includes(readFileSync(example('rigproof.toml'), 'utf8')));
});

test('the reproducing command needs no configuration file', () => {
  const { cwd } = copyOfExample();
  rmSync(join(cwd, 'rigproof.toml'));
  const { status, stdout } = shell(red.scenarios.find(({ first }) => first).reproduce, cwd);
  assert.equal(status, 1, stdout);
  assert.equal(readJson(join(cwd, 'reports/out/report.json')).summary.scenarios, 1);
});

test('the gate holds known failures, and notices the fix', () => {
  const expect = ['--expect', join(scratch(), 'known.txt')];
  check(['rigs', ...bug, ...expect, '--update-expect'], here);
  assert.equal(check(['rigs', ...bug, ...expect], here).status, 0);
  assert.equal(check(['rigs', ...expect], here).status, 1);
  assert.equal(check(['rigs', '--baseline', red.out], here).report.summary.changes.fixed, 2);
});

test("--without takes the driver's own steps", () => {
  const run = check(['rigs', '--without', 'turn'], here);
  assert.deepEqual([run.status, statuses(run)['bent-hand'], run.report.summary.passed], [0, 'skipped', 7]);
});

test('shards merge, unless their references differ', () => {
  const shard = (part, ...flags) => check(['rigs', ...bug, '--shard', part, ...flags], here).out;
  const first = shard('1/2');
  const out = scratch();
  assert.equal(rigproof(['merge', first, shard('2/2'), '--out', out], here).status, 1);
  assert.deepEqual(readJson(join(out, 'report.json')).causes, red.report.causes);
  const other = shard('2/2', '--reference-port', 'python3 -B driver.py');
  const refused = rigproof(['merge', first, other, '--out', scratch()], here);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /not a shard of the same run/);
});

test('recordings stand in for the driver, with the parents and the name', () => {
  const copy = copyOfExample();
  assert.equal(rigproof(['record', 'rigs', '--to', 'traces'], copy).status, 0);
  for (const name of ['rigproof.toml', 'driver.py']) rmSync(join(copy.cwd, name));
  const flags = ['rigs', '--assets', '*.stick', '--traces', 'traces', '--fields', 'bones', ...bug];
  const run = check(flags, copy);
  assert.deepEqual(statuses(run), statuses(red), run.output);
  assert.deepEqual([origins(run), run.report.assets[0].format], [origins(red), 'stick']);
  assert.equal(shell(run.scenarios.find(({ first }) => first).reproduce, copy.cwd).status, 1);
  assert.deepEqual(statuses(check(['rigs', ...flags.slice(3)], copy)), statuses(red));

  write(join(copy.cwd, 'rigs/arm.stick'), '{}');
  assert.match(check(flags, copy).output, /arm\.stick: has changed since/);
});

test('`scenarios`, `dump` and --actual work together', () => {
  const actual = scratch();
  const requests = parseLines(rigproof(['scenarios', 'rigs', '--filter', 'bent-hand'], here).stdout);
  assert.deepEqual(requests[0].steps[1], { turn: 'hand', degrees: 30 });
  for (const player of [[], ['--with', 'reference']]) {
    const dumped = rigproof(['dump', 'rigs/bent-hand.scenario.json', ...player], here);
    assert.equal(parseLines(dumped.stdout)[0].producer, player.length ? 'stick.py 1' : 'port.js 1');
    write(join(actual, `${requests[0].id}.jsonl`), dumped.stdout);
    const run = check(['rigs', '--filter', 'bent-hand', '--actual', actual], here);
    assert.deepEqual([run.status, run.report.summary.passed], [0, 1], run.output);
  }
});

test('the viewer joins each bone to its parent', async (t) => {
  const executablePath = process.env.CHROMIUM ?? shell('command -v chromium').stdout.trim();
  const browser = await chromium.launch({ executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(pathToFileURL(join(red.out, 'index.html')).href);
  assert.match(await page.textContent('.wrong-things'), /bone lower/);
  const html = readFileSync(join(red.out, 'index.html'), 'utf8').replaceAll('\\"', '"');
  const [names, parents] = ['names', 'parents'].map((key) =>
    JSON.parse(html.match(new RegExp(`"${key}":(\\[.*?\\]),"(parents|shapes)"`))[1]),
  );
  assert.deepEqual(parents.map((pair) => pair.map((index) => names[index]).join(' on ')).sort(), [
    'hand on lower',
    'lower on upper',
    'upper on shoulder',
  ]);
});
