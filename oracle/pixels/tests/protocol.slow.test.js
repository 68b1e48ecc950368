// The group pixels in a run: the camera, bad input, stored screenshots, and `render`.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  check,
  copyFixture,
  fixture,
  parseLines,
  readJson,
  rigproof,
  scratch,
  toLines,
  write,
} from '../../cli/tests/harness.js';
import { chunk, decodePng, encodePng } from './png.js';
import { checkPixels, painter, PICTURE_FIXTURES, PIXELS, scenarioOn } from './shooting.js';

const [ATLAS, COLOR, , OPENBONE] = PICTURE_FIXTURES;

test('a port is sent a camera, and its screenshots go as the run goes', () => {
  const log = join(scratch(), 'log');
  const files = [scenarioOn(ATLAS, 'one'), scenarioOn(ATLAS, 'two')];
  const run = checkPixels([...files, ...painter(), '--jobs', '1'], {
    env: { ...process.env, PORT_LOG: log },
  });
  assert.equal(run.status, 0, run.output);
  const [{ camera, want }, second] = parseLines(readFileSync(log, 'utf8'));
  assert.ok(want.includes('pixels'));
  assert.deepEqual(
    [camera.width, camera.height, camera.background, camera.frames],
    [512, 512, [0.4, 0.4, 0.4], [0, 1]],
  );
  assert.deepEqual(second.left, []);
  assert.ok(!existsSync(second.camera.folder));
  assert.ok(!rigproof(['scenarios', files[0]]).stdout.includes('camera'));
});

test('a bad screenshot fails its scenario with the reason', () => {
  const reasons = {
    'no-key': /no screenshot for frame 0/,
    'no-file': /is missing/,
    'cut-short': /cannot be read as a PNG: it is cut short/,
    'not-png': /cannot be read as a PNG/,
    'wrong-size': /wrong size, 256 by 1024/,
    huge: /wrong size, 100000 by 100000/,
    elsewhere: /outside the camera's folder/,
    linked: /outside the camera's folder/,
  };
  const names = [...Object.keys(reasons), 'blank', 'clear', 'plain'];
  const { status, named } = checkPixels([...names.map((name) => scenarioOn(ATLAS, name)), ...painter()]);
  assert.equal(status, 1);
  for (const [name, reason] of Object.entries(reasons)) {
    assert.equal(named[name].status, 'fail', name);
    assert.match(named[name].message, reason);
  }
  assert.deepEqual(
    [named.blank.first.kind, named.clear.first.kind, named.plain.status],
    ['pixels', 'pixels', 'pass'],
  );
});

test('a missing, broken or oversized texture is exit 2, and is named', () => {
  const huge = encodePng({ width: 9000, height: 9000, data: new Uint8Array(36_000) });
  for (const [spoil, reason] of [
    [rmSync, /is missing/],
    [(path) => write(path, readFileSync(path).subarray(0, 200)), /cannot be read as a PNG/],
    [(path) => write(path, huge), /9000 by 9000 pixels; the limit is 8192/],
  ]) {
    const folder = copyFixture(ATLAS);
    spoil(join(folder, 'pixels-atlas_1_tex.png'));
    const run = checkPixels([scenarioOn(ATLAS, 'it', folder), '--port', 'false']);
    assert.equal(run.status, 2, run.output);
    assert.match(run.named.it.message, /pixels-atlas_1_tex\.png/);
    assert.match(run.named.it.message, reason);
  }
});

test('a scenario that draws nothing is not a pass', () => {
  const folder = copyFixture(COLOR);
  const skeleton = readJson(join(folder, 'pixels-color_ske.json'));
  for (const slot of skeleton.armature[0].slot) slot.color = { aM: 0 };
  write(join(folder, 'pixels-color_ske.json'), skeleton);
  const run = checkPixels([scenarioOn(COLOR, 'it', folder), ...painter()]);
  assert.deepEqual([run.status, run.named.it.status, run.report.summary.frames], [2, 'skipped', 0]);
  assert.deepEqual(checkPixels([scenarioOn(COLOR, 'no-alpha', folder), ...painter()]).scenarios[0].suspects, [
    'color',
  ]);
});

function render(scenario, ...flags) {
  const out = join(scratch(), 'out.png');
  const run = rigproof(['render', scenario, '--out', out, ...flags]);
  return { ...run, out, picture: existsSync(out) ? decodePng(readFileSync(out)) : undefined };
}

test('a stated gamma, and an atlas that states no size, change no picture', () => {
  const folder = copyFixture(ATLAS);
  const page = join(folder, 'pixels-atlas_1_tex');
  write(
    `${page}.png`,
    encodePng(decodePng(readFileSync(`${page}.png`)), [chunk('gAMA', Buffer.from([0, 1, 134, 160]))]),
  );
  write(`${page}.json`, { ...readJson(`${page}.json`), width: undefined, height: undefined });
  const [saved, clean] = [folder, undefined].map((from) =>
    render(scenarioOn(ATLAS, 'it', from), '--frame', '1', '--with', 'reference'),
  );
  assert.ok(Buffer.from(saved.picture.data).equals(clean.picture.data));
});

test('render draws as a check does, and a contact sheet, and overwrites only its own', () => {
  const scenario = scenarioOn(OPENBONE);
  const traces = scratch();
  const [{ id, camera }] = parseLines(
    rigproof(['scenarios', scenario, ...PIXELS, '--actual', traces]).stdout,
  );
  const frames = camera.frames.map((frame) => {
    const run = rigproof([
      'render',
      scenario,
      '--frame',
      String(frame),
      '--out',
      join(camera.folder, `${frame}.png`),
    ]);
    assert.match(run.stdout, /Not drawn: text/);
    return { frame, pixels: `${frame}.png` };
  });
  write(
    join(traces, `${id}.jsonl`),
    toLines([{ trace: 1, format: 'openbone', fields: ['pixels'] }, ...frames, { end: 2 }]),
  );
  const { summary } = checkPixels([scenario, '--actual', traces]).report;
  assert.deepEqual([summary.passed, summary.identical], [1, summary.values]);

  const sheet = render(scenario);
  assert.deepEqual([sheet.picture.width, sheet.picture.height], [642, 320]);
  assert.equal(rigproof(['render', scenario, '--out', sheet.out]).status, 0);
  const texture = join(copyFixture(OPENBONE), 'page0.png');
  assert.match(rigproof(['render', scenario, '--out', texture]).stderr, /will not be overwritten/);
  assert.match(render(scenario, '--frame', '2').stderr, /has no frame 2: it has 2 frames/);
});

test('screenshots beside traces are judged against recordings, wherever they were moved, and stay', () => {
  const cwd = scratch();
  const selection = [fixture(COLOR), '--filter', '*@setup', '--fields', 'pixels'];
  const line = rigproof(['scenarios', ...selection], { cwd }).stdout;
  const { id, camera } = JSON.parse(line);
  write(join(cwd, 'traces', `${id}.jsonl`), execSync(painter()[1], { input: line }));
  const judge = () => check([...selection, '--traces', fixture(COLOR), '--actual', join(cwd, 'traces')]);
  assert.equal(judge().status, 0);
  renameSync(camera.folder, join(cwd, 'traces', id));
  assert.equal(judge().status, 0);
  assert.equal(readdirSync(join(cwd, 'traces', id)).length, camera.frames.length);
});
