// Each switch for a defect of the reference does something, and only where the report says so.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fixture } from '../../../cli/tests/harness.js';

const fixtures = fixture('dragonbones');

const FIXTURE_OF_DEFECT = {
  'shared-deform': 'shared-deform',
  'deform-reset': 'deform-reset',
  'stale-deform': 'stale-deform',
  'stale-placement': 'stale-placement',
  'linked-mesh': 'linked-mesh',
  'null-display': 'null-display',
  'curve-segments': 'multi-bezier',
  'curve-ends': 'curve-ends',
  'keys-past-end': 'keys-past-end',
  'ik-hold-key': 'ik-hold-key',
  'additive-ignored': 'additive',
  'nested-alpha': 'nested-alpha',
  'empty-slot': 'empty-slot',
  'stale-box': 'stale-box',
  'polygon-bounds': 'polygon-bounds',
  'vertical-hit': 'vertical-hit',
  'path-vertices': 'path-vertices',
  'path-overrun': 'path-overrun',
  'surface-cells': 'surface-cells',
  'wrapped-offset': 'wrapped-offset',
  'skew-long-way': 'skew-long-way',
  'stuck-display': 'game-outfit',
  'nested-namesake': 'game-outfit',
  'skinless-donor': 'game-animations',
  'partial-scale': 'game-scale',
};

test('each defect shows in its fixture when switched off, and nowhere that does not report it', () => {
  const { status, report, scenarios } = check([fixtures, '--traces', fixtures, '--defects', 'off']);
  assert.equal(status, 1);
  const unexplained = scenarios.filter(({ status, defects }) => status !== 'pass' && !defects?.length);
  assert.deepEqual(unexplained, []);

  const reported = new Set(scenarios.flatMap(({ defects }) => defects ?? []));
  assert.deepEqual([...reported].sort(), Object.keys(FIXTURE_OF_DEFECT).sort());
  for (const [defect, folder] of Object.entries(FIXTURE_OF_DEFECT)) {
    const own = report.assets
      .filter(({ asset }) => asset.startsWith(`${folder}/`))
      .flatMap((asset) => asset.scenarios);
    assert.ok(
      own.some(({ status, defects }) => status === 'fail' && defects.includes(defect)),
      defect,
    );
  }
});
