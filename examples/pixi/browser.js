// Starts Chromium on page.js, and carries the adapter's calls over to it.
import { execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

// No request leaves the browser: each path below this origin is answered with the local file.
const ORIGIN = 'http://files.invalid';
const here = new URL('.', import.meta.url).pathname;

// The advanced blend modes come only as a script for the global PIXI, so the binding gets Pixi from there too.
const PIXI_MODULE = `export const { Assets, Container, Graphics, MeshSimple, Rectangle, Sprite, Texture, Ticker,
  groupD8, path } = PIXI;`;
const PAGE = `<script src="node_modules/pixi.js/dist/pixi.min.js"></script>
<script src="node_modules/pixi.js/dist/packages/advanced-blend-modes.min.js"></script>
<script type="importmap">{"imports": {"pixi.js": "data:text/javascript,${encodeURIComponent(PIXI_MODULE)}",
  "pixi-dragonbones-runtime": "./node_modules/pixi-dragonbones-runtime/lib/index.mjs"}}</script>`;

/** @param {string[]} options `antialias`, `nearest` */
export async function openEngine(options) {
  const executablePath = process.env.CHROMIUM ?? execSync('command -v chromium', { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader'] });
  const page = await browser.newPage();
  page.on('console', (message) => console.error(message.text()));
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === here) return route.fulfill({ contentType: 'text/html', body: PAGE });
    return route.fulfill({ path: fileURLToPath(`file://${pathname}`) }).catch(() => route.abort());
  });
  await page.goto(ORIGIN + here);
  const stage = await page.evaluateHandle(
    async (words) => (await import('./page.js')).Stage.open(words),
    options,
  );

  /** Advances wait for the next call, since each trip to the page takes longer than a frame. @type {number[]} */
  const advances = [];
  /** @param {'build' | 'apply' | 'screenshot'} method @param {object} [argument] */
  async function call(method, argument) {
    const result = await stage.evaluate(
      (own, sent) => {
        for (const seconds of sent.advances) own.advance(seconds);
        return own[sent.method](/** @type {any} */ (sent.argument));
      },
      { method, argument, advances: advances.splice(0) },
    );
    if (typeof result === 'object') throw Object.assign(new Error(result.unsupported), { answer: result });
    return String(result);
  }
  return {
    name: await stage.evaluate((own) => own.name),
    build: (/** @type {object} */ scenario) => ((advances.length = 0), call('build', scenario)),
    apply: (/** @type {object} */ step) => call('apply', step),
    advance: (/** @type {number} */ seconds) => void advances.push(seconds),
    screenshot: async () => Buffer.from(await call('screenshot'), 'base64'),
    close: () => browser.close(),
  };
}
