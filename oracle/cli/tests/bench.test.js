import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { fixture, parseLines, program, rigproof, root, scratch, write } from './harness.js';

const sbc = process.env.RIGPROOF_SPRITER_PLAYER;
const hero = fixture('dragonbones/hero/walk-then-run.scenario.json');

const scenarioOf = (asset, steps) =>
  write(join(scratch(), 'case.scenario.json'), { scenario: 1, name: 'case', asset: fixture(asset), steps });

function bench(scenario, ...flags) {
  const run = rigproof(['bench', scenario, '--seconds', '0', ...flags]);
  assert.equal(run.status, 0, run.output);
  return JSON.parse(run.stdout);
}

function dumped(scenario, ...flags) {
  const frames = parseLines(rigproof(['dump', scenario, ...flags]).stdout).slice(1, -1);
  const coordinates = frames.at(-1).slots.flatMap((slot) => slot.vertices);
  assert.ok(coordinates.length > 0);
  return { frames: frames.length, vertex_sum: coordinates.reduce((a, b) => a + b, 0) };
}

function assertTimesWhatDumpWrites(scenario, ...flags) {
  const result = bench(scenario, ...flags);
  assert.deepEqual({ frames: result.frames, vertex_sum: result.vertex_sum }, dumped(scenario, ...flags));
  for (const figure of ['us_per_frame', 'load_ms']) {
    assert.ok(result[`best_${figure}`] > 0 && result[figure] >= result[`best_${figure}`], figure);
  }
  return result;
}

// Its atlas trims the images, so that what is drawn differs from what a trace holds.
const robot = scenarioOf('spriter/robot/robot.scml', [{ advance: 0.02, frames: 9 }]);

for (const scenario of [
  hero,
  fixture('dragonbones/nested/steps-for-the-inner-rig.scenario.json'),
  robot,
  fixture('spriter/blend/interrupted-fade.scenario.json'),
  fixture('openbone/particles/by-the-game.scenario.json'),
  fixture('openbone/skins/dress.scenario.json'),
]) {
  test(`the last timed frame is the last of the trace: ${scenario.split('/').at(-1)}`, () => {
    assertTimesWhatDumpWrites(scenario);
  });
}

test('so is that of the JS core, whose bare advance is timed too', () => {
  const result = assertTimesWhatDumpWrites(hero, '--with', 'reference');
  assert.match(result.producer, /DragonBones JS/);
  assert.ok(result.us_per_advance > 0);
});

test("so is that of SBC's player", { skip: !sbc && 'RIGPROOF_SPRITER_PLAYER is not set' }, () => {
  const result = assertTimesWhatDumpWrites(robot, '--with', 'reference', '--reference', `spriter=${sbc}`);
  assert.match(result.producer, /SBC/);
});

test('what a listener starts is timed, and a step after the last frame changes nothing', () => {
  const scenario = scenarioOf('dragonbones/hero/hero_ske.json', [
    { play: 'walk', times: 1 },
    { on: 'complete', then: 'run', times: 0 },
    { advance: 0.13, frames: 20 },
    { flip: 'x' },
    { play: 'walk' },
  ]);
  assertTimesWhatDumpWrites(scenario);
  assertTimesWhatDumpWrites(scenario, '--with', 'reference');
});

test('a crowd on threads draws what one rig draws', () => {
  const crowd = bench(hero, '--instances', '7', '--jobs', '3');
  assert.deepEqual([crowd.instances, crowd.threads, crowd.vertex_sum], [7, 3, bench(hero).vertex_sum]);
  assert.ok(crowd.us_one_by_one > 0);
});

test('scripts/bench times a peer, but not one that draws other frames', () => {
  const withPeer = (command) => {
    const flags = ['--fixtures', '--rounds', '1', '--seconds', '0', '--peer', `openbone=${command}`];
    const env = { ...process.env, RIGPROOF: program };
    return spawnSync(join(root, 'scripts/bench'), [...flags, 'openbone'], { encoding: 'utf8', env });
  };
  assert.match(withPeer('"$RIGPROOF" bench').stdout, /\| "\$RIGPROOF" bench \| +[\d.,]+ \| +[\d.]+× \|/);
  const wrong = withPeer(`echo '{"best_us_per_frame": 1, "vertex_sum": 0.5}'; :`);
  assert.equal(wrong.status, 2);
  assert.match(wrong.stderr, /drew different frames/);
});

test('what cannot be timed exits 2 and says why', () => {
  const asset = 'dragonbones/hero/hero_ske.json';
  const badSkin = scenarioOf(asset, [{ skin: 'nope' }, { advance: 0.1 }]);
  for (const [args, message] of [
    [[fixture(asset)], /is not a scenario file/],
    [[scenarioOf(asset, [{ play: 'walk' }])], /case\.scenario\.json: .*frame/],
    [[badSkin], /case\.scenario\.json: .*step 1: .*nope/],
    [[badSkin, '--with', 'reference'], /case\.scenario\.json: the reference refused it: .*nope/],
    [[robot, '--with', 'reference'], /no live spriter reference.*--reference spriter=PATH/],
    [[hero, '--seconds', 'nan'], /--seconds/],
    [[hero, '--instances', '0'], /--instances/],
    [[hero, '--instances', '2', '--with', 'reference'], /--instances/],
  ]) {
    const run = rigproof(['bench', ...args]);
    assert.deepEqual([run.status, run.stdout], [2, ''], run.output);
    assert.match(run.stderr, message);
  }
});
