// `record` and `--traces`.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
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

const withoutNode = { env: { ...process.env, PATH: '/nonexistent' } };

function recorded(...flags) {
  const assets = copyFixture('dragonbones/color');
  const traces = scratch();
  const run = rigproof(['record', assets, '--to', traces, ...flags]);
  assert.equal(run.status, 0, run.output);
  return { assets, traces, folder: join(traces, 'color_ske.json.traces') };
}

test('recordings need no Node, and follow an asset that moves', () => {
  const { assets, traces } = recorded();
  const live = check([assets]);
  const moved = join(scratch(), 'elsewhere');
  renameSync(assets, moved);
  const run = check([moved, '--traces', traces], withoutNode);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(run.report.summary, live.report.summary);
  assert.match(run.scenarios[0].reference, /^a recording of DragonBones/);
  assert.equal(check([moved], withoutNode).status, 2);
  assert.equal(check([moved, '--traces', traces, ...faultyPort('lost-event')]).status, 1);
});

const spoilings = {
  'a changed asset': [
    ({ assets }) => appendFileSync(join(assets, 'color_ske.json'), ' '),
    /color_ske.json: has changed/,
  ],
  'a changed atlas': [
    ({ assets }) => appendFileSync(join(assets, 'color_tex.json'), ' '),
    /color_tex.json: has changed/,
  ],
  'a changed scenario': [
    ({ assets }) => {
      const file = join(
        assets,
        readdirSync(assets).find((name) => name.endsWith('.scenario.json')),
      );
      write(file, { ...readJson(file), steps: [{ advance: 1 }] });
    },
    /no recording has its steps/,
  ],
  'a lost recording': [
    ({ folder }) => rmSync(join(folder, readJson(join(folder, 'index.json')).files[1])),
    /cannot be read/,
  ],
  'a cut recording': [
    ({ folder }) => {
      const file = join(folder, readJson(join(folder, 'index.json')).files[1]);
      write(file, readFileSync(file).subarray(0, -10));
    },
    /cut short/,
  ],
  'no recording': [({ folder }) => rmSync(folder, { recursive: true }), /has no recording/],
};
for (const [name, [spoil, message]] of Object.entries(spoilings)) {
  test(`${name} is refused`, () => {
    const paths = recorded();
    spoil(paths);
    const run = check([paths.assets, '--traces', paths.traces]);
    assert.equal(run.status, 2, run.output);
    assert.match(run.output, message);
  });
}

test('recording anew replaces stale recordings and keeps other files', () => {
  const { assets, traces, folder } = recorded();
  write(join(folder, 'notes.txt'), 'mine');
  const skeleton = readJson(join(assets, 'color_ske.json'));
  skeleton.armature[0].name = 'renamed';
  write(join(assets, 'color_ske.json'), skeleton);
  assert.equal(rigproof(['record', assets, '--to', traces]).status, 0);
  assert.equal(check([assets, '--traces', traces]).status, 0);
  const { files } = readJson(join(folder, 'index.json'));
  assert.deepEqual(readdirSync(folder).sort(), [...files, 'index.json', 'notes.txt'].sort());
});

test('recordings of the first release open whole, and are replaced by recording anew', () => {
  const folder = scratch();
  cpSync(join(root, 'oracle/cli/tests/released-recordings'), folder, { recursive: true });
  const traces = join(folder, 'color_ske.json.traces');
  const before = check([folder, '--traces', folder], withoutNode);
  assert.equal(before.status, 0, before.output);
  assert.deepEqual(
    [before.scenarios.length, before.report.summary.frames, before.report.not_compared],
    [3, 40, []],
  );

  assert.equal(rigproof(['record', folder, '--to', folder, '--filter', 'fade-*']).status, 0);
  const suffixes = readdirSync(traces).map((name) => name.slice(name.indexOf('.')));
  assert.deepEqual(suffixes.sort(), ['.json', '.jsonl.zst', '.jsonl.zst', '.trace.zst']);
  const { summary } = check([folder, '--traces', folder], withoutNode).report;
  assert.deepEqual([summary.passed, summary.values], [3, before.report.summary.values]);
});

test('a disk that fills leaves the recordings as they were', () => {
  const { assets, traces, folder } = recorded();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);
  const before = contents();
  // The limit lets the small recordings through, and not the large ones.
  const recordOnSmallDisk = (to) =>
    spawnSync(
      'sh',
      [
        '-c',
        'ulimit -f 4; exec "$@"',
        'sh',
        program,
        'record',
        assets,
        '--to',
        to,
        '--reference',
        'dragonbones=native',
      ],
      { encoding: 'utf8' },
    );
  const run = recordOnSmallDisk(traces);
  assert.equal(run.status, 2);
  assert.match(run.stderr, /color_ske.json.traces: cannot be written: File too large; it is left as it was/);
  assert.deepEqual(contents(), before);
  const empty = scratch();
  assert.equal(recordOnSmallDisk(empty).status, 2);
  assert.deepEqual(readdirSync(empty), []);
});

test('runs that record into one folder at once leave it whole, and clear what a killed one left', async () => {
  const { assets, traces, folder } = recorded();
  write(join(folder, '.rigproof-a1B2c3', 'half.trace.zst'), 'left by a run that was killed');
  const runs = ['binary', 'jsonl', 'binary', 'jsonl', 'binary', 'jsonl'].map((encoding) => {
    const flags = ['--encoding', encoding, '--reference', 'dragonbones=native'];
    return once(spawn(program, ['record', assets, '--to', traces, ...flags], { stdio: 'ignore' }), 'exit');
  });
  for (const [status] of await Promise.all(runs)) assert.equal(status, 0);
  const { files } = readJson(join(folder, 'index.json'));
  assert.deepEqual(readdirSync(folder).sort(), [...files, 'index.json'].sort());
  assert.equal(check([assets, '--traces', traces]).status, 0);
});

test('a partial recording says that it is one', () => {
  const { assets, traces } = recorded('--filter', '*@setup');
  const run = check([join(assets, 'color_ske.json'), '--traces', traces]);
  assert.equal(run.scenarios.length, 1);
  assert.match(run.output, /only some of its scenarios were recorded/);
});

test('a recording by our own runtime is labelled in every report', () => {
  const { assets, traces } = recorded('--reference', 'dragonbones=native');
  const run = check([assets, '--traces', traces]);
  assert.equal(run.status, 0);
  for (const text of [
    run.stdout,
    ...readdirSync(run.out).map((name) => readFileSync(join(run.out, name), 'utf8')),
  ]) {
    assert.match(text, /guards against regressions only/);
  }
});

test('rigs that only one side sees are a failure', () => {
  const { assets, traces, folder } = recorded();
  const index = readJson(join(folder, 'index.json'));
  index.catalog.rigs[0].animations.push({ name: 'unseen', duration: 1 });
  write(join(folder, 'index.json'), index);
  const run = check([assets, '--traces', traces]);
  assert.equal(run.status, 1);
  assert.match(run.output, /lacks the animation ".*unseen"/);
});
