// The Windows build of the command, under Wine. ci/wine-command runs this.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { copyFixture, fixture, readJson, scratch, write } from '../../tests/harness.js';
import * as windows from './wine.js';

const { check, onWindows, processesWith, rigproof } = windows;
const recorded = (path) => [onWindows(path), '--traces', onWindows(path)];
const hero = recorded(fixture('dragonbones/hero'));
const oneScenario = [...hero, '--filter', 'hero/run'];
const testPort = (...args) => ['--port', [`"${onWindows(windows.testPort)}"`, ...args].join(' ')];
const withNode = { skip: !windows.windowsNode && 'there is no Node for Windows' };
const nodeOnPath = { WINEPATH: onWindows(windows.windowsNode ?? '') };
const rig = 'hero_ske.json';

async function until(condition) {
  for (let waits = 0; waits < 1200 && !condition(); waits++) await setTimeout(100);
  assert.ok(condition());
}

/** A folder with a name that needs Unicode and quotes. It holds the hero with its recordings. */
function awkwardFolder() {
  const folder = join(scratch(), "龙 é & (it's) 🐉");
  cpSync(fixture('dragonbones/hero'), folder, { recursive: true });
  return folder;
}

test('our runtime replays every recording', () => {
  const run = check(recorded(fixture('')));
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(run.report.not_compared, []);
  assert.deepEqual(
    run.report.features.filter((row) => row.status !== 'passed'),
    [],
  );
  for (const { asset, path } of run.report.assets) assert.doesNotMatch(asset + path, /\\/);
});

test('an adapter that is a Windows program passes all that it does not call unsupported', () => {
  const folders = ['hero', 'nested', 'shared-deform', 'seek'].map((name) => fixture(`dragonbones/${name}`));
  const port = ['--port', `"${onWindows(windows.adapter)}"`];
  const run = check([...folders.map(onWindows), '--traces', onWindows(fixture('dragonbones')), ...port]);
  const others = run.scenarios.filter((scenario) => scenario.status !== 'pass');
  assert.deepEqual([...new Set(others.map((scenario) => scenario.trouble))], ['unsupported'], run.output);
  assert.ok(run.scenarios.length - others.length > 30);
});

test('Unicode and spaces work in arguments, the current folder, the port and the output', () => {
  const cwd = awkwardFolder();
  cpSync(windows.adapter, join(cwd, 'my bin/适配器.exe'));
  write(join(cwd, 'rigproof.toml'), `port = '"./my bin/适配器"'`);
  const run = check([`..\\${basename(cwd)}\\${rig}`, '--traces', '.', '--filter', 'hero/run'], { cwd });
  assert.equal(run.status, 0, run.output);
  assert.equal(run.report.assets[0].path, `Z:${cwd}/${rig}`);
  assert.ok(run.stdout.includes(`${basename(cwd)}\\out\\index.html\n`), run.stdout);
});

test('assets may stand on two drives, and a star is no file name', (t) => {
  const drive = join(process.env.WINEPREFIX, 'dosdevices/q:');
  rmSync(drive, { force: true });
  symlinkSync(fixture('dragonbones'), drive);
  t.after(() => rmSync(drive));
  const folder = awkwardFolder();
  const run = check([onWindows(folder), 'Q:\\rotate', '--traces', 'Q:\\', '--filter', '*'], { cwd: folder });
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(run.report.assets.map(({ path }) => path[0]).sort(), ['Q', 'Z']);
});

test('a wrong port fails, and the printed command repeats that in cmd', () => {
  const folder = awkwardFolder();
  const name = 'a "b & c" %OS% ^ | \\';
  const steps = [{ play: 'walk' }, { advance: 0.02, frames: 5 }];
  write(join(folder, 'odd.scenario.json'), { scenario: 1, name, asset: rig, steps });
  const native = ['--reference', 'dragonbones=native'];
  const port = testPort('slow', `"${onWindows(windows.adapter)}"`);
  for (const filter of ['hero/run', 'a "b*']) {
    const run = check([onWindows(folder), ...native, ...port, '--filter', filter, '--name', name]);
    assert.equal(run.status, 1, run.output);
    assert.equal(run.scenarios[0].first.kind, 'bone');
    const cwd = scratch();
    const again = windows.wine(windows.testPort, ['type', run.stdout.match(/^ +\$ (.*)/m)[1]], { cwd });
    assert.equal(again.status, 1, again.output);
    const [{ scenarios }] = readJson(join(cwd, 'reports/out/report.json')).assets;
    assert.deepEqual(
      scenarios.map((scenario) => [scenario.name, scenario.first]),
      [[run.scenarios[0].name, run.scenarios[0].first]],
    );
  }
});

for (const [what, port, message, stderr] of [
  ['crashes', testPort('crash'), /crashed with the code 0xC0000005 \(access violation\)/, /(?:)/],
  ['floods its standard error', testPort('flood'), /exited with status 3/, /^\.{4}.*the end\s*$/],
  ['does not exist', ['--port', 'no-such-adapter'], /exited with status/, /no-such-adapter/],
]) {
  test(`a port that ${what} fails its scenario`, () => {
    const run = check([...oneScenario, ...port]);
    assert.equal(run.status, 1, run.output);
    assert.equal(run.scenarios[0].trouble, 'crash');
    assert.match(run.scenarios[0].message, message);
    assert.match(run.scenarios[0].stderr ?? '', stderr);
  });
}

