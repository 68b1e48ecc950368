// --assets and --reference-port at their edges. examples/other-format has the usual way through.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv';
import {
  check,
  copyFixture,
  fixture,
  parseLines,
  readJson,
  rigproof,
  root,
  scratch,
  toLines,
  write,
} from '../../cli/tests/harness.js';
import { needsPlayer, player } from '../../formats/spriter/tests/player.js';

const scripted = (role) => `node '${join(root, 'oracle/run/tests/scripted-driver.js')}' ${role}`;
const outside = (glob = '*.anim', role = 'reference') => [
  ...['--assets', glob, '--reference-port', scripted(role)],
  ...['--fields', 'bones', '--jobs', '1'],
];
const port = ['--port', scripted('port')];

const at = (x) => [1, 0, 0, 1, x, 0];
const described = (rig = {}, rest = {}) => ({
  format: 'toy',
  rigs: [{ name: 'r', animations: [], ...rig }],
  ...rest,
});
const toy = (changes = {}) => ({
  describe: described(),
  reference: { frame: { bones: { root: at(0), arm: at(1) } } },
  ...changes,
});

function folderOf(files) {
  const folder = scratch();
  for (const [name, content] of Object.entries(files)) write(join(folder, name), content);
  return folder;
}

const scenarioOf = (steps) => ({ scenario: 1, asset: 'a.anim', steps: [...steps, { advance: 0 }] });

function assertRefused({ status, output }, pattern) {
  assert.equal(status, 2, output);
  assert.match(output, pattern);
}

test('a glob matches names at any depth, or with a slash any end of a path', () => {
  const cwd = folderOf({
    'a.anim': toy(),
    'rigs/b.anim': toy(),
    'rigs/deep/c.anim': toy(),
    'xrigs/d.anim': toy(),
  });
  const linked = join(scratch(), 'link');
  symlinkSync(cwd, linked);
  for (const [glob, expected] of [
    ['*.anim', 'abcd'],
    ['**/*.anim', 'abcd'],
    ['c.*', 'c'],
    ['rigs/*.anim', 'bc'],
    ['./rigs/**/*.anim', 'bc'],
    ['deep/*', 'c'],
    [`${linked}/xrigs/*.anim`, 'd'],
  ]) {
    const { stdout } = rigproof(['scenarios', '.', ...outside(glob)], { cwd });
    const found = parseLines(stdout).map(({ asset }) => asset.at(-6));
    assert.equal(found.join(''), expected, glob);
  }
});

test('a match is outside whatever it looks like, and known formats are still checked', () => {
  const folder = copyFixture('dragonbones/rotate');
  const skeleton = readJson(join(folder, 'rotate_ske.json'));
  write(join(folder, 'toys/a_ske.json'), { ...skeleton, ...toy() });
  write(join(folder, 'toys/b.json'), { ...scenarioOf([]), ...toy() });
  write(join(folder, 'toys/c.scenario.json'), { ...scenarioOf([]), asset: 'b.json' });
  const flags = [folder, ...outside('toys/*.json')];
  const sent = parseLines(rigproof(['scenarios', ...flags]).stdout).filter(({ format }) => format === 'toy');
  assert.deepEqual(
    sent.map(({ name }) => name),
    ['r@setup', 'r@setup', 'c'],
  );

  const run = check(flags);
  assertRefused(run, /a_ske\.json: is of a format .* so our runtime cannot play it; .* --port or --actual/);
  assert.deepEqual(
    run.report.assets.map(({ status }) => status),
    ['pass', 'error', 'error'],
  );
});

test('a glob that matches nothing is an error, though other assets pass', () => {
  const known = [fixture('spriter/linear')];
  const run = check([...known, ...outside()]);
  assertRefused(run, /--assets \*\.anim: matches no file in/);
  assert.ok(run.report.summary.passed > 0);

  const cwd = folderOf({ 'rigproof.toml': 'assets = "*.anim"\nreference-port = "false"\n' });
  assert.equal(check(known, { cwd }).status, 2);
  assert.equal(check([run.report.assets.at(-1).path], { cwd }).status, 0);
});

test('what cannot work is refused', () => {
  const cwd = folderOf({ 'a.anim': toy(), 's.scenario.json': scenarioOf([]) });
  symlinkSync('gone', join(cwd, 'lost.link'));
  for (const [args, pattern] of [
    [['check', '.', '--assets', '*.anim', ...port], /--assets needs --reference-port/],
    [['check', '.', '--reference-port', 'true', ...port], /--reference-port needs --assets/],
    [['check', '.', '--assets', '*.anim', '--reference-port', ' '], /--reference-port needs a command/],
    [['check', 'lost.link', ...outside('*.link'), ...port], /lost\.link: cannot be/],
    [['dump', 's.scenario.json', ...outside()], /a\.anim: .* pass --port or --with reference/],
    [['bench', 's.scenario.json', ...outside(), '--with', 'reference'], /a\.anim: .*`bench` cannot/],
    [['shrink', 's.scenario.json', ...outside(), ...port, '--out', scratch()], /a\.anim: .*`shrink` cannot/],
    [['explore', ...outside(), ...port], /`explore` cannot generate/],
  ]) {
    assertRefused(rigproof(args, { cwd }), pattern);
  }
});

