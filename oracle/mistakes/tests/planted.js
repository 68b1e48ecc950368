// The tests that a format's catalogue of mistakes must pass.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { check, fixture, scratch } from '../../cli/tests/harness.js';
import { allMistakes, mistakesNamed } from '../catalogues.js';
import { checkMistake } from '../check.js';

/** `skips` gives the reasons why the mistakes of some features cannot be tried. */
export function testCatalogue(format, skips = {}) {
  const mistakes = mistakesNamed(format);
  const out = scratch();
  process.env.RIGPROOF_RELAY_TRACES = scratch();

  test('every feature has a mistake, and every mistake a name of its own', () => {
    const { features } = check([fixture(`${format}/${mistakes[0].folder}`)]).report;
    assert.notDeepEqual(features, []);
    const planted = mistakes.map(({ feature }) => feature);
    assert.deepEqual(
      features.filter(({ feature }) => !planted.includes(feature)),
      [],
    );
    assert.equal(new Set(allMistakes.map(({ name }) => name)).size, allMistakes.length);
  });

  test('with no mistake, the port passes', async () => {
    const { failures, broken } = await checkMistake({ format, name: 'control' }, [fixture(format)], out);
    assert.deepEqual([failures, broken], [0, undefined]);
  });

  for (const mistake of mistakes) {
    test(`${mistake.folder} catches ${mistake.name}`, { skip: skips[mistake.feature] }, async () => {
      const { failures, broken } = await checkMistake(mistake, [fixture(`${format}/${mistake.folder}`)], out);
      assert.equal(broken, undefined);
      assert.ok(failures > 0);
    });
  }
}
