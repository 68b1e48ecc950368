// index.html in Chromium, and users' text in every report.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  check,
  faultyPort,
  fixture,
  parseLines,
  readJson,
  rigproof,
  root,
  scratch,
  toLines,
  write,
} from '../../oracle/cli/tests/harness.js';
import { colorsOf, isOnScreen, open, textsOf } from './browser.js';
import { mixedRun } from './mixed-run.js';

/** How many of the stage's pixels are drawn at all, and in each side's colour. */
const inkOf = (page) =>
  page.locator('.stage').evaluate(async (canvas) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const ink = { any: 0, blue: 0, orange: 0 };
    const near = (at, color) => color.every((channel, i) => Math.abs(data[at + i] - channel) < 12);
    for (let at = 0; at < data.length; at += 4) {
      ink.any += data[at + 3] > 0;
      ink.blue += near(at, [0x16, 0x68, 0xd9, 255]);
      ink.orange += near(at, [0xe8, 0x59, 0x0c, 255]);
    }
    return ink;
  });

const mixed = mixedRun();
const hero = mixed.assetNamed('hero_ske.json');
const show = (scenario, asset = hero, screen = undefined) => open(mixed.out, { asset, scenario }, screen);
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const listed = async (page) =>
  (await textsOf(page, '#assets [aria-expanded]')).map((name) => name.split('/').at(-1));
const scenarioNames = async (page) =>
  (await textsOf(page, '.inner td.name')).map((text) => text.split(' ')[0]);
const panelTitle = (page, name) => page.locator('.panel h3', { hasText: ` ${name} ` }).waitFor();

test('a partial port: refused features, no pass that nothing showed, and no error of nothing', async () => {
  const assets = [
    'dragonbones/all-in-one',
    'dragonbones/format-4.5',
    'dragonbones/ik',
    'dragonbones/rotate',
    'openbone/mesh',
  ];
  const filters = ['arm@setup', 'arm/wave', 'arm/swing', 'two_bones/reach', 'mesh/flex'].flatMap((name) => [
    '--filter',
    name,
  ]);
  const port = `python3 '${join(root, 'examples/python/adapter.py')}'`;
  const run = check([
    ...assets.map(fixture),
    ...filters,
    '--traces',
    fixture(''),
    '--fields',
    'bones',
    '--port',
    port,
  ]);
  const page = await open(run.out);
  assert.match(await page.textContent('h1'), /all refused as unsupported/);
  const header = await page.textContent('header');
  assert.match(header, /No openbone scenario here had an independent reference/);
  assert.doesNotMatch(header, /compared with a recording/);
  const row = page.locator('#assets tr', { hasText: 'ik_ske.json' });
  assert.equal(await row.locator('[data-title="worst error"]').textContent(), '—');

  await page.getByRole('link', { name: 'Features' }).click();
  assert.ok(await isOnScreen(page.locator('#features .totals')));
  assert.match(await page.textContent('#features .totals'), /\d+ features: \d+ refused .* \d+ passed/);
  await page.getByLabel('Filter by feature').fill('dragonbones ');
  const featuresThatAre = async (status) => {
    await page.getByLabel('Show features').selectOption(status);
    return textsOf(page, '#features td.name');
  };
  const refused = await featuresThatAre('refused');
  assert.ok(refused.includes('ik') && refused.includes('all-in-one'), String(refused));
  assert.ok((await featuresThatAre('passed')).includes('rotate'));
});

test('every status has its row, its filter and its account', async () => {
  const page = await show('hero/idle');
  assert.match(
    await page.textContent('.panel .notice'),
    /Worse than listed: bones\/position from frame 2 by 30/,
  );
  for (const [word, name, account] of [
    ['worse than listed', 'hero/idle', /small/],
    ['refused', 'hero/idle@boundary', /unsupported: idling.*comparednothing/s],
    ['expected', 'hero/run@boundary', /a slip/],
    ['unexpected-pass', 'hero@setup', /is listed as a known failure/],
    ['skipped', 'walk-then-run', /needs fade/],
  ]) {
    await page.getByLabel('Status').selectOption(word);
    assert.deepEqual(await scenarioNames(page), [name]);
    await page.click('.inner a');
    await panelTitle(page, name);
    assert.match(await page.textContent('.panel'), account);
  }
  await page.getByLabel('Status').selectOption('error');
  assert.match(await page.textContent('#assets tbody'), /broken.scenario.json.*ends too early/);
  await press(page, '1 fixed');
  assert.deepEqual(await textsOf(page, '.inner td.name'), ['hero/walk@boundary fixed']);
  assert.match(await page.textContent('.notes'), /1 refused as unsupported, 1 skipped/);
});