test("a driver's mistake names the file and the cause, and is never the port's", () => {
  const describing = (...parts) => toy({ describe: described(...parts) });
  const lasting = (duration) => describing({ animations: [{ name: 'a', duration }] });
  const twice = (thing) => [thing, thing];
  const cases = [
    [describing({}, { format: undefined }), /broken answer to `describe`: it needs "format"/],
    [describing({}, { format: 7 }), /format: expected a string/],
    [describing({}, { format: 'Spriter' }), /"Spriter", which rigproof knows/],
    [describing({}, { catalog: 2 }), /version 1/],
    [describing({}, { rigs: [] }), /holds no rig/],
    [describing({}, { rigs: twice(described().rigs[0]) }), /rig "r" is listed twice/],
    [describing({ animations: twice({ name: 'a', duration: 1 }) }), /"r\/a" is listed twice/],
    [describing({ parents: { a: 'arm', arm: 'root', root: 'arm' } }), /cycle through "arm"/],
    [describing({ parents: { arm: 'arm' } }), /cycle through "arm"/],
    [describing({ parents: { arm: 'rot' } }), /unknown bone "rot"/],
    [describing({ parents: { leg: 'root' } }), /unknown bone "leg"/],
    [describing({ parents: { arm: 0 } }), /parents\.arm: expected a string/],
    ...[-1, 1e300, 'NaN', 'Infinity'].map((duration) => [lasting(duration), /expected seconds from 0/]),
    [toy({ describe: { error: 'bad magic' } }), /answered with an error: bad magic/],
    [toy({ describe: 'die' }), /exited with status 3.*`describe`[^]*out of luck/],
    [toy({ reference: 'die', port: toy().reference }), /the reference exited with status 3/],
    [
      toy({ reference: { ...toy().reference, header: { format: 'other' } }, port: toy().reference }),
      /the reference gave a trace of the format "other", but described "toy"/,
    ],
  ];
  const files = Object.fromEntries(cases.map(([asset], i) => [`${i}.anim`, asset]));
  const { status, report } = check([folderOf({ ...files, 'good.anim': toy() }), ...outside(), ...port]);
  assert.deepEqual([status, report.summary.passed, report.summary.failed], [2, 1, 0]);
  cases.forEach(([, pattern], i) => {
    const { message: error, scenarios } = report.assets.find(({ asset }) => asset === `${i}.anim`);
    assert.match(error || scenarios[0].message, pattern);
    assert.ok(!error || error.includes(`${i}.anim: `), error);
  });
});

for (const stage of ['describe', 'reference']) {
  test(`a driver that always hangs in "${stage}" is given up`, () => {
    const files = Object.fromEntries([...'abcde'].map((name) => [`${name}.anim`, toy({ [stage]: 'hang' })]));
    const run = check([folderOf(files), ...outside().slice(0, -1), '2', ...port, '--timeout', '1']);
    assertRefused(run, /a\.anim[^]*the reference timed out[^]*e\.anim[^]*was not asked/);
  });
}

test('further steps pass through, while the shared ones are checked', () => {
  const steps = [
    { skin: 'red', fade: 0.5 },
    { track: [1, { a: null }], play: 'a' },
  ];
  const cwd = folderOf({
    'a.anim': toy({ describe: described({ animations: [{ name: 'a', duration: 1 }] }) }),
    'own.scenario.json': scenarioOf(steps),
    'typo.scenario.json': scenarioOf([{ play: 'b' }]),
  });
  const sent = (...flags) => rigproof(['scenarios', 'own.scenario.json', ...outside(), ...flags], { cwd });
  assert.deepEqual(parseLines(sent('--without', 'fade').stdout)[0].steps.slice(0, 2), steps);
  for (const word of ['skin', 'play:track'])
    assert.deepEqual(sent('--without', word), { status: 0, stdout: '', stderr: '', output: '' });
  assertRefused(
    check(['typo.scenario.json', ...outside(), ...port], { cwd }),
    /typo\.scenario\.json.*animation "b"/,
  );
});

