// Plays two of the project's fixtures.
import { Asset, Instance } from '../src/index.js';
import { Painter } from './painter.js';

/** Each file with its atlases, in assets/. @type {Record<string, string[]>} */
const FILES = {
  'Hero (DragonBones)': ['hero_ske.json', 'hero_tex.json'],
  'Robot (Spriter)': ['robot.scml', 'robot-sheet.json'],
};
const BACKGROUND = [0.4, 0.4, 0.4];

const { file, animation, paused } = /** @type {any} */ (document.forms[0].elements);
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
const output = /** @type {HTMLOutputElement} */ (document.querySelector('output'));
addEventListener('error', ({ message }) => (output.value = message));
addEventListener('unhandledrejection', ({ reason }) => (output.value = reason.message));

const painter = new Painter(canvas);
/** @type {{instance: Instance, bounds: number[]} | undefined} */
let shown;

/** Around all that the asset's animations draw. @param {Asset} asset */
function boundsOf(asset) {
  const probe = new Instance(asset);
  let all = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { name, duration } of probe.rig().animations) {
    probe.play(name);
    for (let step = 0; step < 16; step++) {
      probe.advance(duration / 16);
      all = probe.batches().bounds?.map((edge, i) => (i < 2 ? Math.min : Math.max)(edge, all[i])) ?? all;
    }
  }
  probe.dispose();
  return all;
}

async function open() {
  file.disabled = true;
  try {
    const [main, ...atlases] = FILES[file.value].map((name) => `assets/${name}`);
    const asset = await Asset.load(main, { atlases });
    await painter.load(asset.contents.textures.map(({ source }) => `assets/${source}`));
    shown?.instance.dispose();
    const instance = new Instance(asset);
    shown = { instance, bounds: boundsOf(asset) };
    asset.dispose();

    instance.listen(
      ({ type, name, animation }) => (output.value = `Last event: ${type} ${name || animation}`),
    );
    animation.replaceChildren(...instance.rig().animations.map(({ name }) => new Option(name)));
    instance.play(animation.value, 0);
  } finally {
    file.disabled = false;
  }
}

let before = performance.now();
function frame() {
  const now = performance.now();
  const seconds = paused.checked ? 0 : Math.min((now - before) / 1000, 0.1);
  before = now;
  if (shown) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * devicePixelRatio),
    );
    const [left, top, right, bottom] = shown.bounds;
    const scale = 0.9 * Math.min(width / (right - left), height / (bottom - top));
    const matrix = [
      scale,
      0,
      0,
      scale,
      (width - scale * (left + right)) / 2,
      (height - scale * (top + bottom)) / 2,
    ];
    shown.instance.advance(seconds);
    painter.draw(shown.instance.batches(), { width, height, matrix, background: BACKGROUND });
  }
  requestAnimationFrame(frame);
}

file.append(...Object.keys(FILES).map((name) => new Option(name)));
file.onchange = open;
animation.onchange = () => shown?.instance.fade(animation.value, { duration: 0.2, times: 0 });
frame();
open();