test('a run that left nothing out says so, and names the defects that the port has', async () => {
  const run = check([fixture('dragonbones/shared-deform'), '--traces', fixture(''), '--judge', 'either']);
  const page = await open(run.out);
  assert.match(await page.textContent('.notes'), /^Not comparedNothing\..*under test has: shared-deform/);
  assert.match(readFileSync(join(run.out, 'summary.md'), 'utf8'), /Not compared: nothing/);
});

test('assets sort, stay open under a filter, and are filtered by their reference', async () => {
  const page = await show('hero/walk');
  const title = page.getByRole('button', { name: /^asset/ });
  await title.click();
  const ascending = await listed(page);
  await title.click();
  assert.deepEqual(await listed(page), ascending.toReversed());
  const search = page.getByLabel('Filter by asset');
  await search.fill(' HERO/WALK ');
  assert.deepEqual(await scenarioNames(page), ['hero/walk', 'hero/walk@boundary']);
  assert.match((await textsOf(page, '.inner .reference'))[0], /a recording of DragonBones JS/);
  await search.fill('');
  await page.getByLabel('Reference').selectOption('not independent');
  assert.deepEqual(await listed(page), ['mesh.obone']);
  assert.match(await page.textContent('#assets .reference'), /not independent/);
});

test('a link, a reload and Back lead to the failure, with its picture in view and the focus on it', async () => {
  const page = await show('hero/run@boundary');
  const isFocused = (selector) =>
    page.waitForFunction((each) => document.activeElement.matches(each), selector);
  await page.getByRole('link', { name: 'Assets' }).click();
  await page.getByRole('link', { name: 'hero/walk', exact: true }).click();
  await panelTitle(page, 'hero/walk');
  await isFocused('#scenario');
  assert.ok(await isOnScreen(page.locator('.stage')));
  await press(page, 'Next frame');
  await page.reload();
  await panelTitle(page, 'hero/walk');
  assert.equal(await page.textContent('output'), 'frame 11');
  await page.getByRole('link', { name: 'hero/idle', exact: true }).click();
  await panelTitle(page, 'hero/idle');
  await page.goBack();
  await panelTitle(page, 'hero/walk');

  await open(mixed.out);
  await page.locator('.cause').nth(1).click();
  await isFocused('#scenario');
  await page.goBack();
  await isFocused('.cause:nth-child(2)');
  assert.equal(await page.locator('.cause').first().getAttribute('aria-current'), 'true');
  await show('gone');
  assert.match(await page.textContent('#scenario'), /gone is not on this page/);
});

test('a failure after frame 0 steps, plays, returns to its first wrong frame, and copies its command', async () => {
  const page = await show('hero/walk');
  assert.equal(await page.textContent('output'), 'frame 10');
  assert.match(await page.textContent('.wrong-things'), /Wrong: bone root by 30/);
  const textured = await inkOf(page);
  assert.ok(textured.blue > 10 && textured.orange > 10, JSON.stringify(textured));
  const [[red, green, blue]] = await colorsOf(page.locator('.stage'), [0.03, 0.5]);
  assert.ok(Math.max(red, green, blue) < 220, 'a white sprite would vanish');
  await page.getByLabel('textures').uncheck();
  assert.ok((await inkOf(page)).any < textured.any / 2);
  await page.getByLabel('Sides shown').selectOption('reference only');
  assert.equal((await inkOf(page)).orange, 0);

  await press(page, 'Previous frame');
  assert.match(await page.textContent('.wrong-things'), /agrees/);
  await press(page, 'play');
  await page.waitForFunction(() => !['frame 9', 'frame 10'].includes(document.querySelector('output').value));
  await press(page, 'first wrong frame');
  assert.deepEqual([await page.textContent('output'), await page.textContent('.play')], ['frame 10', 'play']);

  await press(page, 'copy the command');
  await page.getByRole('button', { name: 'copied' }).waitFor();
  const { reproduce } = mixed.scenarios.find(({ name }) => name === 'hero/walk');
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), reproduce);
});

