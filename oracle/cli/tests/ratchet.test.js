// The bounds of known failures, and `--baseline`.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, copyFixture, faultyPort, fixture, rigproof, scratch, write } from './harness.js';
import { delayFirstEvent, moveBone, rightAnswers } from './written-traces.js';

const walk = fixture('dragonbones/hero/walk-then-run.scenario.json');
const { checkEdited } = rightAnswers([walk]);
const read = (file) => readFileSync(file, 'utf8');
const both = (frames) => {
  delayFirstEvent(frames);
  moveBone(frames, 0.5, 10);
};

function listOf(edit) {
  const file = join(scratch(), 'known.txt');
  const run = checkEdited(edit, ['--expect', file, '--update-expect']);
  assert.equal(run.status, 0, run.output);
  return file;
}
const known = listOf(both);

test('an entry says on one line how its scenario fails', () => {
  assert.match(
    read(known),
    /^hero_ske.json:walk-then-run => bones\/position from frame 10 by 0.5, events\/late from frame 0 by 1 x1, events\/order from frame 0 x1 {2}# \S.*\n$/,
  );
});

for (const [name, edit, why] of [
  ['a larger error', (frames) => moveBone(frames, 80, 20), /bones\/position from frame 10 by 80.5 \(was/],
  [
    'an earlier frame',
    (frames) => moveBone(frames.slice(0, 5), 0.1, 4),
    /from frame 4 by 0.5 \(was from frame 10/,
  ],
  ['lost bones', (frames) => (frames[30].bones = {}), /bones\/missing from frame 30 x\d+ \(new\)/],
  ['another group', (frames) => (frames[30].slots[0].color[3] = 0.9), /slots\/color .*\(new\)/],
  [
    'a later event',
    (frames) => frames[3].events.push(frames[1].events.shift()),
    /events\/late from frame 0 by 3/,
  ],
  ['a lost event', (frames) => frames[1].events.shift(), /events\/missing/],
  ['a broken trace', (_, __, lines) => lines.splice(20), /protocol from frame 19 \(new\)/],
]) {
  test(`${name} is worse than listed`, () => {
    const run = checkEdited((frames, ...rest) => (both(frames), edit(frames, ...rest)), ['--expect', known]);
    assert.deepEqual([run.status, run.scenarios[0].status], [1, 'fail']);
    assert.match(run.scenarios[0].worse_than_listed.join(), why);
    for (const text of [
      run.stdout,
      ...['summary.md', 'junit.xml', 'index.html'].map((file) => read(join(run.out, file))),
    ]) {
      assert.match(text, /worse than listed/);
    }
  });
}

test('a turned bone that is then also far off is worse than listed', () => {
  const turn = (frames) => (frames[5].bones.root[0] += 0.1);
  const run = checkEdited(
    (frames) => (turn(frames), (frames[5].bones.root[4] += 80)),
    ['--expect', listOf(turn)],
  );
  assert.match(run.scenarios[0].worse_than_listed.join(), /^bones\/position from frame 5 by 80 \(new\)$/);
});

test('a crash is worse than a wrong value', () => {
  const args = [walk, '--expect', join(scratch(), 'known.txt')];
  assert.equal(check([...args, ...faultyPort('late-events'), '--update-expect']).status, 0);
  const run = check([...args, ...faultyPort('crash')]);
  assert.equal(run.status, 1);
  assert.match(run.stdout, /worse than listed: .*crash from frame 2/);
});

test('jitter passes, and leaves the file as it is', () => {
  const file = write(join(scratch(), 'known.txt'), read(known));
  const jitter = (frames) => {
    both(frames);
    moveBone(frames, 0.004, 10);
    frames[9].bones.root[4] += 1.5e-9;
  };
  assert.equal(checkEdited(jitter, ['--expect', file]).status, 0);
  assert.match(
    checkEdited(jitter, ['--expect', file, '--update-expect']).stdout,
    /0 added, 0 loosened, 0 tightened/,
  );
  assert.equal(read(file), read(known));
});

test('an update tightens, and prints what it loosens', () => {
  const file = write(join(scratch(), 'known.txt'), read(known).replace(/#.*/, '# mine'));
  const less = (frames) => moveBone(frames, 0.1, 12);
  assert.match(checkEdited(less, ['--expect', file]).stdout, /1 scenario fails less than listed/);
  assert.match(
    checkEdited(less, ['--expect', file, '--update-expect']).stdout,
    /0 added, 0 loosened, 1 tightened/,
  );
  assert.equal(read(file), 'hero_ske.json:walk-then-run => bones/position from frame 12 by 0.1  # mine\n');
  assert.match(
    checkEdited(both, ['--expect', file, '--update-expect']).stdout,
    /loosened: hero_ske.json:walk-then-run: bones\/position from frame 10 by 0.5 \(was from frame 12 by 0.1\)/,
  );
});

test('the run counts entries without a bound, and names what matches nothing', () => {
  const file = write(join(scratch(), 'known.txt'), 'walk-*  # typed\ngone_ske.json:a => b\n');
  const run = checkEdited(both, ['--expect', file]);
  assert.equal(run.status, 0);
  assert.match(run.stdout, /2 entries of --expect have no bound/);
  assert.match(run.stdout, /1 entry of --expect matches nothing that was compared: gone_ske.json:a => b\./);
  assert.match(
    checkEdited(() => {}, ['--filter', 'walk*', '--filter', 'wlak*']).stdout,
    /No scenario matches --filter wlak\*\./,
  );
});

test('a typed glob may have bounds', () => {
  const file = write(join(scratch(), 'known.txt'), 'walk-* => bones/position from frame 0 by 1\n');
  assert.equal(checkEdited((frames) => moveBone(frames, 0.5, 3), ['--expect', file]).status, 0);
  assert.equal(checkEdited(both, ['--expect', file]).status, 1);
});

test('a written entry names one asset, whichever folder is checked', () => {
  const game = copyFixture('dragonbones/rotate');
  const flags = [...faultyPort('lost-event'), '--expect', join(scratch(), 'known.txt')];
  assert.equal(check([game, ...flags, '--update-expect']).status, 0);
  copyFixture('dragonbones/rotate', join(game, 'dlc'));
  const statuses = (run) => run.report.assets.map(({ asset, status }) => [asset, status]);
  assert.deepEqual(statuses(check([game, ...flags])), [
    ['dlc/rotate_ske.json', 'fail'],
    ['rotate_ske.json', 'expected'],
  ]);
  assert.equal(check([game, ...flags, '--update-expect']).status, 0);
  assert.equal(check([join(game, 'dlc'), ...flags]).status, 0);
  const more = copyFixture('dragonbones/skew');
  assert.deepEqual(
    check([game, more, ...flags])
      .report.assets.map(({ status }) => status)
      .sort(),
    ['expected', 'expected', 'fail'],
  );
});

test('a port that answers nothing cannot be listed', () => {
  const all = write(join(scratch(), 'known.txt'), '*\n');
  for (const subject of [
    ['--port', 'false'],
    ['--port', 'echo hello'],
    ['--actual', scratch()],
  ]) {
    const run = check([walk, ...subject, '--expect', all]);
    assert.equal(run.status, 2);
    assert.match(run.stdout, /^ERROR[^]*answers nothing cannot be listed/);
  }
  const absent = join(scratch(), 'new.txt');
  assert.equal(check([walk, '--port', 'false', '--expect', absent, '--update-expect']).status, 2);
  assert.ok(!existsSync(absent));
  const shard = check([walk, '--port', 'false']);
  assert.equal(rigproof(['merge', shard.out, '--expect', all, '--out', scratch()]).status, 2);
  assert.equal(
    rigproof(['explore', '--count', '2', '--port', 'false', '--expect', all, '--out', scratch()]).status,
    2,
  );
});

test('--baseline says what was fixed, what is new, and what got worse or better', () => {
  const four = rightAnswers([
    fixture('dragonbones/hero'),
    '--filter',
    'hero/*@twice',
    '--filter',
    'hero/walk',
    '--filter',
    'hero/run',
  ]);
  const [fixed, added, worse, better] = Object.keys(four.answers);
  const offBy = (errors) => (frames, name) => moveBone(frames, errors[name] ?? 0, 0);
  const before = four.checkEdited(offBy({ [fixed]: 1, [worse]: 1, [better]: 1 }));
  for (const baseline of [before.out, join(before.out, 'report.json')]) {
    const run = four.checkEdited(offBy({ [added]: 1, [worse]: 9, [better]: 0.1 }), ['--baseline', baseline]);
    assert.deepEqual(run.report.summary.changes, { fixed: 1, new: 1, worse: 1, better: 1 });
    for (const [word, name] of Object.entries({ fixed, new: added, worse, better })) {
      assert.ok(run.stdout.includes(`${word}: ${name}.`), run.stdout);
    }
    assert.match(read(join(run.out, 'summary.md')), /1 fixed, 1 new, 1 worse, 1 better/);
  }
});

test('--baseline may be the folder that is written, and never changes the exit status', () => {
  const out = join(scratch(), 'out');
  const run = () => rigproof(['check', walk, '--traces', fixture(''), '--baseline', out, '--out', out]);
  const first = run();
  assert.equal(first.status, 0);
  assert.match(first.stdout, /Not compared with the baseline: .*out/);
  cpSync(checkEdited(both).out, out, { recursive: true });
  assert.match(run().stdout, /1 fixed, 0 new/);
});
