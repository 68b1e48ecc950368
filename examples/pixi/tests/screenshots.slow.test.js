// Real PixiJS in Chromium, judged by its pictures.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, root } from '../../../oracle/cli/tests/harness.js';

const skip = !existsSync(join(root, 'examples/pixi/node_modules')) && 'run `npm ci --prefix examples/pixi`';

function checkPictures(folders, options, ...flags) {
  const port = `node '${join(root, 'examples/pixi/screenshots.js')}' ${options}`;
  const paths = folders.map((name) => fixture(`dragonbones/${name}`));
  const filters = ['hero/walk', 'cards/tilt', 'cards/shuffle']
    .slice(0, folders.length)
    .flatMap((name) => ['--filter', name]);
  return check([...paths, ...filters, '--fields', 'pixels', '--port', port, '--jobs', '1', ...flags]);
}

test('it passes with antialiasing, but for the faults of its binding, which are named', { skip }, () => {
  const { scenarios, output } = checkPictures(['hero', 'pixels-atlas', 'pixels-color'], 'antialias');
  assert.deepEqual(
    scenarios.map(({ status, suspects = [] }) => [status, ...suspects.toSorted()]),
    [['pass'], ['fail', 'rotated-region'], ['fail', 'blend-mode', 'color']],
    output,
  );
  const kinds = scenarios.flatMap(({ symptoms = [] }) => symptoms.map(({ kind }) => kind));
  assert.ok(!kinds.includes('pixels/unexplained'), output);
});

test('it passes with nearest filtering, where that is expected', { skip }, () => {
  const { status, output } = checkPictures(['hero'], 'nearest', '--filtering', 'nearest');
  assert.equal(status, 0, output);
});