test("float32's allowance follows a bone's parents, and a slot's is as without them", () => {
  const frameWith = (off) => ({
    frame: {
      bones: { far: at(999999), near: at(off.near ?? 0), free: at(off.free ?? 0), root: at(0) },
      slots: [{ name: 's', color: [1, 1, 1, 1], vertices: [off.slot ?? 0, 0] }],
    },
  });
  const parents = { far: 'root', near: 'far', free: 'root', root: null };
  const asset = (off, rig = { parents }) => ({
    describe: described(rig),
    reference: frameWith({}),
    port: frameWith(off),
  });
  const folder = folderOf({
    'a.anim': asset({ near: 0.5 }),
    'b.anim': asset({ near: 0.5 }, {}),
    'c.anim': asset({ free: 0.03 }),
    'd.anim': asset({ slot: 0.03 }),
    'e.anim': asset({ slot: 0.5 }),
  });
  const { report } = check([folder, ...outside(), ...port, '--tolerance', 'float32']);
  assert.deepEqual(
    report.assets.map(({ status }) => status),
    ['pass', 'fail', 'fail', 'pass', 'fail'],
  );
});

test("steps are exact in the driver's unit of time", () => {
  const stepsIn = (units) => {
    const describe = described({ animations: [{ name: 'a', duration: 1 }] }, { units_per_second: units });
    const { stdout } = rigproof([
      'scenarios',
      folderOf({ 'a.anim': toy({ describe }) }),
      ...outside(),
      '--filter',
      'r/a',
    ]);
    return parseLines(stdout)[0].steps.at(-1);
  };
  const isExact = ({ advance, frames }) => Math.fround(advance * 1000 * frames) === advance * 1000 * frames;
  assert.deepEqual([1, 1000].map(stepsIn).map(isExact), [false, true]);
});

test('only a driver with an identity is cached, and apart from other commands', () => {
  const flags = [folderOf({ 'a.anim': toy() }), ...port, '--cache', scratch()];
  const found = (role) => check([...flags, ...outside('*.anim', role)]).stdout.match(/(\d) of 1 ref/)[1];
  const roles = ['reference', 'reference', 'reference v1', 'reference v1', 'other v1'];
  assert.equal(roles.map(found).join(''), '00010');
});

test("the driver's text stays text", () => {
  const name = '<img src=x> | `b` [c](d) \u001b[2J';
  const frame = (x) => ({ frame: { bones: { [name]: at(0), arm: at(x) } } });
  const describe = described({ name, parents: { arm: name } }, { format: name, warnings: [name] });
  const run = check([
    folderOf({ 'a.anim': { describe, reference: frame(0), port: frame(1) } }),
    ...outside(),
    ...port,
  ]);
  assert.deepEqual([run.status, run.report.assets[0].format], [1, name]);
  assert.ok(!run.output.includes('\u001b'));
  for (const file of readdirSync(run.out).filter((file) => file !== 'report.json'))
    assert.ok(!readFileSync(join(run.out, file), 'utf8').includes('<img src=x>'), file);
});

const ajv = new Ajv({ strictTypes: false, allowUnionTypes: true });
// Readers ignore further keys, but each that a driver of ours writes must be described.
const closed = (_, part) => (part?.required ? { ...part, additionalProperties: false } : part);
ajv.addSchema(JSON.parse(readFileSync(join(root, 'docs/schemas/describe.schema.json'), 'utf8'), closed), 'd');

for (const [name, command, folder, ending, options] of [
  ['DragonBones', ['node', 'oracle/formats/dragonbones/driver/main.js'], fixture('dragonbones'), '_ske.json'],
  [
    'Spriter',
    ['node', 'oracle/formats/spriter/driver/main.js', player],
    fixture('spriter'),
    '.scon',
    needsPlayer,
  ],
  ['Stick', ['python3', '-B', 'examples/other-format/driver.py'], join(root, 'examples'), '.stick'],
]) {
  test(`the schema fits the answers of the ${name} driver`, options, () => {
    const assets = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(ending));
    const requests = [...assets, 'missing'].map((file) => ({
      describe: 1,
      asset: join(folder, file),
      atlases: [],
    }));
    const input = toLines([{ identify: 1 }, ...requests]);
    const [identity, ...answers] = parseLines(
      spawnSync(command[0], command.slice(1), { cwd: root, input, encoding: 'utf8' }).stdout,
    );
    const accepts = (part, data) => assert.ok(ajv.validate(part, data), ajv.errorsText());
    accepts('d#/definitions/request', requests[0]);
    accepts('d#/definitions/identity', identity);
    answers.forEach((answer) => accepts('d', answer));
    assert.deepEqual(
      [answers.length, 'rigs' in answers[0], 'error' in answers.at(-1)],
      [requests.length, true, true],
    );
    assert.ok(!ajv.validate('d', { ...answers[0], rigs: described({ animations: [{ name: 'a' }] }).rigs }));
  });
}
