// The second binary fixture, whose twin the reference's own parser packs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { fixture, scratch } from '../../../cli/tests/harness.js';
import { ask, filesOf, scenariosOf } from './driver-client.js';

test('binary-5.6 is what its script writes, and plays as its JSON twin', () => {
  const binary = fixture('dragonbones/binary-5.6/binary-5.6_ske.dbbin');
  const written = join(scratch(), 'written.dbbin');
  const script = fileURLToPath(new URL('convert-to-dbbin.js', import.meta.url));
  execFileSync('node', [script, filesOf('binary-5.6').asset, written]);
  assert.ok(readFileSync(written).equals(readFileSync(binary)));
  const scenarios = scenariosOf('binary-5.6');
  const fromJson = ask(scenarios);
  assert.ok(fromJson.every(({ end }) => end > 0));
  assert.deepEqual(ask(scenarios.map((scenario) => ({ ...scenario, asset: binary }))), fromJson);
});
