// What a position is allowed under `float32` depends on the bones that it is computed from, in every format.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { GENERATORS } from '../bench/generated.js';
import { check, parseLines, rigproof, scratch, toLines, write } from './harness.js';

const FAR = 999999;

/** Sets the x of the first bones, in the text of a generated asset whose bones all have the x 777. */
const withPositions = (text, xs) => xs.reduce((edited, x) => edited.replace('777', x), text);

/** Records three bones at rest, each with an image. `statusWith` judges a port whose last bone or image is off. */
function recorded(format, chain, xs) {
  const folder = scratch();
  const files = Object.entries(
    GENERATORS[format]('rig', { bones: 3, keys: 1, animations: 1, spacing: 777, chain }),
  );
  const unturned = (text) => text.replace(/"(rotate|value)":\d+/g, '"$1":0').replace(/angle="\d+"/g, '');
  for (const [name, text] of files) write(join(folder, name), unturned(withPositions(text, xs)));
  const steps = [{ play: 'move' }, { advance: 0.01, frames: 2 }];
  const scenario = write(join(folder, 'a.scenario.json'), { scenario: 1, asset: files[0][0], steps });
  const traces = join(folder, 'traces');
  assert.equal(rigproof(['record', scenario, '--reference', `${format}=native`, '--to', traces]).status, 0);
  const right = write(join(folder, 'right.jsonl'), rigproof(['dump', scenario]).stdout);

  return (what, error) => {
    const lines = parseLines(rigproof(['dump', scenario]).stdout);
    assert.ok(Math.abs(lines[2].bones.b2[4]) < 100);
    if (what === 'bone') lines[2].bones.b2[4] += error;
    else lines[2].slots[2].vertices[0] += error;
    const wrong = write(join(folder, 'wrong.jsonl'), toLines(lines));
    const port = ['--port', `read -r line; cat '${wrong}'`];
    return {
      check: check([scenario, '--traces', traces, '--tolerance', 'float32', ...port]).status,
      diff: rigproof(['diff', right, wrong, '--tolerance', 'float32']).status,
    };
  };
}

for (const format of Object.keys(GENERATORS)) {
  test(`${format}: a far bone does not excuse its sibling`, () => {
    const statusWith = recorded(format, false, [0, FAR, 5]);
    for (const what of ['bone', 'vertex']) {
      assert.deepEqual(statusWith(what, 1), { check: 1, diff: 1 }, what);
      assert.equal(statusWith(what, 0.01).check, 1, what);
    }
  });

  test(`${format}: a child that cancels its far parent is allowed the rounding of both`, () => {
    const statusWith = recorded(format, true, [FAR, -FAR, 5]);
    for (const what of ['bone', 'vertex']) {
      assert.deepEqual(statusWith(what, 0.06), { check: 0, diff: 0 }, what);
      assert.deepEqual(statusWith(what, 5), { check: 1, diff: 1 }, what);
    }
  });
}
