// Our runtime against the recordings in fixtures/, and those recordings against the live reference.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { withoutScripts } from '../../formats/openbone/tests/documents.js';
import { check, fixture, root } from './harness.js';

test('our runtime replays every recording, which leaves no feature of any format out', () => {
  const run = check([fixture(''), '--traces', fixture('')]);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(run.report.not_compared, []);
  const unexercised = run.report.features.filter((row) => row.status !== 'passed');
  assert.deepEqual(
    unexercised.map((row) => `${row.format} ${row.feature}`),
    withoutScripts ? ['openbone script'] : [],
  );
});

test('the DragonBones recordings are what the live reference gives', () => {
  const folder = fixture('dragonbones');
  const driver = `node '${join(root, 'oracle/formats/dragonbones/driver/main.js')}'`;
  const run = check([folder, '--traces', folder, '--port', driver]);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(run.report.not_compared, []);
  assert.ok(run.scenarios.every((scenario) => !scenario.native_reference));
});
