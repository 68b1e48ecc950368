// A sample of what scripts/mistakes proves, and that the script itself can fail.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, program, root, scratch } from '../../../cli/tests/harness.js';
import { catalogue } from '../mistakes/catalogue.js';
import { around } from '../mistakes/patches.js';
import { score, total } from '../../../mistakes/score.js';

const folders = (names) => names.split(' ').map((name) => fixture(`dragonbones/${name}`));
const recorded = (names) => [...folders(names), '--traces', fixture('dragonbones')];
const port = (mistakes) => [
  '--port',
  `node '${join(root, 'oracle/formats/dragonbones/mistakes/port.js')}' ${mistakes}`,
];
const suspectsOf = (run) =>
  [...new Set(run.report.causes.map((cause) => cause.suspect || cause.title))].sort();

function script(mistakes, names) {
  const args = ['--out', scratch(), ...mistakes.split(' '), '--', ...recorded(names)];
  return spawnSync(join(root, 'scripts/mistakes'), args, {
    encoding: 'utf8',
    env: { ...process.env, RIGPROOF: program },
  });
}

test('the fixtures catch a sample of the mistakes, and name their features', () => {
  const run = script(
    'ik-bend curve-truncated no-trim two-weights',
    'ik bezier trim skinning-three-bones rotate',
  );
  assert.equal(run.status, 0, run.stdout + run.stderr);
  assert.match(run.stdout, /the port passes\nCaught: 4 of 4 .*\nFirst suspect right: 4 of 4/);
});

test('a mistake that the assets do not show fails the script', () => {
  const run = script('ik-bend', 'rotate');
  assert.equal(run.status, 1, run.stdout + run.stderr);
  assert.match(run.stdout, /ik-bend +ik +NOT CAUGHT/);
});

test('wrong suspects, a crashing port and a failing control each fail the whole', () => {
  const control = { failures: 0 };
  const scores = (right, wrong) => [
    ...Array(right).fill({ failures: 1, right: true }),
    ...Array(wrong).fill({ failures: 1, right: false }),
  ];
  assert.equal(total(control, scores(9, 1)).passed, true);
  assert.equal(total(control, scores(8, 1)).passed, false);
  assert.equal(total({ failures: 1 }, scores(9, 0)).passed, false);
  const crashed = score(check([...recorded('trim'), ...port('no-such-mistake')]).report, 'trim');
  assert.ok(crashed.broken);
  assert.equal(total(control, [...scores(19, 0), crashed]).passed, false);
});

test('the whole catalogue fits the core, and names features that exist', () => {
  const { features } = check(recorded('rotate')).report;
  const known = features.map((row) => row.feature);
  assert.deepEqual(
    catalogue.filter(({ feature }) => !known.includes(feature)),
    [],
  );
  const names = catalogue.map(({ name }) => name);
  assert.equal(new Set(names).size, names.length);
  const started = spawnSync('sh', ['-c', port(names.join(' '))[1]], { encoding: 'utf8', input: '' });
  assert.equal(started.status, 0, started.stderr);
  assert.throws(() => around('Bone.absent', () => {})({ Bone: class {} }), /no method absent/);
});

test('several mistakes are as many suspects', () => {
  const run = check([
    ...recorded('bezier color surface rotate'),
    ...port('curve-truncated color-truncated surfaces-ignored late-events'),
  ]);
  assert.deepEqual(suspectsOf(run), ['Events come 1 frame late', 'bezier', 'color', 'surface']);
});

test('a mistake that shows in bones, colours and events has one suspect', () => {
  const run = check([...recorded('rotate translate color frame-event'), ...port('plays-while-fading-in')]);
  assert.deepEqual(suspectsOf(run), ['fade']);
});

test('a lag in one scenario of many is blamed on its feature', () => {
  const run = check([...recorded('seek rotate'), ...port('no-start-position')]);
  assert.deepEqual(suspectsOf(run), ['seek']);
  assert.equal(run.scenarios.find((scenario) => scenario.first).class, 'lag');
});

test('in a single scenario, what begins in the wrong frame comes before what acted all along', () => {
  const run = check([...folders('bezier'), '--filter', '*/ease@twice', ...port('loop-drops-remainder')]);
  const [{ findings }] = run.scenarios.filter((scenario) => scenario.first?.kind === 'bone');
  const [first, ...others] = findings[0].suspects;
  assert.deepEqual([first.feature, first.acted_before], ['loop', undefined]);
  assert.equal(others.find(({ feature }) => feature === 'bezier').acted_before, true);
});

test('a bone that only IK moves still states the playhead', () => {
  const run = check([...folders('ik'), '--filter', 'two_bones/reach', ...port('ik-bend')]);
  assert.ok(run.scenarios[0].findings[0].facts.some(({ label }) => label === 'playhead of "reach"'));
});
