// Each switch for a defect of the reference does something, and only where the report says so.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, root } from '../../../cli/tests/harness.js';

const fixtures = fixture('dragonbones');

test('each defect shows in its fixture when switched off, and nowhere that does not report it', () => {
  const { status, report, scenarios } = check([fixtures, '--traces', fixtures, '--defects', 'off']);
  assert.equal(status, 1);
  const unexplained = scenarios.filter(({ status, defects }) => status !== 'pass' && !defects?.length);
  assert.deepEqual(unexplained, []);

  const page = readFileSync(join(root, 'docs/dragonbones-quirks.md'), 'utf8');
  const section = page.slice(page.indexOf('## Defects'), page.indexOf('## Quirks'));
  const rows = [...section.matchAll(/^\| `([a-z-]+)` \|.*\| `([a-z-]+)` \|$/gm)];
  assert.ok(rows.length > 15);
  for (const [, defect, folder] of rows) {
    const own = report.assets
      .filter(({ asset }) => asset.startsWith(`${folder}/`))
      .flatMap((asset) => asset.scenarios);
    assert.ok(
      own.some(({ status, defects }) => status === 'fail' && defects.includes(defect)),
      defect,
    );
  }
});
