// index.html in Chromium, and users' text in every report.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { check, faultyPort, fixture, readJson, scratch, write } from '../../oracle/cli/tests/harness.js';

const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** `complaints` gathers errors, dialogs, and requests for anything but the page itself. */
async function open(run) {
  const url = pathToFileURL(join(run.out, 'index.html')).href;
  const page = await browser.newPage();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('dialog', (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  page.on('request', (request) => request.url() !== url && complaints.push(request.url()));
  await page.goto(url);
  return { page, complaints };
}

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

const folder = (name) => fixture(`dragonbones/${name}`);

test('a failure plays both sides, from the first wrong frame', async () => {
  const { page, complaints } = await open(
    check([folder('hero'), '--filter', 'hero/walk', ...faultyPort('late-pose')]),
  );
  assert.match(await page.textContent('h1'), /1 failure, 1 cause/);
  assert.match(await page.textContent('.cause'), /The pose comes 2 frames late/);
  const scrubber = page.getByRole('slider');
  assert.equal(await scrubber.inputValue(), '1');

  await scrubber.fill('20');
  assert.match(await page.textContent('.wrong-things'), /Wrong: bone hip/);
  const textured = await inkOf(page);
  assert.ok(textured.blue > 20 && textured.orange > 20, JSON.stringify(textured));
  await page.getByLabel('textures').uncheck();
  assert.ok((await inkOf(page)).any < textured.any / 2);
  await page.getByLabel('Sides shown').selectOption('reference only');
  assert.equal((await inkOf(page)).orange, 0);

  await scrubber.fill('0');
  assert.match(await page.textContent('.wrong-things'), /agrees/);
  await page.click('button.play');
  await page.waitForFunction(() => document.querySelector('output').value !== 'frame 0');
  assert.deepEqual(complaints, []);
});

test('the event lists stand side by side, with one row for a lost event', async () => {
  const { page } = await open(check([folder('hero'), '--filter', 'hero/walk', ...faultyPort('lost-event')]));
  assert.deepEqual(await page.locator('.events .differs td').allTextContents(), [
    '0',
    'fadeIn',
    '',
    '—',
    'missing',
  ]);
});

test('assets sort, filter and open', async () => {
  const { page, complaints } = await open(
    check([...['bezier', 'ik', 'rotate'].map(folder), ...faultyPort('ik-bend')]),
  );
  const listed = async () =>
    (await page.locator('#assets [aria-expanded]').allTextContents()).map((name) => name.split('/')[0]);
  assert.deepEqual(await listed(), ['ik', 'bezier', 'rotate']);
  const title = page.getByRole('button', { name: /^asset/ });
  await title.click();
  assert.deepEqual(await listed(), ['bezier', 'ik', 'rotate']);
  await title.click();
  assert.deepEqual(await listed(), ['rotate', 'ik', 'bezier']);
  await page.getByRole('searchbox').fill('BEZ');
  assert.deepEqual(await listed(), ['bezier']);
  await page.getByRole('searchbox').fill('');
  await page.getByLabel('Status').selectOption('fail');
  assert.deepEqual(await listed(), ['ik']);

  await page.click('#assets [aria-expanded]');
  const last = page.locator('.inner button.link').last();
  await last.click();
  assert.ok((await page.textContent('.panel h3')).includes(` ${await last.textContent()} `));
  assert.deepEqual(complaints, []);
});

test('names that look like markup stay text', async () => {
  const name = '</script><img src=x onerror=alert(1)><!-- ]]> & "a" | `b` [c](d) \u001b[2J';
  const assets = scratch();
  const skeleton = readFileSync(join(folder('hero'), 'hero_ske.json'), 'utf8');
  const renamed = skeleton.replaceAll(/"(thigh_l|walk|step)"/g, () => JSON.stringify(name));
  write(join(assets, '<img src=x>_ske.json'), renamed);
  write(join(assets, '<img src=x>_tex.json'), readJson(join(folder('hero'), 'hero_tex.json')));
  const run = check([assets, '--filter', 'hero/<*2J', ...faultyPort('ik-bend')]);
  assert.equal(run.scenarios[0].first.name, name, run.output);
  assert.ok(!run.stdout.includes('\u001b'));

  const { page, complaints } = await open(run);
  await page.click('#assets [aria-expanded]');
  assert.ok((await page.textContent('.finding summary')).includes(name));
  assert.ok((await page.textContent('.events')).includes(name));
  assert.equal(await page.locator('img').count(), 0);
  assert.deepEqual(complaints, []);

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

test('a thousand failures fit the page, which says what it left out', async () => {
  const assets = scratch();
  const asset = join(folder('hero'), 'hero_ske.json');
  const steps = [{ play: 'walk' }, { advance: 0.05, frames: 3 }];
  for (let i = 0; i < 1000; i++) write(join(assets, `${i}.scenario.json`), { scenario: 1, asset, steps });
  const run = check([assets, ...faultyPort('vertex')]);
  assert.equal(run.report.summary.failed, 1000);
  assert.ok(statSync(join(run.out, 'index.html')).size < 20e6);
  const { page, complaints } = await open(run);
  assert.match(await page.textContent('header'), /Left out of this page\. \d+ replays/);
  assert.equal(await page.locator('.stage').count(), 1);
  assert.deepEqual(complaints, []);
});
