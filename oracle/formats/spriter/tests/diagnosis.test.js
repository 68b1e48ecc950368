// Each fixture catches the fault that it was written for, and the report names it.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, root } from '../../../cli/tests/harness.js';

function checkPort(folder, filter, fault, flags = []) {
  const port = `node '${join(root, 'oracle/formats/spriter/tests/faulty-port.js')}' '${fault}'`;
  return check([fixture(`spriter/${folder}`), '--filter', filter, '--port', port, ...flags]);
}

function firstFailure(folder, filter, fault) {
  const run = checkPort(folder, filter, fault);
  assert.equal(run.status, 1, run.output);
  return run.scenarios.find(({ status }) => status === 'fail');
}

for (const [fault, folder, filter, origin, suspect] of [
  ['bones ignore curves', 'curves', 'rig/cubic', 'arm', 'cubic'],
  ['finish repeats', 'finish', 'rig/slide', '', 'finish'],
  ['default pivots are held', 'default-pivot', 'rig/shift', 'disc', 'tweened-pivot'],
  ['key pivots are lost', 'key-pivot', 'rig/shift', 'hand', 'pivot-tween'],
  ['a mirror turns its children the same way', 'negative-scale', 'rig/turn', 'arm', 'negative-scale'],
  ['trim is ignored', 'atlas', 'rig/flip', 'trimmed', 'atlas'],
  ['spin is ignored', 'spin', 'rig/turn', 'right', 'spin'],
]) {
  test(`${fault}: the first suspect is ${suspect}`, () => {
    const { first, suspects } = firstFailure(folder, filter, fault);
    assert.deepEqual([first.name, suspects[0]], [origin, suspect]);
  });
}

for (const [defect, folder, filter] of [
  ['mainline-curves', 'mainline-curves', 'rig/cubic'],
  ['coarse-bezier', 'curves', 'rig/bezier'],
  ['small-changes', 'small-changes', 'rig/creep'],
  ['late-timeline', 'late-timeline', 'rig/appear'],
  ['zero-span', 'zero-span', 'on-the-last-key'],
  ['zero-scale', 'zero-scale', 'rig/flat'],
  ['lost-keys', 'lost-keys', 'rig/stall'],
  ['lost-keys', 'lost-keys', 'rig/start-only@twice'],
  ['long-step', 'long-step', 'three-passes-at-once'],
  ['missing-pivot', 'early-exporter', '/wave'],
  ['sliding-pivot', 'image-swap', 'rig/swap'],
  ['tweened-pivot', 'tweened-pivot', 'rig/repivot'],
  ['tweened-pivot', 'key-pivot', 'rig/shift'],
  ['map-pivot', 'character-map', 'pivot-after-swap'],
  ['box-pivot', 'box-pivot', 'rig/hold'],
  ['stepped-variables', 'variables', 'rig/slide'],
  ['silent-sound', 'silent-sound', 'rig/swing'],
]) {
  test(`a port without the defect ${defect} is told that the reference is wrong in ${filter}`, () => {
    assert.equal(firstFailure(folder, filter, 'what the editor means').suspects[0], defect);
  });
}

for (const [choice, fault, folder, filter] of [
  ['zero-size', 'a size of 0 stays', 'zero-size', 'rig/hold'],
  ['z-index-order', 'z_index is ignored', 'z-index-order', 'rig/raise'],
  ['metadata-events', 'variables and tags are only read', 'variables', 'rig/slide'],
  ['metadata-events', 'variables and tags are only read', 'tags', '*@twice'],
]) {
  test(`a port that chose otherwise on ${choice} is told so in ${folder}, and can waive it`, () => {
    const failure = firstFailure(folder, filter, fault);
    assert.deepEqual([failure.class, failure.suspects[0]], ['choice', choice]);
    const waived = checkPort(folder, filter, fault, ['--waive', choice]);
    assert.equal(waived.status, 0, waived.output);
    assert.equal(checkPort(folder, filter, 'none', ['--waive', choice]).status, 1);
  });
}
