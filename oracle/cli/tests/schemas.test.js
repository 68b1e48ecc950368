// The published schemas, against real output.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import {
  check,
  faultyPort,
  fixture,
  parseLines,
  readJson,
  rigproof,
  root,
  scratch,
  write,
} from './harness.js';

function validator(name, adjust = (schema) => schema) {
  const ajv = new Ajv({ strictTypes: false, allowUnionTypes: true });
  const validate = ajv.compile(adjust(readJson(join(root, `docs/schemas/${name}.schema.json`))));
  return {
    accepts: (data) => assert.ok(validate(data), ajv.errorsText(validate.errors)),
    refuses: (data) => assert.ok(!validate(data), JSON.stringify(data).slice(0, 200)),
  };
}

const scenarioFiles = readdirSync(fixture(''), { recursive: true })
  .filter((name) => name.endsWith('.scenario.json'))
  .map(fixture);

test('scenario', () => {
  const { accepts, refuses } = validator('scenario');
  const sent = parseLines(rigproof(['scenarios', fixture(''), '--traces', fixture('')]).stdout);
  assert.ok(sent.length > scenarioFiles.length);
  [...scenarioFiles.map(readJson), ...sent].forEach(accepts);
  refuses({ ...sent[0], steps: [{ advance: -1 }] });
  refuses({ ...sent[0], step: [] });
});

test('trace', () => {
  const { accepts, refuses } = validator('trace');
  const onePerFormat = new Map(
    scenarioFiles.map((file) => [file.slice(fixture('').length).split('/')[1], file]),
  );
  for (const file of [...onePerFormat.values(), fixture('dragonbones/hero/walk-then-run.scenario.json')]) {
    for (const side of ['native', 'reference']) {
      const run = rigproof(['dump', file, '--with', side]);
      assert.equal(run.status, 0, run.stderr);
      parseLines(run.stdout).forEach(accepts);
    }
  }
  refuses({ frame: 0, bones: { root: [1, 0, 0, 1] } });
  refuses({ frame: 0, events: [{ type: 'start' }] });
});

test('report', () => {
  // Readers must allow for new keys, but every key that we write must be described.
  const closed = (schema) =>
    JSON.parse(JSON.stringify(schema), (_, part) =>
      part?.required ? { ...part, additionalProperties: false } : part,
    );
  const { accepts, refuses } = validator('report', closed);
  const broken = write(join(scratch(), 'x_ske.json'), '{');
  const known = write(join(scratch(), 'known.txt'), 'hero/idle # why\nhero@setup\n');
  const hero = fixture('dragonbones/hero');
  const reports = [
    [hero, broken, '--expect', known, ...faultyPort('late-events-and-vertex', 'hero/idle')],
    [hero, '--tolerance', 'float32', '--shard', '1/4', ...faultyPort('crash')],
    [fixture('dragonbones/shared-deform'), '--defects', 'off', '--tolerance', 'exact'],
  ].map((args) => check(args).report);
  reports.forEach(accepts);
  refuses({ ...reports[0], assets: [{ ...reports[0].assets[0], status: 'fine' }] });
});
