// Spriter files through the command line: finding them, choosing a reference, and refusing bad ones.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { check, fixture, rigproof, root, scratch, write } from '../../../cli/tests/harness.js';
import { dump, needsPlayer, scenarioFile, withPlayer } from './player.js';

const asset = (feature) => fixture(`spriter/${feature}/${feature}.scml`);
const text = (feature) => readFileSync(asset(feature), 'utf8');
const scon = () => readFileSync(fixture('spriter/robot/robot.scon'), 'utf8');

/** The fixtures that the player cannot judge, each with the defect that it must name. */
const UNJUDGED = {
  blend: 'no-blending',
  'eased-sub-entity': 'no-sub-entities',
  'empty-character-map': 'empty-character-map',
  'object-metadata': 'object-metadata',
  reverse: 'no-reverse',
  'reverse-and-fade': 'no-(reverse|blending)',
  'sub-entity': 'no-sub-entities',
  'unusual-layout': 'unusual-layout',
};

test('the fixtures pass without a player, and our own recordings are labelled', () => {
  const { status, output } = check([fixture('spriter')]);
  assert.equal(status, 0, output);
  assert.match(output, /regression/);
});

test('a file with neither a player nor a recording is not judged', () => {
  const file = write(join(scratch(), 'rig.scml'), text('linear'));
  const alone = check([file]);
  assert.equal(alone.status, 2);
  assert.match(alone.output, /SBCGames\/Spriter-Player-for-Phaser.*--reference spriter=PATH/);
  assert.equal(check([file, '--reference', 'spriter=native']).status, 2);

  const port = `node '${join(root, 'oracle/formats/spriter/tests/faulty-port.js')}'`;
  const ported = check([file, '--reference', 'spriter=native', '--port', port, '--filter', 'rig/move']);
  assert.equal(ported.status, 0, ported.output);
  assert.match(ported.output, /our native runtime is the yardstick/);
});

test('a file that is not the player is called so', () => {
  const other = write(join(scratch(), 'other.js'), 'var x = 1;');
  const { status, output } = check([asset('linear'), '--reference', `spriter=${other}`]);
  assert.equal(status, 2);
  assert.match(output, /other\.js is not Spriter\/dist\/spriter\.js/);
});

test('files are recognised by content, broken ones too', () => {
  const folder = scratch();
  write(join(folder, 'a.xml'), text('linear').replace('<spriter_data', '<!-- <note> -->\n<spriter_data'));
  write(join(folder, 'b.json'), scon());
  write(join(folder, 'cut.json'), scon().slice(0, 2000));
  write(join(folder, 'cut.xml'), text('linear').slice(0, 400));
  write(join(folder, 'EMPTY.SCML'), '');
  write(join(folder, 'other.xml'), '<notes><spriter_data/></notes>');
  write(join(folder, 'other.json'), { about: { entity: 1, mainline: 2 } });
  const { status, report, output } = check([folder]);
  assert.equal(status, 2);
  assert.deepEqual(report.assets.map((found) => found.asset).sort(), [
    'EMPTY.SCML',
    'a.xml',
    'b.json',
    'cut.json',
    'cut.xml',
  ]);
  assert.match(output, /cut\.xml: line \d+: the XML ends early/);
  assert.match(output, /cut\.json: line \d+/);
});

test('a trace has the fields of the corpus dumps', () => {
  const [frame] = dump({ asset: asset('boxes'), steps: [{ play: 'punch' }, { advance: 0 }] });
  assert.equal(frame.time, 0);
  assert.equal(frame.slots[0].image, 'bar.png');
  assert.deepEqual(frame.boxes.hit.pivot, [0, 0.5]);
  assert.deepEqual(frame.boxes.hit.matrix.slice(4), [100, 0]);
});

test('a bad step is explained', () => {
  for (const [step, message] of [
    [{ flip: 'z' }, /x, y, xy or none/],
    [{ place: [1] }, /two numbers/],
    [{ character_map: 'rund' }, /did you mean "round"/],
    [{ fade: 'hold', layer: 1 }, /no layers/],
    [{ stop: 'hole' }, /did you mean "hold"/],
  ]) {
    const run = rigproof([
      'dump',
      scenarioFile({ asset: asset('character-map'), steps: [step, { advance: 0 }] }),
    ]);
    assert.equal(run.status, 2);
    assert.match(run.output, message);
  }
});

test('the live player agrees on every fixture that it can judge', needsPlayer, () => {
  const judged = readdirSync(fixture('spriter')).filter((folder) => !(folder in UNJUDGED));
  const { status, output } = check([...judged.map((folder) => fixture(`spriter/${folder}`)), ...withPlayer]);
  assert.equal(status, 0, output);
});

for (const [folder, defect] of Object.entries(UNJUDGED)) {
  test(`the live player says that it cannot judge ${folder}`, needsPlayer, () => {
    const { status, output } = check([fixture(`spriter/${folder}`), ...withPlayer]);
    assert.equal(status, 2);
    assert.match(output, new RegExp(`the reference cannot judge this.*defect ${defect}\\)`));
  });
}

test('both sides read other encodings and repeated names alike', needsPlayer, () => {
  const folder = scratch();
  for (const [encoding, name] of [
    ['ISO-8859-1', '\xe9\x80'],
    ['windows-1251', '\xf0\xf3\xea\xe0'],
    ['GB2312', '\xca\xd6'],
    ['Shift_JIS', '\x8e\xe8'],
  ]) {
    const source = text('parenting')
      .replace('UTF-8', encoding)
      .replace(/upper|lower/g, name);
    write(join(folder, `${encoding}.scml`), Buffer.from(source, 'latin1'));
  }
  write(join(folder, 'twins.scml'), text('entities').replace('second', 'first'));
  const { status, output } = check([folder, ...withPlayer]);
  assert.equal(status, 0, output);
});
