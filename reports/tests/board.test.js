// `rigproof board`, as far as it takes no browser.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DOMParser } from '@xmldom/xmldom';
import { root, scratch, write } from '../../oracle/cli/tests/harness.js';
import { board, refuse, runOf, shift, variantOf } from './board-runs.js';

const good = runOf(['--name', 'good']);
const partial = runOf(['--name', 'partial', '--without', 'fade'], {
  'two_bones/reach': refuse,
  'arm/swing': shift(2),
});
const scoreOf = ({ passed, failed, refused, not_compared }) => [passed, failed, refused, not_compared];
const badgeOf = (site, name) =>
  new DOMParser().parseFromString(
    readFileSync(join(site.out, 'badges', `${name}.svg`), 'utf8'),
    'image/svg+xml',
  );
const titleOf = (svg) => svg.getElementsByTagName('title')[0].textContent;

test('passed, failed, refused and not compared are kept apart, in the table and on the badges', () => {
  const site = board([good, join(partial, 'report.json')]);
  assert.equal(site.status, 0, site.output);
  const { ports, formats } = site.read();
  assert.deepEqual(ports.map(scoreOf), [
    [4, 0, 0, 0],
    [1, 1, 1, 1],
  ]);
  assert.deepEqual(
    formats[0].totals.flatMap(({ marks }) => marks),
    [],
  );
  const cells = (name) => formats[0].features.find(({ feature }) => feature === name).cells;
  assert.deepEqual(
    cells('ik').map(({ status }) => status),
    ['passed', 'refused'],
  );
  assert.deepEqual(
    cells('fade').map(({ status }) => status),
    ['passed', 'not compared'],
  );
  assert.match(ports[1].causes[cells('ik')[1].causes[0].cause].title, /unsupported: IK/);
  assert.equal(titleOf(badgeOf(site, 'good')), 'good: 4/4 passed');
  assert.equal(titleOf(badgeOf(site, 'partial')), 'partial: 1/4 passed');
});

test('a port is named after its producer, and its badge says which groups it was judged on', () => {
  const bonesOnly = (_, [header]) => Object.assign(header, { producer: 'mine-0.1', fields: ['bones'] });
  const site = board([runOf(['--fields', 'bones'], new Proxy({}, { get: () => bonesOnly }))]);
  assert.equal(titleOf(badgeOf(site, 'mine-0.1')), 'mine-0.1: 4/4 passed, bones only');
});

test('the reports of one port are its trend, and the last one is its score', () => {
  const runs = [partial, good].map((run) => variantOf(run, { name: 'mine' }));
  const [port, ...others] = board([...runs, variantOf(good, { name: 'mine', tolerance: 'float32' })]).read()
    .ports;
  assert.deepEqual([others, scoreOf(port)], [[], [4, 0, 0, 0]]);
  assert.deepEqual(
    port.trend.map(({ passed, marks }) => [passed, ...marks]),
    [[1], [4], [4, 'other tolerance: float32, not double']],
  );
});

test('a report on other assets, tolerances or references is marked, and one from another folder is not', () => {
  const eachAsset = (edit) => (report) => report.assets.forEach(edit);
  const eachScenario = (edit) => eachAsset(({ scenarios }) => scenarios.forEach(edit));
  const variants = [
    [
      /^$/,
      {},
      eachAsset((asset) => Object.assign(asset, { path: `/ci/${asset.asset}`, asset: `art/${asset.asset}` })),
    ],
    [/^$/, {}, eachScenario((each) => (each.reference = each.reference.replace('a recording of ', '')))],
    [/lacks 1 of the 4 scenarios/, {}, (report) => report.assets.shift()],
    [/other contents in 1 asset/, {}, (report) => (report.assets[0].digest = '0123456789abcdef')],
    [/other tolerance: double with positions ±0.5/, { position_tolerance: 0.5 }],
    [/other reference: JS 5.6/, {}, eachScenario((each) => (each.reference = 'JS 5.6'))],
    [/other judge: --judge either/, { judge: 'either' }],
  ];
  const reports = variants.map(([, changes, edit], i) =>
    variantOf(good, { name: `port ${i}`, ...changes }, edit),
  );
  const [standard, ...totals] = board([good, ...reports]).read().formats[0].totals;
  assert.deepEqual(standard.marks, []);
  variants.forEach(([mark], i) => assert.match(totals[i].marks.join(), mark));
});

test('ports agree against the reference only if they give the same value', () => {
  const [twin, other] = [2.00001, 5].map((by) => runOf(['--name', `by ${by}`], { 'arm/swing': shift(by) }));
  const found = (...reports) => {
    const { agreements, partial_agreements } = board(reports).read();
    return [agreements, partial_agreements].map((list) =>
      list.map(({ scenario, ports, dissenting }) => [scenario, ports, dissenting]),
    );
  };
  assert.deepEqual(found(partial, twin), [[['arm/swing', ['partial', 'by 2.00001'], []]], []]);
  assert.deepEqual(found(partial, good, twin, other), [
    [],
    [['arm/swing', ['partial', 'by 2.00001'], ['good', 'by 5']]],
  ]);
  assert.deepEqual(found(partial, partial, other), [[], []]);
});

test("the first release's report loads, and a broken one is named beside the others", () => {
  const broken = [
    write(join(scratch(), 'cut.json'), readFileSync(join(good, 'report.json'), 'utf8').slice(0, 500)),
    variantOf(good, { assets: [{ asset: 7 }] }),
    join(scratch(), 'absent'),
  ];
  const site = board([...broken, join(root, 'oracle/cli/tests/released-files/shard-1'), good]);
  assert.equal(site.status, 2);
  for (const path of broken) assert.ok(site.stderr.includes(path), site.stderr);
  assert.deepEqual(
    site.read().broken.map(({ report }) => report),
    broken,
  );
  assert.equal(titleOf(badgeOf(site, 'adapter')), './adapter: 0/2 passed, shard 1/2');
  assert.equal(site.read().ports.length, 2);

  const none = board(broken);
  assert.deepEqual([none.status, existsSync(none.out)], [2, false]);
});

test('names stay text in the badges, and each gets a file of its own within the folder', () => {
  const names = ['../../a', 'a', 'A', '<script>alert(1)</script> & "x"\u0001', '..', 'é'.repeat(300)];
  const site = board(names.map((name) => variantOf(good, { name })));
  const stems = ['a-3', 'a', 'A-2', 'script-alert-1-script-x', 'port', 'é'.repeat(50)];
  assert.deepEqual(
    site.read().ports.map(({ badge }) => badge),
    stems.map((stem) => `badges/${stem}.svg`),
  );
  assert.deepEqual(readdirSync(join(site.out, '..')), ['site']);
  const svg = badgeOf(site, stems[3]);
  assert.equal(titleOf(svg), '<script>alert(1)</script> & "x"\\x01: 4/4 passed');
  assert.equal(svg.getElementsByTagName('script').length, 0);
});

test('it overwrites only a board, and removes only the badges of ports that have left', () => {
  const page = readFileSync(join(good, 'index.html'));
  assert.equal(board([good], good).status, 2);
  assert.deepEqual([readFileSync(join(good, 'index.html')), existsSync(join(good, 'badges'))], [page, false]);

  const { out } = board([good, partial]);
  write(join(out, 'badges/logo.svg'), '<svg/>');
  assert.equal(board([good], out).status, 0);
  assert.deepEqual(readdirSync(join(out, 'badges')).sort(), ['good.svg', 'logo.svg']);
});
