// Runs in the browser: PixiJS and the makers' DragonBones binding, used as a game uses them.
/* global Image, location */
import { PixiFactory } from 'pixi-dragonbones-runtime';

/**
 * @typedef {Record<string, any>} Step
 * @typedef {{width: number, height: number, matrix: number[], background: number[], frames: number[],
 *   folder: string}} Camera
 * @typedef {{format: string, asset: string, atlases: string[], rig: string, steps: Step[], camera: Camera}} Scenario
 */

const { PIXI } = /** @type {any} */ (globalThis);

/** @param {string} path */
const urlOf = (path) => new URL(path.split('/').map(encodeURIComponent).join('/'), location.origin);

/** @type {Record<string, (armature: any, step: Step) => void>} */
const VERBS = {
  play: ({ animation }, step) => animation.play(step.play, step.times ?? -1),
  fade: ({ animation }, step) =>
    animation.fadeIn(step.fade, step.duration ?? -1, step.times ?? -1, step.layer ?? 0),
  flip: (armature, { flip }) =>
    Object.assign(armature, { flipX: flip.includes('x'), flipY: flip.includes('y') }),
};
const OPTIONS = ['times', 'duration', 'layer'];

export class Stage {
  name = `PixiJS ${PIXI.VERSION} with pixi-dragonbones-runtime`;
  #renderer;
  #scaleMode;
  #factory = PixiFactory.newInstance(false);
  #view = new PIXI.Container();
  #loaded = '';
  /** @type {any[]} */
  #textures = [];
  /** @type {any} */
  #display;

  /** @param {string[]} options */
  static async open(options) {
    const renderer = new PIXI.WebGLRenderer();
    // The advanced blend modes read from a back buffer.
    await renderer.init({ antialias: options.includes('antialias'), useBackBuffer: true });
    return new Stage(renderer, options.includes('nearest') ? 'nearest' : 'linear');
  }

  /** @param {any} renderer @param {string} scaleMode */
  constructor(renderer, scaleMode) {
    this.#renderer = renderer;
    this.#scaleMode = scaleMode;
  }

  /** @param {Scenario} scenario */
  async build({ format, asset, atlases, rig, camera }) {
    if (format !== 'dragonbones') return { unsupported: `the format ${format}` };
    this.#display?.dispose();
    this.#display = undefined;
    PixiFactory.advanceTime(0);
    if (this.#loaded !== String([asset, ...atlases])) await this.#load(asset, atlases);
    this.#display = this.#view.addChild(this.#factory.buildArmatureDisplay(rig, 'asset'));
    this.#view.setFromMatrix(new PIXI.Matrix(...camera.matrix));
    this.#renderer.resize(camera.width, camera.height);
    this.#renderer.background.color = camera.background;
  }

  /** @param {Step} step */
  apply(step) {
    const [verb, ...rest] = Object.keys(step).filter((key) => !OPTIONS.includes(key));
    if (!Object.hasOwn(VERBS, verb) || rest.length > 0)
      return { unsupported: `the step ${[verb, ...rest].join(' with ')}` };
    VERBS[verb](this.#display.armature, step);
  }

  /** @param {number} seconds */
  advance(seconds) {
    PixiFactory.advanceTime(seconds);
  }

  /** @returns {string} A PNG in base64. */
  screenshot() {
    this.#renderer.render(this.#view);
    return this.#renderer.canvas.toDataURL().split(',')[1];
  }

  /** @param {string} asset @param {string[]} atlases */
  async #load(asset, atlases) {
    this.#loaded = '';
    this.#factory.clear();
    for (const texture of this.#textures.splice(0)) texture.destroy(true);
    const file = await fetch(urlOf(asset));
    const skeleton = asset.endsWith('.dbbin') ? await file.arrayBuffer() : await file.json();
    this.#factory.parseDragonBonesData(skeleton, 'asset');
    for (const path of atlases) {
      const atlas = await (await fetch(urlOf(path))).json();
      const image = Object.assign(new Image(), { src: urlOf(path.replace(/[^/]*$/, '') + atlas.imagePath) });
      await image.decode();
      const texture = new PIXI.Texture({
        source: new PIXI.ImageSource({ resource: image, scaleMode: this.#scaleMode }),
      });
      this.#textures.push(texture);
      this.#factory.parseTextureAtlasData(atlas, texture, 'asset');
    }
    this.#loaded = String([asset, ...atlases]);
  }
}
