// The driver runs the pinned core with its field helper written out. That must change nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { test } from 'node:test';
import { toLines } from '../../../cli/tests/harness.js';
import { evaluateWithPlainFields } from '../driver/plain-fields.js';
import { DRIVER, FIXTURES, scenariosOf } from './driver-client.js';

const PACKAGE = '@flyskypie/dragonbones-js';
const file = fileURLToPath(import.meta.resolve(PACKAGE));

function isAccessor(prototype, key) {
  if (prototype === null) return false;
  const own = Object.getOwnPropertyDescriptor(prototype, key);
  return own ? !own.writable : isAccessor(Object.getPrototypeOf(prototype), key);
}

test('every class has the same fields, and none hides an accessor', async () => {
  const packaged = await import(PACKAGE);
  const plain = evaluateWithPlainFields(readFileSync(file), file);
  assert.deepEqual(Object.keys(plain).sort(), Object.keys(packaged));
  assert.match(Function.prototype.toString.call(plain.Bone), /this\.offsetMode = /);
  const classes = Object.keys(packaged).filter((name) => typeof packaged[name] === 'function');
  assert.ok(classes.length > 50);
  for (const name of classes) {
    const fields = Object.keys(new packaged[name]());
    assert.deepEqual(Object.keys(new plain[name]()), fields, name);
    assert.deepEqual(
      fields.filter((key) => isAccessor(packaged[name].prototype, key)),
      [],
      name,
    );
  }
});

test('any other build is left alone', () => {
  assert.equal(
    evaluateWithPlainFields(Buffer.concat([readFileSync(file), Buffer.from(' ')]), file),
    undefined,
  );
});

test('the traces of all fixtures are the same to the byte', () => {
  const scenarios = FIXTURES.flatMap(scenariosOf);
  const input = toLines(
    scenarios.map((each) => ({ ...each, format: 'dragonbones', encodings: ['binary-1'] })),
  );
  const [plain, packaged] = [[], [file]].map((build) =>
    spawnSync(DRIVER[0], [DRIVER[1], ...build], { input, maxBuffer: 1 << 30 })
      .stdout.toString('latin1')
      .replace(/"producer":"[^"]*"/g, ''),
  );
  assert.ok(plain.split('{"end":').length > scenarios.length * 0.9);
  assert.ok(plain === packaged);
});
