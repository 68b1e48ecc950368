// A correct port that keeps its milliseconds in a float32 passes, or is told that its clock is all that differs.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, copyFixture, fixture, root } from '../../../cli/tests/harness.js';
import { scenarioFile } from './player.js';

const script = join(root, 'oracle/formats/spriter/tests/float-clock-port.js');
const withPort = (words) => ['--port', `node '${script}' ${words}`, '--tolerance', 'float32'];
const againstOurs = ['--reference', 'spriter=native'];

/** Plays the fixture past its end, in steps that are not exact in float32. */
function checkInSteps(seconds, words) {
  const steps = [{ play: 'vanish' }, { advance: seconds, frames: Math.ceil(2.1 / seconds) }];
  const scenario = scenarioFile({ asset: fixture('spriter/float-clock/float-clock.scml'), steps });
  const run = check([scenario, ...againstOurs, ...withPort(words)]);
  assert.equal(run.status, 1, run.output);
  return { ...run, classes: [...new Set(run.report.causes.map((cause) => cause.class))].sort() };
}

for (const conversion of ['rounds-first', 'rounds-last']) {
  test(`a float clock that ${conversion} passes the derived scenarios, live and recorded`, () => {
    for (const assets of [
      [copyFixture('spriter/float-clock'), ...againstOurs],
      [fixture('spriter/float-clock')],
    ]) {
      const { status, output, report } = check([...assets, ...withPort(conversion)]);
      assert.equal(status, 0, output);
      assert.ok(report.summary.passed >= 3);
    }
  });
}

test('where steps are inexact, drift is called `clock` and no feature is blamed', () => {
  const { classes, scenarios, report, output } = checkInSteps(1 / 60, 'rounds-first');
  assert.deepEqual(classes, ['clock']);
  assert.equal(scenarios[0].class, 'clock');
  assert.deepEqual(scenarios[0].suspects ?? [], []);
  assert.deepEqual(
    report.features.filter((feature) => feature.failed > 0),
    [],
  );
  assert.match(output, /float32 clock/);
});

test('a clock that runs fast has a bug, however small', () => {
  assert.ok(!checkInSteps(1 / 60, 'rounds-first runs-fast').classes.includes('clock'));
});

test('a bug that follows drift comes first, with its own frame', () => {
  const [scenario] = checkInSteps(1 / 60, 'rounds-first never-quite-vanishes').scenarios;
  assert.notEqual(scenario.class, 'clock');
  // The first frame after 1,870 ms.
  assert.deepEqual([scenario.first.frame, scenario.suspects[0]], [112, 'alpha']);
});

test('a lost event is a cause of its own beside the drift', () => {
  assert.deepEqual(checkInSteps(0.0167, 'rounds-first never-finishes').classes, ['clock', 'missing']);
});
