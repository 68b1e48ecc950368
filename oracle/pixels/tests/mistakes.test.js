// Right renderers pass, and planted mistakes are caught and named.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MISTAKEN, RIGHT } from './renderers.js';
import { checkPixels, painter, PICTURE_FIXTURES, scenarioOn } from './shooting.js';

test('rounding, edges and antialiasing pass', () => {
  const files = Object.keys(RIGHT).map((name, i) => scenarioOn(PICTURE_FIXTURES[i % 4], name));
  const run = checkPixels([...files, ...PICTURE_FIXTURES.map((name) => scenarioOn(name)), ...painter()]);
  assert.equal(run.status, 0, run.output);
  assert.equal(run.report.summary.frames, 2 * run.scenarios.length);
  assert.deepEqual(
    run.named['pixels-drawing'].not_compared.filter((word) => word.startsWith('pixels')),
    ['pixels:stroke-corners', 'pixels:text'],
  );
});

test('every planted mistake is caught and named', () => {
  const run = checkPixels([
    ...Object.entries(MISTAKEN).map(([name, { on }]) => scenarioOn(on, name)),
    ...painter(),
  ]);
  assert.equal(run.status, 1, run.output);
  assert.deepEqual(
    Object.fromEntries(run.scenarios.map(({ name, first, suspects }) => [name, [first?.kind, suspects]])),
    Object.fromEntries(Object.entries(MISTAKEN).map(([name, { suspect }]) => [name, ['pixels', [suspect]]])),
  );
});