test('a hang times out, and the port is ended with its child while the run goes on', async () => {
  const tag = randomUUID();
  const args = [...oneScenario, '--filter', 'hero/walk', '--jobs', '1', '--timeout', '10'];
  const out = scratch();
  const child = windows.start(['check', ...args, ...testPort('hang', tag), '--out', onWindows(out)]);
  const exited = once(child, 'exit');
  const counts = new Set();
  while (child.exitCode === null) {
    counts.add(processesWith(`sleep ${tag}`).length);
    await setTimeout(100);
  }
  assert.deepEqual(await exited, [1, null]);
  assert.deepEqual([...counts].sort(), [0, 1]);
  await until(() => processesWith(tag).length === 0);
  const [{ scenarios }] = readJson(join(out, 'report.json')).assets;
  assert.deepEqual(
    scenarios.map(({ trouble, stderr }) => [trouble, stderr.trim()]),
    Array(2).fill(['timeout', 'waiting for ever']),
  );
});

// Wine turns SIGINT into Ctrl-C.
for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`${signal} leaves no process, and no scratch folder for long`, async (t) => {
    const tag = randomUUID();
    const temp = windows.folderIn('TEMP');
    const scratchFolders = () => readdirSync(temp).filter((name) => name.startsWith('rigproof-'));
    // Screenshots go into a scratch folder.
    const pictures = ['check', ...oneScenario, '--fields', 'pixels'];
    const child = windows.start([...pictures, ...testPort('hang', tag)]);
    t.after(() => child.kill('SIGKILL'));
    await until(() => processesWith(`sleep ${tag}`).length > 0);
    // Another run leaves a folder alone while it is in use.
    const [used] = scratchFolders();
    assert.equal(rigproof([...pictures, ...testPort('crash')]).status, 1);
    assert.deepEqual(scratchFolders(), [used]);
    child.kill(signal);
    await until(() => processesWith(tag).length === 0);
    if (signal === 'SIGKILL') assert.equal(rigproof([...pictures, ...testPort('crash')]).status, 1);
    assert.deepEqual(scratchFolders(), []);
  });
}

test('a binary trace comes through standard output unchanged', () => {
  const scenario = onWindows(fixture('dragonbones/hero/walk-then-run.scenario.json'));
  const cwd = scratch();
  for (const encoding of ['binary', 'jsonl']) {
    const { stdout } = rigproof(['dump', scenario, '--encoding', encoding], { encoding: 'buffer' });
    assert.ok(encoding === 'binary' || !stdout.includes('\r'));
    write(join(cwd, encoding), stdout);
  }
  const run = rigproof(['diff', 'binary', 'jsonl', '--tolerance', 'exact'], { cwd });
  assert.equal(run.status, 0, run.output);
});

test('recordings have the names that Linux gives them, even from two runs at once', async () => {
  const cwd = copyFixture('dragonbones/hero');
  const record = ['record', onWindows(cwd), '--to', onWindows(cwd), '--reference', 'dragonbones=native'];
  const endings = await Promise.all([1, 2].map(() => once(windows.start(record), 'exit')));
  assert.deepEqual(endings, Array(2).fill([0, null]));
  const [made, stored] = [cwd, fixture('dragonbones/hero')].map((folder) => join(folder, `${rig}.traces`));
  const stems = (folder) => readdirSync(folder).map((name) => name.split('.')[0]);
  assert.deepEqual(stems(made), stems(stored));
  const [ours, theirs] = [made, stored].map((folder) => readJson(join(folder, 'index.json')));
  assert.equal(ours.asset_sha256, theirs.asset_sha256);
  assert.equal(check(recorded(cwd)).status, 0);
});

test('without Node, the message says what to do', () => {
  const run = check([onWindows(copyFixture('dragonbones/hero'))]);
  assert.equal(run.status, 2);
  assert.match(run.output, /there is no `node` on the PATH/);
});

test('the live reference runs, and is cached below LOCALAPPDATA', withNode, () => {
  const folder = awkwardFolder();
  rmSync(join(folder, `${rig}.traces`), { recursive: true });
  const cache = join(windows.folderIn('LOCALAPPDATA'), 'rigproof');
  rmSync(cache, { recursive: true, force: true });
  const env = { ...nodeOnPath, RIGPROOF_CACHE: '', XDG_CACHE_HOME: '' };
  for (const hits of [/^0 of 14 reference traces/m, /^14 of 14 reference traces/m]) {
    const run = check([onWindows(folder)], { env });
    assert.equal(run.status, 0, run.output);
    assert.match(run.stdout, hits);
  }
  assert.ok(existsSync(join(cache, 'references')));

  const chosen = join(folder, '缓存');
  check([onWindows(folder), '--filter', 'hero/run'], { env: { ...env, RIGPROOF_CACHE: onWindows(chosen) } });
  assert.equal(readdirSync(join(chosen, 'references')).length, 2);
});

test('shards against two builds of the reference that have one name do not merge', withNode, () => {
  const core = readFileSync(new URL(import.meta.resolve('@flyskypie/dragonbones-js')), 'utf8');
  const asset = onWindows(fixture('dragonbones/hero'));
  const shard = (index, change) => {
    const cwd = scratch();
    const build = `dragonbones=${onWindows(write(join(cwd, 'core.mjs'), core + change))}`;
    const run = check([asset, '--reference', build, '--shard', `${index}/2`], { cwd, env: nodeOnPath });
    assert.equal(run.status, 0, run.output);
    return onWindows(join(cwd, 'out'));
  };
  const first = shard(1, '');
  const mergeWith = (second) => rigproof(['merge', first, second, '--out', onWindows(scratch())]);
  assert.equal(mergeWith(shard(2, '')).status, 0);
  assert.match(mergeWith(shard(2, '\n// Another build.\n')).output, /not a shard of the same run/);
});