for (const [file, scenario] of [
  ['robot.scml', 'robot/wave'],
  ['mesh.obone', 'mesh/flex'],
]) {
  test(`${file} plays both sides`, async () => {
    const page = await show(scenario, mixed.assetNamed(file));
    assert.equal(await page.textContent('output'), 'frame 5');
    const wrong = await inkOf(page);
    assert.ok(wrong.blue > 20 && wrong.orange > 20, JSON.stringify(wrong));
    await press(page, 'Previous frame');
    const right = await inkOf(page);
    assert.ok(right.any > 100 && right.blue + right.orange === 0, JSON.stringify(right));
  });
}

test('bones that were not compared are not drawn as a difference', async () => {
  const page = await show('arm/swing', mixed.assetNamed('nested_ske.json'));
  assert.match(await page.textContent('.panel'), /not comparednested_bones/);
  const ink = await inkOf(page);
  assert.ok(ink.any > 100 && ink.blue + ink.orange === 0, JSON.stringify(ink));
});

test('each side has its events in its own order, from the first difference, with rig and animation', async () => {
  const page = await show('hero/run');
  const first = page.locator('.events .differs').first();
  assert.ok(await isOnScreen(first));
  const types = async (column) =>
    (await textsOf(page, `.events .differs td:nth-child(${column})`)).map((label) => label.split(' ')[0]);
  assert.deepEqual(
    [await types(2), await types(4)],
    [
      ['loopComplete', 'complete'],
      ['complete', 'loopComplete'],
    ],
  );
  assert.match(await first.textContent(), /animation run, rig hero/);
  assert.equal((await textsOf(page, '.events tbody tr')).length, 4);
  await page.getByRole('button', { name: /show all \d+ events/ }).click();
  assert.match((await textsOf(page, '.events tbody tr'))[0], /fadeIn/);
});

test("a cause's example is one that moves", async () => {
  const filters = ['--filter', 'hero@setup', '--filter', 'hero/walk'];
  const run = check([
    fixture('dragonbones/hero'),
    '--traces',
    fixture(''),
    ...filters,
    ...faultyPort('vertex'),
  ]);
  assert.equal(run.report.summary.failed, 2);
  await panelTitle(await open(run.out), 'hero/walk');
});

test('on a phone nothing hides in a box, names have room, and a drag pans the stage', async () => {
  const page = await show('hero/walk', hero, 'phone');
  const clipped = await page.evaluate(() =>
    [...document.querySelectorAll('html, section, .cards')]
      .filter(
        (box) =>
          box.scrollWidth > box.clientWidth || (box.matches('.cards') && box.scrollHeight > box.clientHeight),
      )
      .map((box) => box.id || box.className || box.tagName),
  );
  assert.deepEqual(clipped, []);
  for (const name of await page.locator('#assets td.name').all())
    assert.ok((await name.boundingBox()).width > 300);

  const stage = page.locator('.stage');
  const state = () => stage.evaluate((canvas) => ({ picture: canvas.toDataURL(), scroll: scrollY }));
  await inkOf(page);
  const before = await state();
  const { x, y } = await stage.boundingBox();
  const touch = await page.context().newCDPSession(page);
  for (const [type, down] of [['touchStart', 250], ['touchMove', 200], ['touchMove', 120], ['touchEnd']])
    await touch.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: down ? [{ x: x + 100, y: y + down }] : [],
    });
  await inkOf(page);
  const after = await state();
  assert.equal(after.scroll, before.scroll);
  assert.notEqual(after.picture, before.picture);
});

