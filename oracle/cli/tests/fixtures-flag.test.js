// --fixtures, which reaches the assets that come with rigproof.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, parseLines, rigproof, scratch, write } from './harness.js';

const namesIn = ({ report }) => report.assets.map(({ asset }) => asset);

test("a fixture has one name wherever rigproof is, and changes no other asset's", () => {
  const run = check([fixture('spriter/linear'), '--fixtures', 'spriter/spin,spriter/alpha']);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual(namesIn(run), [
    'fixtures/spriter/alpha/alpha.scml',
    'fixtures/spriter/spin/spin.scml',
    'linear.scml',
  ]);
});

test('a format stands for all of its fixtures', () => {
  const assets = parseLines(rigproof(['scenarios', '--fixtures', 'spriter']).stdout).map(
    ({ asset }) => asset,
  );
  assert.ok(new Set(assets).size > 50);
  assert.ok(assets.every((asset) => asset.includes(join('fixtures', 'spriter'))));
});

test('in rigproof.toml it adds to a folder that is typed, but not to a single file', () => {
  const cwd = scratch();
  write(join(cwd, 'rigproof.toml'), 'fixtures = "spriter/spin"');
  assert.deepEqual(namesIn(check([], { cwd })), ['fixtures/spriter/spin/spin.scml']);
  assert.equal(namesIn(check([fixture('spriter/linear')], { cwd })).length, 2);
  assert.deepEqual(namesIn(check([fixture('spriter/linear/linear.scml')], { cwd })), ['linear.scml']);
});

test('a wrong name, an empty one and no assets at all are refused', () => {
  for (const [args, complaint] of [
    [['--fixtures', 'spriter/spn'], /"spriter\/spn".*"spriter\/spin"/],
    [['--fixtures', '../examples'], /unknown fixture.*all, dragonbones, openbone, spriter/],
    [['--fixtures', ','], /--fixtures needs/],
    [[], /PATH or --fixtures is required/],
  ]) {
    const { status, stderr } = check(args);
    assert.equal(status, 2);
    assert.match(stderr, complaint);
  }
});
