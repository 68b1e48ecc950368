// That what scripts/mutants finds in one process is what rigproof finds of the same mutant as a port.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, program, root, scratch } from '../../../cli/tests/harness.js';
import { describe, loadCatalogue } from '../mistakes/mutants/catalogue.js';
import { ProbingCore, SwitchingCore } from '../mistakes/mutants/cores.js';
import { featuresOf } from '../mistakes/mutants/features.js';
import { portCommand, scenariosByAsset } from '../mistakes/mutants/program.js';
import { Trial } from '../mistakes/mutants/trial.js';

const isInstalled = existsSync(new URL('../mistakes/mutants/node_modules', import.meta.url));
const needed = { skip: !isInstalled && 'run scripts/mutants --help once, which installs Stryker' };
const catalogue = isInstalled && (await loadCatalogue());
const recorded = [fixture('dragonbones/ik-timeline'), '--traces', fixture('dragonbones')];

function mutantThat(pattern) {
  const found = catalogue.mutants.find((mutant) => pattern.test(describe(catalogue, mutant)));
  assert.ok(found, `no mutant matches ${pattern}`);
  return found;
}

const WRONG_VALUE = /^IKConstraint._computeB.*: V !== this._bendPositive -> \(true\)/;
const THROWS_IN_PARSER = /^ObjectDataParser._parseArmature.*: "bone" -> \(""\)/;
const HANGS = /^ArmatureData.sortBones.*: s\+\+ -> \(s--\)/;
const HARMLESS = /^Transform.toMatrix.*: this.scaleX !== 1 -> \(true\)/;
const UNREACHED = /^Matrix.transformRectangle/;

test('a mutant fails the same scenarios in one process as it does as a port', needed, () => {
  const mutants = [THROWS_IN_PARSER, HARMLESS, WRONG_VALUE].map(mutantThat);
  const [scenarios] = scenariosByAsset(recorded);
  const trial = new Trial(new SwitchingCore(catalogue), new ProbingCore(catalogue, mutants), scenarios);
  const failing = mutants.map((mutant) => {
    const failed = check([...recorded, '--port', portCommand(mutant)]).scenarios.filter(
      ({ status }) => status === 'fail',
    );
    const names = [...trial.failures(mutant)].map(({ scenario }) => scenario.name);
    assert.deepEqual(
      names,
      failed.map(({ name }) => name),
      describe(catalogue, mutant),
    );
    return names.length > 0;
  });
  assert.deepEqual(failing, [true, false, true]);
});

test('the script tells the outcomes apart, and ends a mutant that hangs', needed, () => {
  const expected = [
    [WRONG_VALUE, 'caught'],
    [HANGS, 'throws'],
    [HARMLESS, 'hidden'],
    [UNREACHED, 'unreached'],
  ];
  const ids = expected.map(([pattern]) => String(mutantThat(pattern).id));
  const out = scratch();
  const env = { ...process.env, RIGPROOF: program };
  const run = spawnSync(join(root, 'scripts/mutants'), ['--out', out, ...ids], { encoding: 'utf8', env });
  assert.match(run.stdout, /Caught of all: 2 of 4/, run.stderr);
  const list = readFileSync(join(out, 'mutants.txt'), 'utf8');
  expected.forEach(([, outcome], i) => assert.match(list, new RegExp(`^${ids[i]}\t${outcome}\t`, 'm')));
});

test('the features of methods are features that reports name', needed, () => {
  const known = check(recorded).report.features.map(({ feature }) => feature);
  const used = new Set(catalogue.methods.flatMap(({ name }) => featuresOf(name)));
  assert.ok(used.size > 50);
  assert.deepEqual(
    [...used].filter((feature) => !known.includes(feature)),
    [],
  );
});
