// The program against other versions of the reference.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, parseLines, rigproof, scratch } from '../../../cli/tests/harness.js';
import { atlasOf, folderWith, skeletonOf } from '../../../cli/tests/made-files.js';
import { against, buildOf, MAKERS_6_0, portOf, scriptOf } from './builds.js';

const scenarioOf = (...steps) => ({ scenario: 1, asset: 'a_ske.json', steps });

/** A scenario file for the smallest rig, with these changes. */
function caseWith(armature, steps, version = '5.5') {
  const folder = folderWith({
    'a_ske.json': { ...skeletonOf('a', ['head'], armature), version, compatibleVersion: '5.5' },
    'a_tex.json': atlasOf('a'),
    'a.scenario.json': scenarioOf(...steps),
  });
  return join(folder, 'a.scenario.json');
}

// An animation of no length completes in its first tick in 5.7, and lasts a frame in 5.6.
const zeroLength = caseWith({ animation: [{ name: 'sway', duration: 0 }] }, [
  { play: 'sway' },
  { advance: 0.01 },
]);
const still = caseWith({}, [{ advance: 0.1 }]);

test('a port of 5.6 passes against 5.6, which the report and the reproducing command name', () => {
  const run = check([zeroLength, ...portOf('5.6'), ...against('5.6')]);
  assert.equal(run.status, 0, run.output);
  assert.match(run.scenarios[0].reference, /^DragonBones JS 5\.6\.300 /);
  const ours = check([caseWith({}, [{ play: 'sway' }, { advance: 0 }]), ...against('5.6')]);
  assert.equal(ours.status, 1, ours.output);
  assert.match(ours.scenarios[0].reproduce, / --reference dragonbones=5\.6/);
  assert.match(check([still, ...against('5.5')]).output, /5\.5: .*nor a version .*5\.6, 5\.7/);
});

test('the cache and the digest of shards tell versions and checkouts apart, and 5.7 is the default', () => {
  const env = { ...process.env, RIGPROOF_CACHE: scratch() };
  const checkouts = ['5.6', '5.7'].map((version) =>
    join(folderWith({ 'js/out/dragonBones.js': scriptOf(version) }), 'js'),
  );
  const runs = [[], ...['5.7', '5.6', ...checkouts].map(against)].map((flags) =>
    check([still, ...flags], { env }),
  );
  assert.deepEqual(
    runs.map((run) => run.scenarios[0].reference.match(/\d\.\d/)[0]),
    ['5.7', '5.7', '5.6', '5.6', '5.7'],
  );
  const digests = runs.map((run) => run.report.plan);
  assert.deepEqual(
    digests.map((digest) => digests.indexOf(digest)),
    [0, 0, 2, 3, 4],
  );
});

test('5.6 serves the other commands too', () => {
  const run = (...args) => {
    const { status, output } = rigproof([...args, ...against('5.6')]);
    assert.equal(status, 0, output);
    return output;
  };
  assert.match(run('dump', zeroLength, '--with', 'reference'), /JS 5\.6\.300/);
  assert.match(run('scenarios', zeroLength), /"sway"/);
  assert.match(run('bench', zeroLength, '--seconds', '0.01', '--with', 'reference'), /5\.6\.300/);
  assert.match(
    run('explore', '--format', 'dragonbones', '--count', '6', '--out', scratch(), ...portOf('5.6')),
    /passed/,
  );
  const traces = scratch();
  run('record', zeroLength, '--to', traces);
  assert.equal(check([zeroLength, '--traces', traces, ...portOf('5.6')]).status, 0);
});

test('content that 5.6 does not read is no pass, though a port of 5.6 would agree', () => {
  const run = check([fixture('dragonbones/alpha'), ...portOf('5.6'), ...against('5.6')]);
  assert.equal(run.status, 2);
  assert.match(run.output, /alpha_ske\.json.*5\.6\.300 does not read: the alpha/);
});

test('a reference that fails the self-test is no fault of the port', () => {
  const run = check([
    still,
    ...portOf('5.7'),
    ...against(buildOf('5.7', 'dragonBones.Transform.DEG_RAD *= 2;')),
  ]);
  assert.equal(run.status, 2);
  assert.match(run.output, /core\.js.*fails the self-test: it gives .* for the matrix of a bone/);
});

const classesOf = (run) => run.scenarios.map((scenario) => scenario.class);

test('against 5.7, the value of 5.6 fails as changed in 5.7', () => {
  const pastTheList = caseWith(
    { animation: [{ name: 'a', duration: 2, slot: [{ name: 'head', displayFrame: [{ value: 3 }] }] }] },
    [{ play: 'a' }, { advance: 0.01 }],
  );
  for (const scenario of [zeroLength, pastTheList]) {
    const run = check([scenario, ...portOf('5.6')]);
    assert.deepEqual([run.status, classesOf(run)], [1, ['version']], run.output);
    assert.match(run.output, /changed in 5\.7[^]*--reference dragonbones=5\.6/);
  }
});

