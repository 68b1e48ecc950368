// Atlases as games ship them, and files on which the player throws.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, scratch, write } from '../../../cli/tests/harness.js';
import { dump, needsPlayer, scenarioFile, withPlayer } from './player.js';

const text = (feature) => readFileSync(fixture(`spriter/${feature}/${feature}.scml`), 'utf8');

test('the reference reads the regions in a project', needsPlayer, () => {
  const asset = fixture('spriter/project-region/project-region.scml');
  const [{ slots }] = dump({ asset, steps: [{ advance: 0 }] }, ['--with', 'reference', ...withPlayer]);
  assert.equal(slots[0].texture, 'sheet.png');
  assert.deepEqual(slots[0].trimmed.vertices, [4, 2, 34, 2, 34, 12, 4, 12]);
  assert.deepEqual(slots[0].uvs, [-2, 2, 38, 2, 38, 22, -2, 22]);
});

test('a region that neither side reads is not judged', () => {
  const { status, output } = check([
    write(join(scratch(), 'rig.scml'), text('project-region').replace('aw="30"', '')),
  ]);
  assert.equal(status, 2);
  assert.match(output, /does not read: an atlas region in the project that lacks `aw` or `ah`/);
});

test("both sides read an atlas like the player's own sample", needsPlayer, () => {
  const frames = ['bar', 'turned'].map((filename, i) => ({
    filename,
    frame: { x: 40 * i, y: 0, w: 40, h: 20 },
  }));
  const asset = write(join(scratch(), 'rig.scml'), text('atlas').replace('"bar.png"', '"arm/bar.png"'));
  const atlases = [write(join(asset, '../Atlas.json'), { frames, meta: { app: 'a packer' } })];
  const scenario = { asset, atlases, steps: [{ advance: 0 }] };
  const [{ slots }] = dump(scenario);
  assert.deepEqual([slots[1].texture, slots[1].uvs], ['Atlas.png', [40, 0, 80, 0, 80, 20, 40, 20]]);
  assert.equal(slots[0].texture, 'Atlas.png');
  const { status, output } = check([scenarioFile(scenario), ...withPlayer]);
  assert.equal(status, 0, output);
});

test('where the player throws, the cause is in words', needsPlayer, () => {
  const emptied = (feature, tag) =>
    text(feature).replace(new RegExp(`(<${tag}[^>]*>).*?(</${tag}>)`, 's'), '$1$2');
  const cases = {
    'a mainline without keys, as in "punch"': emptied('boxes', 'mainline'),
    'an event line without keys': emptied('events', 'eventline'),
    'a tag line without keys': emptied('tags', 'tagline'),
    'a character map with a target of -1': text('character-map').replace(
      /target_folder="0"/,
      'target_folder="-1"',
    ),
    'an object without an image': text('points')
      .replace(/<folder.*<\/folder>/s, '')
      .replace(/ folder="0" file="0"/g, '')
      .replace(/(<timeline id="\d+" name="[^"]*")>/g, '$1 object_type="point">'),
  };
  const folder = scratch();
  Object.values(cases).forEach((source, i) => write(join(folder, `${i}.scml`), source));
  const { status, output, report } = check([folder, ...withPlayer]);
  assert.equal(status, 2);
  assert.doesNotMatch(output, /TypeError|cannot name/);
  for (const cause of Object.keys(cases))
    assert.ok(
      JSON.stringify(report).replaceAll('\\"', '"').includes(`the player cannot read ${cause}`),
      cause,
    );
});