test('names that look like markup stay text', async () => {
  const name = '</script><img src=x onerror=alert(1)><!-- ]]> & "a" | `b` [c](d) \u001b[2J';
  const assets = scratch();
  const skeleton = readFileSync(fixture('dragonbones/hero/hero_ske.json'), 'utf8');
  const renamed = skeleton.replaceAll(/"(thigh_l|walk|step)"/g, () => JSON.stringify(name));
  write(join(assets, '<img src=x>_ske.json'), renamed);
  write(join(assets, '<img src=x>_tex.json'), readJson(fixture('dragonbones/hero/hero_tex.json')));
  const run = check([assets, '--filter', 'hero/<*2J', ...faultyPort('ik-bend')]);
  assert.equal(run.scenarios[0].first.name, name, run.output);
  assert.ok(!run.stdout.includes('\u001b'));

  const page = await open(run.out);
  await page.click('#assets [aria-expanded]');
  await page.click('.inner a');
  await page.reload();
  assert.ok((await page.textContent('.finding summary')).includes(name));
  assert.ok((await page.textContent('.events')).includes(name));
  assert.equal(await page.locator('img').count(), 0);

  const junit = await page.evaluate(
    (text) => {
      const xml = new DOMParser().parseFromString(text, 'text/xml');
      const tags = new Set([...xml.querySelectorAll('*')].map((node) => node.tagName));
      return { tags: [...tags], name: xml.querySelector('testcase').getAttribute('name') };
    },
    readFileSync(join(run.out, 'junit.xml'), 'utf8'),
  );
  assert.deepEqual(junit, {
    tags: ['testsuites', 'testsuite', 'testcase', 'failure', 'system-out'],
    name: `hero/${name.replace('\u001b', '\\x1b')}`,
  });

  const [, ...markdown] = readFileSync(join(run.out, 'summary.md'), 'utf8').split('\n');
  assert.doesNotMatch(markdown.join('\n'), /<|(?<!\\)[`[]/);
  assert.equal(markdown.find((line) => line.startsWith('| &lt;img')).split('|').length, 9);
});

/** Merges the first release's shards, once `edit` has changed the first one's report and replays. */
async function mergeReleased(edit) {
  const folder = scratch();
  cpSync(join(root, 'oracle/cli/tests/released-files'), folder, { recursive: true });
  const [reportFile, replayFile] = ['report.json', 'replays.jsonl'].map((name) =>
    join(folder, 'shard-1', name),
  );
  const report = readJson(reportFile);
  const [mark, ...replays] = parseLines(readFileSync(replayFile, 'utf8'));
  await edit(report.assets[0].scenarios, replays);
  write(reportFile, report);
  write(replayFile, toLines([mark, ...replays]));
  const merged = rigproof(['merge', 'shard-1', 'shard-2', '--out', 'out'], { cwd: folder });
  assert.equal(merged.status, 1, merged.output);
  return join(folder, 'out');
}

test("the first release's replays play, and rows whose replays do not fit the page are marked", async () => {
  const out = await mergeReleased((scenarios, replays) => {
    const bulky = { ...replays[0][2], padding: 'x'.repeat(2e6) };
    for (let index = 10; index < 21; index++) {
      scenarios.push({ ...scenarios[0], index, name: `${scenarios[0].name}-${index}` });
      replays.push([0, index, bulky]);
    }
  });
  assert.ok(statSync(join(out, 'index.html')).size < 20e6);
  const page = await open(out);
  const ink = await inkOf(page);
  assert.ok(ink.blue + ink.orange > 0 && ink.any > 100, JSON.stringify(ink));
  assert.match(await page.textContent('header'), /Left out of this page\. 3 replays/);
  await page.click('#assets [aria-expanded]');
  await page.getByLabel('Status').selectOption('no replay');
  assert.deepEqual(
    await scenarioNames(page),
    [18, 19, 20].map((index) => `arm@setup-${index}`),
  );
});

test('pictures come through a merge, and wipe and zoom', async () => {
  const [RED, GREEN, BLUE] = [
    [255, 0, 0],
    [0, 255, 0],
    [0, 0, 255],
  ];
  const page = await open(mixed.out);
  /** With a white frame, which a zoom takes out of view. */
  const png = (color) =>
    page.evaluate((color) => {
      const context = Object.assign(document.createElement('canvas'), { width: 40, height: 40 }).getContext(
        '2d',
      );
      for (const [fillStyle, margin] of [
        ['#fff', 0],
        [`rgb(${color})`, 4],
      ])
        Object.assign(context, { fillStyle }).fillRect(margin, margin, 40 - 2 * margin, 40 - 2 * margin);
      return context.canvas.toDataURL().split(',')[1];
    }, color);
  const out = await mergeReleased(async (_, [first]) =>
    first.splice(2, 1, null, [
      { frame: 1, expected: await png(RED), actual: await png(GREEN), difference: await png(BLUE) },
    ]),
  );
  await open(out, { asset: 'color_ske.json', scenario: 'arm@setup' });
  const grid = page.locator('.pictures');
  const places = [
    [0.25, 0.2],
    [0.75, 0.2],
    [0.25, 0.7],
    [0.65, 0.7],
    [0.85, 0.7],
    [0.02, 0.2],
  ];
  assert.deepEqual(await colorsOf(grid, ...places), [RED, GREEN, BLUE, RED, GREEN, [255, 255, 255]]);
  await page.getByLabel('Wipe').fill('0');
  await press(page, 'Zoom into the pictures');
  assert.deepEqual(await colorsOf(grid, ...places), [RED, GREEN, BLUE, GREEN, GREEN, RED]);
});
