import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, corpus, readJson, scratch, write } from '../../../cli/tests/harness.js';
import { relayPort, withoutScripts } from './documents.js';
import { ownDocument, ownExpected, writeSuite } from './own-suite.js';
import { toBinary } from './write-obonb.js';

/** The suite with one change to its expected file. */
function checkChanged(change) {
  const expected = ownExpected();
  change(expected, expected.cases[2].samples[1]);
  return check([writeSuite({ expected })]);
}

/** The path to every number, string, boolean, null and empty array. */
const leavesOf = (value, path = []) =>
  value && typeof value === 'object' && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([key, held]) => leavesOf(held, [...path, key]))
    : [path];

test('a suite passes, and the frames between its samples are reported as not compared', () => {
  const run = check([writeSuite()]);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(
    run.scenarios.map(({ name, status }) => `${name} ${status}`),
    ['setup pass', 'animation pass', 'machine pass'],
  );
  assert.match(run.output, /25 frames not compared/);
});

test('a change to any one value of a sample fails its case', () => {
  const expected = ownExpected();
  const original = expected.cases[2];
  const leaves = leavesOf(original.samples[1]).filter(([field]) => field !== 't');
  expected.cases = leaves.map((path) => {
    const changed = structuredClone(original);
    const holder = path.slice(0, -1).reduce((value, key) => value[key], changed.samples[1]);
    const old = holder[path.at(-1)];
    holder[path.at(-1)] =
      { number: old + 0.02, boolean: !old }[typeof old] ?? (Array.isArray(old) ? [0] : 'other');
    return { ...changed, name: path.join('.') };
  });
  const run = check([writeSuite({ expected })]);
  assert.equal(run.status, 1, run.output);
  assert.ok(leaves.length > 170);
  assert.equal(run.scenarios.length, leaves.length);
  assert.deepEqual(
    run.scenarios.filter(({ status }) => status !== 'fail').map(({ name }) => name),
    [],
  );
});

test("each kind of number has the suite's tolerance", () => {
  const tolerances = {
    'bones.0.0': 1e-4,
    'bones.0.4': 1e-3,
    'draw.0.vertices.0': 1e-3,
    'draw.2.vertices.0': 1e-2,
    'draw.0.uvs.0': 1e-3,
    'draw.0.color.0': 1 / 255,
    'draw.0.dark.0': 1 / 255,
    'draw.2.colors.0': 1 / 255,
    'slots.0.1.0': 1 / 255,
    'events.0.float': 1e-4,
    'events.0.time': 0.5e-4,
    'audio.0.volume': 1e-4,
    'bounds.aabb.0': 1e-3,
    'bounds.boxes.0.vertices.0': 1e-3,
  };
  const run = checkChanged((expected) => {
    const original = expected.cases[2];
    expected.cases = Object.entries(tolerances).flatMap(([name, tolerance]) =>
      [0.9, 1.1].map((share) => {
        const changed = structuredClone(original);
        const path = name.split('.');
        path.slice(0, -1).reduce((value, key) => value[key], changed.samples[1])[path.at(-1)] +=
          share * tolerance;
        return { ...changed, name: `${name} ${share < 1 ? 'pass' : 'fail'}` };
      }),
    );
  });
  assert.equal(run.scenarios.length, 2 * Object.keys(tolerances).length);
  for (const { name, status } of run.scenarios) assert.ok(name.endsWith(status), `${name} is a ${status}`);
});

test('a changed, added or removed bone in the document fails', () => {
  for (const change of [
    (bones) => (bones[0].y = 0.01),
    (bones) => bones.push({ id: 'more' }),
    (bones) => bones.pop(),
  ]) {
    const document = ownDocument();
    change(document.skeleton.bones);
    assert.equal(check([writeSuite({ document })]).status, 1, `${change}`);
  }
});

test('whatever would not be compared is an error', () => {
  const faults = [
    [(file) => (file.format = 2), /only format 1/],
    [(file) => (file.cases = []), /nothing to compare/],
    [(file) => (file.cases[0].kind = 'ragdoll'), /cases\[0\]\.kind: expected setup/],
    [(file) => (file.cases[1].speed = 2), /cases\[1\]\.speed: rigproof does not know this field/],
    [(file) => file.cases[1].samples.pop(), /samples: expected 2 items, found 1/],
    [(file) => file.cases[2].actions.push({ t: 0, shake: true }), /actions\[2\]\.shake/],
    [(file) => delete file.queries, /"bounds" if, and only if/],
    [(_, sample) => (sample.t = 0.1668), /t: expected the sample at 0\.1667 s/],
    [(_, sample) => (sample.heat = 1), /samples\[1\]\.heat/],
    [(_, sample) => (sample.draw[0].glow = 1), /draw\[0\]\.glow/],
    [(_, sample) => delete sample.audio, /"audio" is missing/],
    [(_, sample) => delete sample.states, /"states" if, and only if/],
  ];
  for (const [change, message] of faults) {
    const run = checkChanged(change);
    assert.equal(run.status, 2, `${change}`);
    assert.match(run.output, message);
  }
  assert.match(
    check([writeSuite({ expected: JSON.stringify(ownExpected()).slice(0, 900) })]).output,
    /own\.json: line 1/,
  );
});

