// Each known fault must get its own origin, class and suspect.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, faultyPort, fixture } from './harness.js';

const folder = (name) => fixture(`dragonbones/${name}`);
const titles = (run) => run.report.causes.map((cause) => cause.title);

function walkWith(fault) {
  const run = check([folder('hero'), '--filter', 'hero/walk', ...faultyPort(fault)]);
  assert.equal(run.status, 1, run.output);
  return run.scenarios[0];
}

test('a flipped IK bend is traced to the top of the chain, as one cause', () => {
  const run = check([
    ...['hero', 'ik', 'rotate', 'bezier', 'hierarchy'].map(folder),
    ...faultyPort('ik-bend'),
  ]);
  assert.deepEqual(titles(run), ['Bones are wrong: ik']);
  assert.match(run.stdout, /\d+ failures, 1 cause;/);
  const walk = run.scenarios.find((scenario) => scenario.name === 'hero/walk');
  assert.deepEqual([walk.first.frame, walk.first.kind, walk.first.name], [0, 'bone', 'thigh_l']);
  assert.equal(walk.suspects[0], 'ik');
  assert.match(walk.findings[0].suspects[0].detail, /leg_l/);
  assert.ok(walk.findings[0].facts.length > 0);
  const statusOf = (name) => run.report.features.find((row) => row.feature === name).status;
  assert.deepEqual(['ik', 'bezier', 'surface'].map(statusOf), ['failed', 'passed', 'never exercised']);
});

test('a wrong vertex under right bones is the slot', () => {
  const { first } = walkWith('vertex');
  assert.deepEqual(
    [first.frame, first.kind, first.name, first.component],
    [2, 'slot', 'hand_l', 'vertex 1 y'],
  );
  assert.ok(Math.abs(first.actual - first.expected - 1e-6) < 1e-12);
});

for (const [fault, pattern, lag] of [
  ['noise', 'noise', 0],
  ['y-up', 'sign', 0],
  ['late-pose', 'lag', 2],
  ['late-events', 'lag', 1],
  ['late-events-but-the-first', 'lag', 1],
  ['lost-slot', 'missing', 0],
  ['lost-event', 'missing', 0],
]) {
  test(`${fault} is classed as ${pattern}`, () => {
    const { findings } = walkWith(fault);
    assert.deepEqual([findings[0].class, findings[0].lag], [pattern, lag]);
    if (fault.includes('event')) assert.equal(findings.length, 1);
  });
}

test('one lost event is one difference', () => {
  assert.equal(walkWith('lost-event').event_differences, 1);
});

test('late events do not hide a wrong vertex', () => {
  const kinds = walkWith('late-events-and-vertex').findings.map(
    ({ origin }) => `${origin.kind} ${origin.frame}`,
  );
  assert.deepEqual(kinds, ['event 0', 'slot 2']);
});

test('a clock that is a hair behind flips only the boundary scenarios', () => {
  const run = check([
    folder('stepped'),
    '--tolerance',
    'float32',
    '--boundaries',
    'on',
    ...faultyPort('slow-clock'),
  ]);
  const failed = run.scenarios.filter((scenario) => scenario.status === 'fail');
  assert.ok(failed.some((scenario) => scenario.boundary));
  assert.ok(failed.every((scenario) => !scenario.name.includes('/') || scenario.name.endsWith('@boundary')));
  assert.deepEqual([...new Set(run.report.causes.map((cause) => cause.class))], ['boundary']);
});

test('a float32 port passes at float32 and not at double', () => {
  const assets = [
    'hero',
    'stepped',
    'loop',
    'frame-event',
    'animation-scale',
    'timeline-scale',
    'nested',
  ].map(folder);
  const run = check([...assets, '--filter', '*:*/*', '--tolerance', 'float32', ...faultyPort('float32')]);
  assert.equal(run.status, 0, run.output);
  assert.ok(run.report.summary.tolerance_used > 0 && run.report.summary.tolerance_used < 1);
  assert.match(run.stdout, /\d+ boundary scenarios not compared/);
  assert.equal(walkWith('float32').status, 'fail');
});
