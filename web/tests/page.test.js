// The package's page in Chromium, judged by what it draws.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { chromium } from 'playwright-core';
import {
  check,
  fixture,
  parseLines,
  rigproof,
  scratch,
  toLines,
  write,
} from '../../oracle/cli/tests/harness.js';
import { folder } from './installed.js';

const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
after(() => browser.close());

/** No request leaves the browser: each is answered with the local file of that path. Its clock stands still. */
async function open(absent = /^$/) {
  const page = await browser.newPage({ viewport: { width: 480, height: 480 } });
  await page.route('**', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    return route.fulfill(absent.test(path) ? { status: 404 } : { path });
  });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(`http://files.invalid${folder}/page/index.html`);
  await page.locator('[name=file]:enabled').waitFor();
  return page;
}

/** The canvas as the screen shows it after so many more milliseconds, as one number for each pixel. */
async function pictureAfter(page, milliseconds) {
  await page.clock.runFor(milliseconds);
  const png = await page.screenshot({ clip: await page.locator('canvas').boundingBox() });
  const pixels = await page.evaluate(async (data) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${data}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    return new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer).join();
  }, png.toString('base64'));
  return pixels.split(',').map(Number);
}

const BACKGROUND = 0xff666666;
const shareOf = (pixels, counts) => pixels.filter(counts).length / pixels.length;
const change = (before, now) => shareOf(now, (pixel, i) => pixel !== before[i]);

test('the page shows each rig, which moves until it is paused', async () => {
  const page = await open();
  for (const file of ['Hero (DragonBones)', 'Robot (Spriter)']) {
    await page.getByLabel('File').selectOption(file);
    await page.locator('[name=file]:enabled').waitFor();
    await page.getByLabel('Animation').selectOption('walk');
    const first = await pictureAfter(page, 300);
    const drawn = shareOf(first, (pixel) => pixel !== BACKGROUND);
    assert.ok(drawn > 0.04 && drawn < 0.6, `${file} covers ${drawn}`);
    assert.match(await page.locator('output').innerText(), /^Last event: /);
    const second = await pictureAfter(page, 200);
    assert.ok(change(first, second) > 0.01, file);
    await page.getByLabel('Paused').check();
    assert.equal(change(second, await pictureAfter(page, 200)), 0);
    await page.getByLabel('Paused').uncheck();
  }
  await page.close();
});

test('the page names a file that it cannot get', async () => {
  const page = await open(/hero_tex\.json/);
  await page.getByText('assets/hero_tex.json: the server answered 404').waitFor();
  await page.close();
});

/** Runs in the page. Gives each frame's picture, where the camera asks for one. */
async function shoot({ asset: path, atlases, rig, steps, camera }) {
  const { Asset, Instance } = await import('../src/index.js');
  const { Painter } = await import('./painter.js');
  const canvas = (globalThis.studio ??= document.createElement('canvas'));
  const painter = (globalThis.painter ??= new Painter(canvas));
  const asset = await Asset.load(path, { atlases, commonConventions: false, referenceDefects: true });
  await painter.load(asset.contents.textures.map(({ source }) => path.replace(/[^/]*$/, source)));
  const instance = new Instance(asset, rig);
  const pictures = [];
  for (const step of steps) {
    if ('play' in step) instance.play(step.play, step.times);
    for (let left = step.advance === undefined ? 0 : (step.frames ?? 1); left > 0; left--) {
      instance.advance(step.advance);
      const isWanted = camera.frames.includes(pictures.length);
      if (isWanted) painter.draw(instance.batches(), camera);
      pictures.push(isWanted ? canvas.toDataURL().split(',')[1] : null);
    }
  }
  return pictures;
}

test('what its painter draws passes a check of the pixels', async () => {
  const [page, actual] = [await open(), scratch()];
  const files = ['dragonbones/hero/hero_ske.json', 'spriter/robot/robot.scml'].map(fixture);
  const flags = [...files, '--filter', '*/walk', '--fields', 'pixels', '--actual', actual];
  for (const scenario of parseLines(rigproof(['scenarios', ...flags]).stdout)) {
    const { id, format, camera } = scenario;
    const frames = (await page.evaluate(shoot, scenario)).map((png, frame) => ({
      frame,
      pixels: png ? write(join(camera.folder, `${frame}.png`), Buffer.from(png, 'base64')) : undefined,
    }));
    const header = { trace: 1, format, producer: 'the page', fields: ['pixels'] };
    write(join(actual, `${id}.jsonl`), toLines([header, ...frames, { end: frames.length }]));
  }
  const { status, output, report } = check(flags);
  assert.equal(status, 0, output);
  assert.equal(report.summary.passed, 2, output);
});