test("a value that is neither version's keeps its class, even beside one that changed", () => {
  const code = `
    const own = dragonBones.Slot.prototype._updateDisplayData;
    dragonBones.Slot.prototype._updateDisplayData = function () { own.call(this); this._pivotX = 99; };`;
  const mixed = check([zeroLength, ...portOf(buildOf('5.6', code))]);
  assert.deepEqual(mixed.report.causes.map((cause) => cause.class).sort(), ['logic', 'version']);

  const silent = buildOf('5.7', 'dragonBones.DragonBones.prototype.bufferEvent = () => {};');
  assert.doesNotMatch(check([zeroLength, ...portOf(silent)]).output, /changed in/);
});

test('recordings of 5.7 get the hint if there is Node, and fail plainly if not', () => {
  const traces = scratch();
  const actual = scratch();
  assert.equal(rigproof(['record', zeroLength, '--to', traces]).status, 0);
  const [{ id }] = parseLines(rigproof(['scenarios', zeroLength]).stdout);
  folderWith({ [`${id}.jsonl`]: rigproof(['dump', zeroLength, ...portOf('5.6')]).stdout }, actual);
  const args = [zeroLength, '--traces', traces, '--actual', actual];
  assert.deepEqual(classesOf(check(args)), ['version']);
  const run = check(args, { env: { ...process.env, PATH: scratch() } });
  assert.deepEqual([run.status, classesOf(run)], [1, ['missing']]);
});

// It says that it reads transform constraints, and moves the last bone of a file of 6.0.
const standIn = buildOf(
  '5.7',
  `dragonBones.TransformConstraint = class {};
  const own = dragonBones.Armature.prototype.advanceTime;
  dragonBones.Armature.prototype.advanceTime = function (time) {
    own.call(this, time);
    if (this.armatureData.parent.version === '6.0') this.getBone('tail').globalTransformMatrix.tx = 4;
  };`,
);
const six = (more = {}) =>
  caseWith(
    {
      bone: [{ name: 'root' }, { name: 'tail' }],
      transform: [{ name: 'follow', target: 'root', bones: ['tail'], offset: {}, translateWeight: 1 }],
      ...more,
    },
    [{ play: 'sway' }, { advance: 1 / 24 }],
    '6.0',
  );

for (const [name, core, options] of [
  ['a core that reads them', standIn, {}],
  ["the makers' 6.0", MAKERS_6_0.path, MAKERS_6_0.needed],
]) {
  test(`against ${name}, live or recorded, a port is judged on constraints, and ours is not`, options, () => {
    const scenario = six();
    const traces = scratch();
    assert.equal(rigproof(['record', scenario, '--to', traces, ...against(core)]).status, 0);
    assert.equal(rigproof(['scenarios', scenario, ...against(core)]).status, 0);
    for (const flags of [against(core), ['--traces', traces]]) {
      assert.equal(check([scenario, ...flags, ...portOf(core)]).status, 0);
      const ignoring = check([scenario, ...flags, ...portOf('5.7')]);
      const { name, expected, actual } = ignoring.scenarios[0].first;
      assert.deepEqual([ignoring.status, name, expected, actual], [1, 'tail', 4, 0]);
      assert.equal(ignoring.report.causes[0].title, 'Bones are wrong', 'no suspect');
      const ours = check([scenario, ...flags]);
      assert.equal(ours.status, 2);
      assert.match(ours.output, /does not read: the transform constraint "follow"/);
    }
  });
}

test('content that the reference does not read either is still refused', () => {
  const args = [...portOf(standIn), ...against(standIn)];
  const physics = check([six({ physics: [{ name: 'swing' }] }), ...args]);
  assert.equal(physics.status, 2);
  assert.match(physics.output, /does not read: the physics constraint "swing" at [^;]*$/m);
  assert.equal(check([six({ lookAt: [{ name: 'eyes' }] }), ...args]).status, 2);
  const byDefault = check([join(six(), '..'), ...portOf('5.7')]);
  assert.equal(byDefault.status, 2);
  assert.match(byDefault.output, /A port can be judged on it, .*--reference dragonbones=PATH/);
});

test('5.6 says which display a slot shows, also one that never had a mesh', () => {
  const scenario = caseWith({}, [{ advance: 0 }, { ask_slot: 'head' }, { advance: 0 }]);
  const run = check([scenario, ...against('5.6')]);
  assert.equal(run.status, 0, run.output);
});

test('explore counts a case that the reference declines as not compared', () => {
  const core = buildOf(
    '5.7',
    `const { init } = dragonBones.AnimationState.prototype;
    dragonBones.AnimationState.prototype.init = function (...args) { init.apply(this, args); delete this.parameterX; };`,
  );
  const run = rigproof(['explore', '--count', '12', '--out', scratch(), ...against(core), ...portOf(core)]);
  assert.equal(run.status, 0, run.output);
  assert.match(run.output, /not compared: .*the reference answered unsupported: the step "parameter"/);
});
