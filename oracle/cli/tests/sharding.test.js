// A seeded property: a run's reports depend neither on --jobs nor on how it is sharded.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, diceFrom, fixture, rigproof, scratch, write } from './harness.js';

// With --defects off, the first kind fails and the second passes.
const FAILING = ['shared-deform', 'ik-hold-key', 'null-display', 'curve-ends', 'linked-mesh', 'deform-reset'];
const PASSING = ['rotate', 'image', 'stepped', 'skew', 'frame-event', 'color-offset'];

const reportsIn = (folder) =>
  ['report.json', 'junit.xml', 'summary.md', 'index.html'].map((name) =>
    readFileSync(join(folder, name), 'utf8'),
  );

for (const seed of [11, 3333]) {
  test(`seed ${seed}`, () => {
    const roll = diceFrom(seed);
    const game = scratch();
    for (const kind of [FAILING, FAILING, PASSING, PASSING]) {
      cpSync(fixture(`dragonbones/${kind[roll(kind.length)]}`), join(game, `${roll(1000)}`), {
        recursive: true,
      });
    }
    write(join(game, `${roll(1000)}_ske.json`), '{');
    const known = write(join(scratch(), 'known.txt'), `*@${['twice', 'boundary'][roll(2)]}  # later\n`);
    const args = [game, '--traces', game, '--defects', 'off', '--expect', known];

    const whole = check([...args, '--jobs', '1']);
    const statuses = new Set(whole.scenarios.map(({ status }) => status));
    assert.deepEqual([...statuses].sort(), ['expected', 'fail', 'pass', 'unexpected-pass']);
    assert.deepEqual(reportsIn(check([...args, '--jobs', `${2 + roll(6)}`]).out), reportsIn(whole.out));

    const count = 2 + roll(4);
    const shards = [];
    for (let index = 1; index <= count; index++) {
      const shard = check([...args, '--shard', `${index}/${count}`, '--jobs', `${1 + roll(3)}`]);
      shards.splice(roll(index), 0, shard.out);
    }
    const merged = scratch();
    assert.equal(rigproof(['merge', ...shards, '--expect', known, '--out', merged]).status, whole.status);
    assert.deepEqual(reportsIn(merged), reportsIn(whole.out));
  });
}
