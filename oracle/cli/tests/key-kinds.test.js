// A format's own trace keys are judged by their kind.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { rigproof, scratch, toLines, write } from './harness.js';

/** The exit status of `diff` where `group` holds `shape(5 + error)` in place of `shape(5)`. */
function statusOf(format, group, shape, error) {
  const folder = scratch();
  const [expected, actual] = [5, 5 + error].map((value) =>
    write(
      join(folder, `${value}.jsonl`),
      toLines([
        { trace: 1, format, producer: 'test', fields: [group] },
        { frame: 0, [group]: shape(value) },
        { end: 1 },
      ]),
    ),
  );
  return rigproof(['diff', expected, actual, '--fields', group, '--tolerance', 'float32']).status;
}

test('diff judges a key of a format as the shared key of that kind', () => {
  const verdicts = (group, shape) => [3e-5, 1e-4, 1].map((error) => statusOf('x', group, shape, error));
  const color = verdicts('things', (n) => ({ color: [n] }));
  const plain = verdicts('things', (n) => ({ other: [n] }));
  assert.notDeepEqual(color, plain);
  assert.deepEqual(
    verdicts('things', (n) => ({ dark: [n] })),
    color,
  );
  const matrix = verdicts('things', (n) => ({ matrix: [1, 0, 0, 1, n, 0] }));
  assert.notDeepEqual(matrix, plain);
  assert.deepEqual(
    verdicts('points', (n) => ({ tip: [1, 0, 0, 1, n, 0] })),
    matrix,
  );
});
