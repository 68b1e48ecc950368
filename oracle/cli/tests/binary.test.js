// The binary encoding, from a port written after the manual to `dump`, `diff` and `--actual`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { BinaryWriter } from '../../run/node/binary-writer.js';
import { Output } from '../../run/node/output.js';
import { check, fixture, parseLines, rigproof, root, scratch, toLines, write } from './harness.js';
import { recordOf } from './plain-binary-writer.js';

const hero = fixture('dragonbones/hero');
const scenario = join(hero, 'walk-then-run.scenario.json');
const port = (...words) => [
  '--port',
  `node '${join(root, 'oracle/cli/tests/binary-port.js')}' ${words.join(' ')}`,
];

test('both writers give the specified bytes for a bone and an event', () => {
  const [zero, one, two] = ['0000000000000000', '000000000000f03f', '0000000000000040'];
  const parts = [
    'fb41000000', // A record of 65 bytes
    '00', // Frame 0
    '010304726f6f74', // One bone, with name and matrix: "root"
    ...[one, zero, zero, one, zero, two],
    '0105737461727400', // One event: "start", ""
    '00', // No further group
  ];
  const bytes = Buffer.from(parts.join(''), 'hex');
  const frame = { frame: 0, bones: { root: [1, 0, 0, 1, 0, 2] }, events: [{ type: 'start', name: '' }] };
  assert.deepEqual(recordOf(frame, ['bones', 'events']), bytes);
  const output = new Output();
  new BinaryWriter(output, ['bones', 'events']).write(frame);
  assert.deepEqual(output.bytes.subarray(0, output.size), bytes);
});

test('a port written after the manual is exact in every group', () => {
  const run = check([
    hero,
    '--filter',
    'walk-then-run',
    '--filter',
    'hero@setup',
    '--tolerance',
    'exact',
    ...port('none'),
  ]);
  assert.equal(run.status, 0, run.output);
  assert.deepEqual([run.scenarios.length, run.report.not_compared], [2, []]);
});

for (const [fault, message] of [
  ['vertex', /frame 2, slot .* vertex 1 y/],
  ['short', /short trace/],
  ['absurd', /claims 4,294,967,295 bytes/],
  ['unsupported', /answered unsupported: two-bone IK/],
  ['crash', /exited with status 3 after 2 frames/],
]) {
  test(`${fault} in a binary trace fails its scenario, and the run goes on`, () => {
    const two = ['--filter', 'hero/run', '--filter', 'walk-then-run', '--jobs', '1'];
    const run = check([hero, '--traces', hero, ...two, ...port(fault, 'hero/run')]);
    assert.deepEqual(
      run.scenarios.map(({ status }) => status),
      ['fail', 'pass'],
    );
    assert.match(run.output, message);
  });
}

test("the drivers' writer keeps odd values, and writes nothing of a frame that it refuses", () => {
  const fields = ['bones', 'slots', 'slot_details', 'tags'];
  const frameWith = (x) => ({
    bones: new Map([['龙 é', [x, 0, 0, 1, 5e-324, -Infinity]]]),
    slots: [{ name: 'x'.repeat(200), color: [1, 1, 1, x], vertices: new Float64Array([x, 1]), more: { x } }],
    tags: [null, true, false, 'é', new Map([['__proto__', x]])],
  });
  const output = new Output();
  const writer = new BinaryWriter(output, fields);
  const expected = [0, -0, NaN].map((x, frame) => {
    writer.write(frameWith(x));
    const {
      bones,
      slots: [slot],
      tags,
    } = frameWith(x);
    const plain = {
      frame,
      bones: Object.fromEntries(bones),
      slots: [{ ...slot, vertices: [x, 1] }],
      tags: tags.with(4, { ['__proto__']: x }),
    };
    return recordOf(plain, fields);
  });
  const size = output.size;
  assert.throws(() => writer.write(frameWith(null)), /null where a number is due/);
  assert.throws(() => writer.write({ ...frameWith(1), slots: undefined }), /"slots" is declared/);
  assert.equal(output.size, size);

  // `dump` writes a port's frames anew, so equal bytes there mean equal bits.
  const rewritten = (records) => {
    const header = toLines([{ trace: 1, format: 'dragonbones', fields, encoding: 'binary-1' }]);
    const file = write(
      join(scratch(), 'odd.trace'),
      Buffer.concat([Buffer.from(header), ...records, Buffer.from('{"end":3}\n')]),
    );
    const asked = write(join(scratch(), 'three.json'), {
      scenario: 1,
      asset: join(hero, 'hero_ske.json'),
      rig: 'hero',
      steps: [{ advance: 1, frames: 3 }],
    });
    const run = rigproof(['dump', asked, '--encoding', 'binary', '--port', `read -r line; cat '${file}'`], {
      encoding: 'buffer',
    });
    assert.equal(run.status, 0, String(run.stderr));
    return run.stdout;
  };
  assert.deepEqual(rewritten([output.bytes.subarray(0, size)]), rewritten(expected));
});

test('diff and --actual tell the encoding from the content', () => {
  const folder = scratch();
  const text = rigproof(['dump', scenario]).stdout;
  const bytes = rigproof(['dump', scenario, '--encoding', 'binary'], { encoding: 'buffer' }).stdout;
  assert.ok(bytes.length < text.length / 1.5);
  const lines = write(join(folder, 'lines.trace'), text);
  const binary = write(join(folder, 'binary.jsonl'), bytes);
  assert.equal(rigproof(['diff', lines, binary, '--tolerance', 'exact']).status, 0);
  assert.equal(rigproof(['diff', binary, write(join(folder, 'cut'), bytes.subarray(0, -20))]).status, 1);

  const asked = [scenario, '--traces', hero];
  const [{ id }] = parseLines(rigproof(['scenarios', ...asked]).stdout);
  write(join(folder, `${id}.trace`), bytes);
  assert.equal(check([...asked, '--actual', folder]).status, 0);
  write(join(folder, `${id}.jsonl`), text);
  assert.match(check([...asked, '--actual', folder]).scenarios[0].message, /wrote both/);
});