test('a document without results, and results without a document, exit 2 and say why', () => {
  const alone = check([writeSuite({ expected: null })]);
  assert.equal(alone.status, 2);
  assert.match(alone.output, /no reference and no recording.*expected\//s);

  const lost = { ...ownExpected(), document: 'examples/lost.obone' };
  const orphan = check([
    writeSuite({ folder: writeSuite(), name: 'example-lost', document: null, expected: lost }),
  ]);
  assert.equal(orphan.status, 2);
  assert.match(orphan.output, /example-lost\.json.*"examples\/lost\.obone", which is missing/);
  assert.equal(orphan.report.summary.passed, 3);
});

test("an example's document is found wherever a copy of the suite keeps it", () => {
  const layouts = [
    ['conformance/expected', 'examples/own.obone', 'conformance'],
    ['conformance/expected', 'examples/own.obone', 'examples'],
    ['expected', 'examples/own.obone', '.'],
    ['expected', 'fixtures/own.obone', '.'],
    ['expected', 'fixtures/example-own.obone', '.'],
    ['expected', 'fixtures/own.obonb', 'fixtures/own.obonb'],
  ];
  for (const [results, place, checked] of layouts) {
    const folder = scratch();
    write(join(folder, results, 'example-own.json'), { ...ownExpected(), document: 'examples/own.obone' });
    write(join(folder, place), place.endsWith('b') ? toBinary(ownDocument()) : ownDocument());
    const run = check([join(folder, checked)]);
    assert.equal(run.status, 0, `${place}: ${run.output}`);
    assert.equal(run.report.summary.passed, 3, place);
  }
});

test('a port is held to the same samples, and its fault is diagnosed', () => {
  const port = (mistake) => check([writeSuite(), '--port', relayPort(mistake)]);
  assert.equal(port('').status, 0);
  assert.equal(port('silent').scenarios[1].first.kind, 'audio');
  const slow = port('slow');
  assert.equal(slow.status, 1);
  assert.equal(slow.scenarios[1].first.frame, 10);
  assert.equal(slow.scenarios[1].suspects[0], 'bone-timeline');
});

test('a runaway script is stopped by name, and the run goes on', { skip: withoutScripts }, () => {
  const folder = writeSuite();
  for (const [name, code] of [
    ['spinner', 'for (;;);'],
    ['hoarder', 'const all = []; for (;;) all.push(Array(9999).fill(0));'],
  ]) {
    const document = { ...ownDocument(), scripts: [{ id: name, code: `function onUpdate() { ${code} }` }] };
    document.stateMachines[0].scripts = [name];
    writeSuite({
      folder,
      name,
      document,
      expected: { ...ownExpected(), document: `conformance/fixtures/${name}.obone` },
    });
  }
  const run = check([folder]);
  assert.equal(run.status, 1, run.output);
  const messages = run.scenarios.map(({ message }) => message).join('\n');
  assert.match(messages, /the script "spinner", in onUpdate, was stopped at its deadline/);
  assert.match(messages, /the script "hoarder", in onUpdate, was stopped at its memory limit/);
  assert.deepEqual([run.report.summary.passed, run.report.summary.failed], [7, 2]);
});

const published = corpus('openbone');
const withoutCorpus = !published && "OpenBone's suite is not beside the checkout";

test("OpenBone's own suite passes", { skip: withoutCorpus }, () => {
  const run = check([published]);
  const refused = run.report.assets.filter(({ status }) => status !== 'pass').map(({ asset }) => asset);
  assert.deepEqual(refused, withoutScripts ? ['fixtures/interactive.obone'] : [], run.output);
  assert.ok(run.report.assets.length >= 8);
});

test(
  "a changed document of OpenBone's suite names the feature as its first suspect",
  { skip: withoutCorpus },
  () => {
    const changes = [
      ['constraints', /^ik-/, ({ skeleton }) => (skeleton.ik[0].softness += 9)],
      ['constraints', /^transform-/, ({ skeleton }) => (skeleton.transform[0].offsetRotation += 5)],
      ['paths', /^path$/, ({ skeleton }) => (skeleton.path[0].spacing += 1)],
      ['dynamics', /^physics$/, ({ skeleton }) => (skeleton.physics[1].strength *= 2)],
      [
        'dynamics',
        /^particles$/,
        ({ skeleton }) => (Object.values(skeleton.skins[0].attachments)[1].sparks.seed += 1),
      ],
    ];
    for (const [name, suspect, change] of changes) {
      const folder = scratch();
      // Suspects are ranked by the cases that pass, so the whole suite is checked.
      for (const file of readdirSync(published, { recursive: true }).filter((path) =>
        /[.](json|obone)$/.test(path),
      )) {
        write(join(folder, file), readJson(join(published, file)));
      }
      const document = readJson(join(published, `fixtures/${name}.obone`));
      change(document);
      const failures = check([writeSuite({ folder, name, document, expected: null })]).scenarios.filter(
        ({ status }) => status === 'fail',
      );
      assert.match(failures[0].suspects[0], suspect, `${change}`);
    }
  },
);
