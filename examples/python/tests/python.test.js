import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, root } from '../../../oracle/cli/tests/harness.js';

const port = ['--port', `python3 '${join(root, 'examples/python/adapter.py')}'`];
const folders = (...names) => names.map((name) => fixture(`dragonbones/${name}`));

test('the Python port has the bones right in all that it implements', () => {
  const implemented = folders(
    ...['hierarchy', 'skew', 'translate', 'rotate', 'scale', 'stepped', 'easing', 'bezier', 'loop'],
    ...['animation-scale', 'color', 'bom', 'names'],
  );
  const { status, output, report } = check([...implemented, '--fields', 'bones', ...port]);
  assert.equal(status, 0, output);
  assert.equal(report.summary.assets, implemented.length);
  assert.ok(report.summary.values > 0);
});

test('what it lacks fails, with its reason', () => {
  const { status, output, report } = check([...folders('ik'), '--fields', 'bones', ...port]);
  assert.equal(status, 1, output);
  assert.equal(report.summary.passed, 0);
  assert.match(output, /IK constraints/);
});

test('it does not pass for slots and events, which it never writes', () => {
  const { status, output } = check([...folders('rotate'), ...port]);
  assert.equal(status, 1, output);
});
