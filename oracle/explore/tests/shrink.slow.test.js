import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  check,
  copyFixture,
  corpus,
  faultyPort,
  fixture,
  readJson,
  root,
  scratch,
  write,
} from '../../cli/tests/harness.js';
import { contents, framesOf, pickyPort, shrink } from './searching.js';

const ikBend = faultyPort('ik-bend');

function assertSmallIkCase({ status, output, file, out }, name) {
  assert.equal(status, 0, output);
  const { armature } = readJson(join(out, name));
  assert.deepEqual([armature.length, armature[0].bone.length, armature[0].slot], [1, 3, undefined]);
  assert.equal(framesOf(readJson(file)), 1);
  assert.equal(check([file]).status, 0);
}

/** A chain of two bones, 50 and 50 long, whose target lies `distance` away. */
function leg(distance) {
  const bone = [
    { name: 'root', transform: { x: 7, y: 3, skX: 33, skY: 33 } },
    { name: 'thigh', parent: 'root', length: 50 },
    { name: 'shin', parent: 'thigh', length: 50, transform: { x: 50 } },
    { name: 'goal', parent: 'root', transform: { x: distance } },
  ];
  const ik = [{ name: 'leg', bone: 'shin', target: 'goal', chain: 1 }];
  const folder = scratch();
  write(join(folder, 'leg_ske.json'), { name: 'leg', version: '5.5', armature: [{ name: 'leg', bone, ik }] });
  return write(join(folder, 'leg.scenario.json'), {
    scenario: 1,
    asset: 'leg_ske.json',
    steps: [{ advance: 0.1 }],
  });
}

test('a failing scenario shrinks to the same divergence, and its files stay untouched', () => {
  const folder = copyFixture('dragonbones/hero');
  const scenario = join(folder, 'walk-then-run.scenario.json');
  const before = contents(folder);
  const result = shrink([scenario, ...ikBend]);
  assertSmallIkCase(result, 'hero_ske.json');
  assert.deepEqual(contents(folder), before);
  assert.deepEqual(Object.keys(contents(result.out)), ['.rigproof-shrink', 'hero_ske.json', 'scenario.json']);

  const [large, small] = [scenario, result.file].map((file) => check([file, ...ikBend]).scenarios[0]);
  assert.deepEqual([small.first.kind, small.first.name, small.suspects[0]], ['bone', large.first.name, 'ik']);
  assert.doesNotMatch(readFileSync(join(result.out, 'hero_ske.json'), 'utf8'), /\d\.\d\d/);
});

const mecha = corpus('dragonbones/official/mecha_1502b');
test('mecha_1502b with the IK bend flipped', { skip: !mecha && 'the corpus is absent' }, () => {
  const args = [join(mecha, 'mecha_1502b_ske.json'), '--filter', 'mecha_1502b/walk', ...ikBend];
  assertSmallIkCase(shrink(args), 'mecha_1502b_ske.json');
});

test('a failure in a deformed mesh keeps one triangle and one timeline', () => {
  const port = pickyPort('no-deform');
  const { status, output, out, file } = shrink([fixture('dragonbones/deform/deform_ske.json'), ...port]);
  assert.equal(status, 0, output);
  const [rig] = readJson(join(out, 'deform_ske.json')).armature;
  assert.equal(rig.skin[0].slot[0].display.at(-1).vertices.length, 6);
  assert.deepEqual([rig.slot.length, rig.animation.length, rig.animation[0].ffd.length], [1, 1, 1]);
  assert.equal(check([file, ...port]).scenarios[0].suspects[0], 'deform');
});

test('a cause keeps its name when its case is shrunk', () => {
  const port = `node '${join(root, 'oracle/formats/dragonbones/mistakes/port.js')}' plays-while-fading-in`;
  const args = [fixture('dragonbones/fade'), '--fields', 'bones', '--port', port];
  const [cause] = check(args).report.causes;
  const { output, file } = shrink(args);
  assert.equal(cause.id, 'dragonbones/bones/fade');
  assert.ok(output.includes(`Cause 1. ${cause.title}:`) && output.includes(`id: ${cause.id}\n`), output);
  assert.equal(check([file, ...args.slice(1)]).report.causes[0].id, cause.id);
});

test('a binary skeleton shrinks in its header, and the rest is named', () => {
  const asset = fixture('dragonbones/binary/binary_ske.dbbin');
  const { status, output, out, file } = shrink([asset, ...faultyPort('y-up')]);
  assert.equal(status, 0, output);
  assert.match(output, /to +1 rig, 1 bone/);
  assert.match(output, /Only the readable header of a binary skeleton is shrunk/);
  assert.equal(readFileSync(join(out, readJson(file).asset), 'latin1').slice(0, 4), 'DBDT');
  assert.equal(check([file, ...faultyPort('y-up')]).status, 1);
  assert.equal(check([file]).status, 0);
});

test('a straight IK chain is called ill-conditioned, and a bent one is not', () => {
  assert.match(shrink([leg(100), ...faultyPort('y-up')]).output, /The case is ill-conditioned/);
  const bent = shrink([leg(96), ...ikBend]);
  assert.equal(bent.status, 0);
  assert.doesNotMatch(bent.output, /ill-conditioned/);
});

test('a scenario that passes leaves nothing to shrink', () => {
  const { status, output, out } = shrink([leg(80)]);
  assert.equal(status, 2);
  assert.match(output, /nothing to shrink/);
  assert.ok(!existsSync(out));
});

test('it overwrites neither its input nor a foreign file, but replaces its own result', () => {
  const scenario = leg(80);
  const folder = join(scenario, '..');
  const before = contents(folder);
  assert.match(shrink([scenario, ...ikBend], folder).output, /leg_ske.json: .*will not be overwritten/);
  assert.deepEqual(contents(folder), before);

  const { out, file } = shrink([scenario, ...ikBend]);
  assert.equal(shrink([scenario, ...ikBend], out).status, 0);
  const again = shrink([file, ...ikBend], out);
  assert.equal(again.status, 2);
  assert.match(again.output, /the result would replace it/);
});
