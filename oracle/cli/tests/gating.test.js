// Expectation files, shards and `merge`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, faultyPort, fixture, readJson, rigproof, scratch, write } from './harness.js';

const hero = fixture('dragonbones/hero');
const walkFails = [hero, ...faultyPort('vertex', 'hero/walk')];
const listing = (text) => write(join(scratch(), 'known.txt'), text);
const statusOf = (run, name) => run.scenarios.find((scenario) => scenario.name === name).status;

test('a listed failure passes the gate, with its reason', () => {
  for (const glob of ['hero/walk', 'hero/w?lk', 'hero/hero_ske.json:*/walk']) {
    const run = check([
      ...walkFails,
      '--filter',
      'hero/walk*',
      '--expect',
      listing(`\ufeff# ours\r\n${glob}  # bug 7`),
    ]);
    assert.equal(run.status, 0, run.output);
    const { status, reason } = run.scenarios[0];
    assert.deepEqual([status, reason], ['expected', 'bug 7']);
  }
});

test('a new failure and an unexpected pass each fail the gate', () => {
  const unlisted = check([...walkFails, '--expect', listing('other/*\n')]);
  assert.deepEqual([unlisted.status, statusOf(unlisted, 'hero/walk')], [1, 'fail']);
  const mended = check([...walkFails, '--expect', listing('hero/walk\nhero/run\n')]);
  assert.deepEqual([mended.status, statusOf(mended, 'hero/run')], [1, 'unexpected-pass']);
});

test('what was not judged cannot be excused', () => {
  const broken = write(join(scratch(), 'x_ske.json'), '{');
  assert.equal(check([broken, '--expect', listing('*')]).status, 2);
  assert.equal(check([hero, '--expect', join(scratch(), 'absent.txt')]).status, 2);
});

test('--update-expect narrows globs, drops what is mended and keeps comments', () => {
  const file = listing(
    '# Known failures\n\nhero/* # feet\nhero@setup # mended\n# Elsewhere:\nother/* # not run\n',
  );
  assert.equal(check([...walkFails, '--expect', file, '--update-expect']).status, 0);
  const entry = 'hero_ske.json:hero/walk => slots/vertices from frame 2 by 1e-06  # feet';
  const wanted = `# Known failures\n\n${entry}\n# Elsewhere:\nother/* # not run\n`;
  assert.equal(readFileSync(file, 'utf8'), wanted);
  assert.equal(check([...walkFails, '--expect', file]).status, 0);
});

test('--update-expect starts a file, whatever the names', () => {
  const args = [fixture('dragonbones/names'), ...faultyPort('error'), '--expect', join(scratch(), 'new.txt')];
  assert.equal(check([...args, '--update-expect']).status, 0);
  const run = check(args);
  assert.deepEqual([run.status, run.report.summary.expected], [0, run.scenarios.length]);
});

const assets = [
  hero,
  fixture('dragonbones/ik'),
  write(join(scratch(), 'x_ske.json'), '{'),
  ...faultyPort('ik-bend'),
];
const shards = [1, 2, 3].map((index) => check([...assets, '--shard', `${index}/3`]).out);
const merge = (...args) => {
  const out = join(scratch(), 'merged');
  return { out, ...rigproof(['merge', ...args, '--out', out]) };
};

test('merged shards are the whole run, whatever the number of jobs', () => {
  const whole = check([...assets, '--jobs', '1']);
  const merged = merge(shards[2], shards[0], shards[1]);
  assert.deepEqual([merged.status, whole.status], [2, 2]);
  assert.deepEqual(readJson(join(merged.out, 'report.json')), whole.report);
  assert.match(readFileSync(join(merged.out, 'index.html'), 'utf8'), /id="replay-/);
});

test('merge refuses a missing, repeated or foreign shard', () => {
  const foreign = check([hero, '--shard', '3/3']).out;
  for (const [folders, message] of [
    [[shards[0], shards[2]], /shard 2\/3 is missing/],
    [[...shards, shards[1]], /shard 2\/3 is repeated/],
    [[shards[0], shards[1], foreign], /not a shard of the same run/],
    [[scratch()], /report.json: cannot be read/],
  ]) {
    const run = merge(...folders);
    assert.equal(run.status, 2);
    assert.match(run.output, message);
  }
});
