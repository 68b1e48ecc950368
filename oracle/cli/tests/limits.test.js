import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ABSURD_FILES, argumentsFor, GOOD_TRACE } from '../fuzz/absurd-files.js';
import { check, copyFixture, rigproof, scratch, write } from './harness.js';

const files = ABSURD_FILES.filter(({ large }) => !large);
const isChecked = ({ name }) => !/\.(jsonl|txt)$/.test(name);

test('each asset and scenario past a limit is refused by name, and the others are still checked', () => {
  const folder = scratch();
  const absurd = files.filter(isChecked);
  for (const [index, { name, content }] of absurd.entries()) {
    write(join(folder, `case-${index}`, name), content());
    if (name.endsWith('.scenario.json'))
      copyFixture('dragonbones/rotate', join(folder, `case-${index}/good`));
  }
  const { status, report } = check([folder]);
  assert.equal(status, 2);
  assert.ok(report.summary.passed > 0);
  assert.equal(report.summary.failed, 0);
  const errors = report.assets.flatMap((asset) => [asset, ...asset.scenarios]).map(({ message }) => message);
  for (const [index, { name, cause, title }] of absurd.entries()) {
    assert.match(errors.find((error) => error?.includes(`case-${index}/${name}: `)) ?? '', cause, title);
  }
});

for (const { name, title, content, cause } of files.filter((file) => !isChecked(file))) {
  test(`${name} with ${title} is refused`, () => {
    const cwd = scratch();
    copyFixture('dragonbones/rotate', join(cwd, 'good'));
    write(join(cwd, 'good/trace.jsonl'), GOOD_TRACE);
    write(join(cwd, name), content());
    const { status, output } = rigproof(argumentsFor(name), { cwd });
    assert.equal(status, 2);
    assert.ok(output.includes(name), output);
    assert.match(output, cause);
  });
}

test('an OpenBone document named .json that was cut short is an error', () => {
  const cut = write(join(scratch(), 'hero.json'), '{"format": "openbone", "skeleton": {"bones": [');
  const { status, output } = check([join(cut, '..')]);
  assert.equal(status, 2);
  assert.match(output, /hero\.json: line 1, column 47: the JSON ends too early/);
});
