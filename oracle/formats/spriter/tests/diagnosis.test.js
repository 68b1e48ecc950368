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
  ['cubic-controls-swapped', 'curves', 'rig/cubic', 'arm', 'cubic'],
  ['finish-repeats', 'finish', 'rig/slide', '', 'finish'],
  ['key-pivots-lost', 'key-pivot', 'rig/shift', 'hand', 'key-pivot'],
  ['mirror-keeps-angles', 'negative-scale', 'rig/turn', 'arm', 'negative-scale'],
  ['trim-ignored', 'atlas', 'rig/flip', 'trimmed', 'atlas'],
  ['spin-ignored', 'spin', 'rig/turn', 'right', 'spin'],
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
  ['tweened-pivot', 'default-pivot', 'rig/shift'],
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
    assert.equal(firstFailure(folder, filter, 'no-defects').suspects[0], defect);
  });
}

for (const [choice, fault, folder, filter] of [
  ['zero-size', 'zero-size-stays', 'zero-size', 'rig/hold'],
  ['z-index-order', 'drawn-in-order-of-refs', 'z-index-order', 'rig/raise'],
  ['metadata-events', 'metadata-only-read', 'variables', 'rig/slide'],
  ['metadata-events', 'metadata-only-read', 'tags', '*@twice'],
]) {
  test(`a port that chose otherwise on ${choice} is told so in ${folder}, and can waive it`, () => {
    const failure = firstFailure(folder, filter, fault);
    assert.deepEqual([failure.class, failure.suspects[0]], ['choice', choice]);
    const waived = checkPort(folder, filter, fault, ['--waive', choice]);
    assert.equal(waived.status, 0, waived.output);
    assert.equal(checkPort(folder, filter, '', ['--waive', choice]).status, 1);
  });
}
