// One Chromium for a file's tests.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
const browser = await chromium.launch({ executablePath });
after(() => browser.close());

/** Errors, dialogs, and requests for anything but the page itself. */
const complaints = [];
afterEach(() => assert.deepEqual(complaints.splice(0), []));

async function newTab(options) {
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  page.on('dialog', (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  page.on(
    'request',
    (request) =>
      request.isNavigationRequest() || request.url().startsWith('data:') || complaints.push(request.url()),
  );
  return page;
}

const SCREENS = {
  desktop: { viewport: { width: 1280, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] },
  phone: { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true },
};
const tabs = {};
let loads = 0;

/** Loads a folder's index.html afresh. `fields` go after the # of its address. */
export async function open(folder, fields = {}, screen = 'desktop') {
  const page = (tabs[screen] ??= await newTab(SCREENS[screen]));
  const hash = String(new URLSearchParams(fields));
  await page.goto(`${pathToFileURL(join(folder, 'index.html'))}?${loads++}${hash && `#${hash}`}`);
  return page;
}

export const textsOf = (page, selector) => page.locator(`${selector}:visible`).allInnerTexts();

export const isOnScreen = (locator) =>
  locator.evaluate((node) => {
    const { top, bottom, left, right } = node.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && left >= 0 && right <= innerWidth;
  });

/** What the screen shows of an element, as [r, g, b] at places that are shares of its size. */
export async function colorsOf(locator, ...places) {
  const png = (await locator.screenshot()).toString('base64');
  return locator.evaluate(
    async (_, [png, places]) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
      await image.decode();
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
      context.drawImage(image, 0, 0);
      return places.map(([x, y]) =>
        [...context.getImageData(x * image.width, y * image.height, 1, 1).data].slice(0, 3),
      );
    },
    [png, places],
  );
}
