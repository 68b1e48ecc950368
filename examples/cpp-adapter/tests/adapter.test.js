import assert from 'node:assert/strict';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, program } from '../../../oracle/cli/tests/harness.js';

test('the adapter passes all that it does not call unsupported', () => {
  const adapter = join(dirname(program), 'examples/cpp-adapter/cpp-adapter');
  const folders = ['hero', 'nested', 'shared-deform', 'seek'].map((name) => fixture(`dragonbones/${name}`));
  const { scenarios } = check([...folders, '--port', `'${adapter}'`]);
  const others = scenarios.filter((scenario) => scenario.status !== 'pass');
  assert.deepEqual([...new Set(others.map((scenario) => scenario.trouble))], ['unsupported']);
  assert.ok(others.every((scenario) => !scenario.name.includes('/')));
  assert.ok(scenarios.length - others.length > 30);
});
