// Runs that compare less than they seem to.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, copyFixture, faultyPort, fixture, readJson, rigproof, scratch, write } from './harness.js';
import { rightAnswers } from './written-traces.js';

const rotate = fixture('dragonbones/rotate');

test('shards merge only if they tested the same port against the same reference, in the same way', () => {
  const port = faultyPort('none');
  const first = check([rotate, ...port, '--shard', '1/2']).out;
  const mergeWith = (...flags) =>
    rigproof(['merge', first, check([rotate, ...flags, '--shard', '2/2']).out, '--out', scratch()]).status;
  assert.equal(mergeWith(...port), 0);
  for (const flags of [
    [],
    faultyPort('all-groups'),
    [...port, '--reference', 'dragonbones=native'],
    [...port, '--traces', rotate],
    [...port, '--ignore', 'events'],
    [...port, '--without', 'fade'],
    [...port, '--position-tolerance', '1'],
  ]) {
    assert.equal(mergeWith(...flags), 2, flags.join(' '));
  }
});

test('recording a part of a changed asset loses nothing, and the asset does not pass', () => {
  for (const part of [
    (assets) => [join(assets, 'fade-back-to-the-pose.scenario.json')],
    (assets) => [assets, '--filter', '*@setup'],
  ]) {
    const assets = copyFixture('dragonbones/color');
    const traces = scratch();
    const files = () => readdirSync(join(traces, 'color_ske.json.traces'));
    rigproof(['record', assets, '--to', traces]);
    const before = files();
    write(join(assets, 'color_ske.json'), { ...readJson(join(assets, 'color_ske.json')), note: 'changed' });
    assert.match(rigproof(['record', ...part(assets), '--to', traces]).stdout, /Stale or missing: \d+ other/);
    assert.deepEqual(files(), before);
    const run = check([assets, '--traces', traces]);
    assert.equal(run.status, 2);
    assert.match(run.stdout, /the recording is stale/);
    if (part(assets).length === 1) assert.equal(check([...part(assets), '--traces', traces]).status, 0);
    rigproof(['record', assets, '--to', traces]);
    assert.equal(check([assets, '--traces', traces]).status, 0);
  }
});

test('a port that crashes at the end of its input fails, and its last words are shown', () => {
  const [, command] = faultyPort('none');
  for (const ending of ['exit 23', 'kill -SEGV $$']) {
    const port = ['--port', `${command}; echo 'ERROR: LeakSanitizer: 64 bytes' >&2; ${ending}`];
    for (const run of [
      check([rotate, ...port]),
      rigproof(['explore', '--count', '2', ...port, '--out', scratch()]),
    ]) {
      assert.equal(run.status, 1, run.output);
      assert.match(run.stdout, /at the end of its input\n +stderr\| ERROR: LeakSanitizer/);
    }
  }
});

test('a port that does not exit still passes, and the run says what was not checked', () => {
  const run = check([
    rotate,
    '--filter',
    '*@setup',
    '--port',
    `${faultyPort('none')[1]}; sleep 600`,
    '--timeout',
    '4',
  ]);
  assert.equal(run.status, 0, run.output);
  assert.match(run.stdout, /did not exit at the end of its input/);
});

test('groups that hold nothing are no comparison', () => {
  const assets = scratch();
  const skeleton = readJson(join(rotate, 'rotate_ske.json'));
  for (const armature of skeleton.armature) Object.assign(armature, { slot: [], skin: [] });
  write(join(assets, 'bare_ske.json'), skeleton);
  const flags = [...faultyPort('slots-only'), '--fields', 'slots'];
  const alone = check([assets, ...flags]);
  assert.equal(alone.status, 2);
  assert.match(alone.stdout, /nothing to compare in slots[^]*compared nothing/);
  copyFixture('dragonbones/image', assets);
  assert.deepEqual(
    check([assets, ...flags]).report.assets.map(({ status }) => status),
    ['skipped', 'pass'],
  );
});

test('a scenario whose point was not compared says so on its own line', () => {
  const { checkEdited } = rightAnswers([fixture('dragonbones/vertical-hit')]);
  assert.match(checkEdited(() => {}).stdout, /^pass {3}vertical-hit_ske.json[^\n]*worst error 0\n/);
  const run = checkEdited(
    (_, __, [header]) => (header.fields = header.fields.filter((word) => word !== 'hits')),
  );
  assert.equal(run.status, 0);
  assert.match(
    run.stdout,
    /^pass\* {2}vertical-hit_ske.json.*not compared: hits\n +down-through-both: not compared: hits/,
  );
  assert.match(readFileSync(join(run.out, 'summary.md'), 'utf8'), /down-through-both: not compared: hits/);
});
