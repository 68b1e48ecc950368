// The board's page in Chromium.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { board, refuse, runOf, shift, variantOf } from './board-runs.js';
import { open, textsOf } from './browser.js';

const name = '</script><img src=x onerror=alert(1)> & #a';
const good = runOf(['--name', 'good']);
const partial = runOf(['--name', name], { 'two_bones/reach': refuse, 'arm/swing': shift(2) });
const earlier = variantOf(good, { name });
const twin = variantOf(partial, { name: 'twin', tolerance: 'float32' });
const site = board([good, earlier, partial, twin, 'absent.json']);

test('it shows the badges, a trend, the marks, the agreements and the broken report', async () => {
  const page = await open(site.out);
  assert.match(await page.textContent('header .notice'), /absent.json could not be read/);
  assert.deepEqual(await textsOf(page, '.matrix thead th'), ['feature', 'good', name, '⚠ twin\nat float32']);
  assert.match(await page.textContent('#format-1 .remark'), /twin against good: other tolerance: float32/);
  const drawn = (images) =>
    Promise.all(images.map((image) => image.decode().then(() => image.naturalHeight)));
  assert.deepEqual(await page.locator('img').evaluateAll(drawn), [20, 20, 20]);
  const trend = await page
    .locator('.trend .bar')
    .evaluateAll((bars) => bars.map(({ title }) => title.split(': ')[1]));
  assert.deepEqual(trend, ['4 passed', '2 passed, 1 failed, 1 refused']);
  assert.match(await page.textContent('#agreements .finding'), /arm\/swing.*frame 3.*twin\. Do not: good\./);
});

test('on a phone too, features filter and a cell leads to its cause, also after a reload', async () => {
  const page = await open(site.out, {}, 'phone');
  await page.getByLabel('Show features').selectOption('refused by a port');
  await page.getByLabel('Filter by feature').fill('IK ');
  assert.deepEqual(await textsOf(page, '.matrix tbody th'), ['all scenarios', 'ik']);
  await page.locator('.matrix td.refused a:visible').first().click();
  await page.reload();
  assert.equal(await page.textContent('.account h3'), `${name}, ik: 1 refused`);
  assert.match(await page.textContent('.account .finding'), /unsupported: IK/);
  assert.ok((await page.locator('.account').boundingBox()).width <= 390);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.goBack();
  await page.locator('.account').waitFor({ state: 'detached' });
});
