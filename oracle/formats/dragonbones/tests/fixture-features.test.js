// A fixture that would give the same trace without its feature proves nothing.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { fixture, root, scratch, write } from '../../../cli/tests/harness.js';
import { ask, FIXTURES, filesOf, readText, scenariosOf } from './driver-client.js';

// For each fixture, the keys of its files and steps that must each matter. `!verb` is every such step.
const FEATURES = {
  action: 'actions defaultActions',
  additive: '!fade',
  'all-in-one': 'frame',
  alpha: 'alpha timeline',
  'animation-scale': 'scale',
  'atlas-scale': 'scale',
  bezier: 'curve',
  binary: 'curve ffd ik zOrder colorFrame displayFrame weights events',
  'binary-5.6': 'ffd blendType',
  'blend-1d': 'blendType !parameter',
  'blend-mode': 'blendMode',
  'blend-node': 'timeline',
  'blend-tree': '!parameter !seek',
  bom: 'SubTexture',
  'bone-mask': 'mask',
  'bone-mask-children': 'mask',
  'bounding-box': 'subType !hit_point !hit_segment',
  color: 'color colorFrame !fade',
  'color-channels': 'aM bO',
  'color-offset': 'color rO gO bO aO',
  'curve-ends': 'curve',
  'curve-ends-in-a-row': 'curve',
  deform: 'ffd offset weights',
  'deform-reset': 'ffd !fade',
  display: 'displayIndex displayFrame !display',
  easing: 'tweenEasing',
  'embedded-atlas': 'textureAtlas',
  'empty-slot': 'SubTexture',
  'event-keys': '!seek start',
  'every-timeline-4.5': '!stop !seek',
  'every-timeline-5.5': '!stop !seek',
  'every-timeline-5.6': '!stop !seek',
  'extra-turns': 'clockwise tweenRotate',
  fade: 'fadeInTime !fade !fade_out pause auto_fade_out reset_to_pose',
  'fade-end': '!stop',
  'finished-timeline': 'ffd !seek',
  flip: '!flip inheritRotation inheritScale',
  'format-4.0': 'event sound displayIndex color',
  'format-4.5': 'event actions ffd frameRate',
  'format-5.0': 'events zOrder',
  'format-6.0': 'rotateFrame',
  'found-flat-box': 'scY !hit_segment',
  'found-nan-host': 'rotateMode',
  'found-nan-surface': 'scale',
  'found-scale-rounding': 'scaleFrame',
  'found-skin-twice': 'ffd',
  'frame-event': 'events',
  'game-animations': 'rotateFrame',
  'game-bones': '!offset mode !visible aabb canvas',
  'game-cache': '!cache_frame_rate !offset',
  'game-outfit': '!replace_display !replace_displays !skin exclude !nest',
  'game-playing':
    '!goto hold !interval !reset !play_default !passes !fade_when_done !mask_add !mask_remove children !mask_clear',
  'game-scale': '!load atlas_scale',
  'game-slots': '!controller !attach !inherit_animation !hit_slot',
  hero: 'ik weights curve events sound displayFrame',
  hierarchy: 'parent',
  'hit-shapes': '!hit_point !hit_segment',
  ik: 'ik chain bendPositive weight scX',
  'ik-creep': 'weight',
  'ik-hold-key': 'frame',
  'ik-reach': 'length',
  'ik-timeline': 'weight bendPositive',
  image: 'pivot path scX',
  'inherit-combined': 'inheritReflection',
  'inherit-reflection': 'inheritReflection',
  'inherit-rotation': 'inheritRotation',
  'inherit-scale': 'inheritScale',
  'inherit-translation': 'inheritTranslation',
  'keys-past-end': 'tweenEasing',
  'large-counts': 'zOrder',
  layer: 'layer group fade_out_mode display_control',
  'linked-mesh': 'inheritDeform displayFrame',
  listener: '!on',
  loop: 'playTimes',
  mesh: 'type',
  'multi-bezier': 'curve',
  names: 'events',
  'negative-offset': 'offset',
  nested: 'colorFrame events !speed !stop',
  'nested-alpha': 'skin',
  'nested-skins': '!skin actions',
  'nested-swap': 'displayFrame !nest !display',
  'no-skin': 'events',
  'null-display': 'displayFrame',
  'numbers-as-strings': 'x inheritRotation tweenEasing',
  'out-of-order': 'ik textureAtlas',
  path: 'path constantSpeed positionMode spacingMode rotateMode rotateOffset rotateMix translateMix',
  'path-modes': 'closed rotateMix',
  'path-overrun': 'position',
  'path-vertices': 'closed position',
  'polygon-bounds': '!hit_point',
  reverse: '!speed',
  rotate: 'rotateFrame',
  'rotated-region': 'rotated',
  scale: 'scaleFrame',
  'scale-defaults': 'scaleFrame',
  seek: '!seek start',
  'several-atlases': 'imagePath',
  'shared-deform': 'ffd',
  skew: 'skew skX',
  'skew-and-mirror': 'skew scY',
  'skew-long-way': 'skew skX',
  skin: '!skin',
  skinning: 'weights',
  'skinning-three-bones': 'weights',
  sound: 'sound type',
  speed: '!speed',
  'stale-box': '!hit_point',
  'stale-deform': '!skin',
  'stale-placement': '!skin ffd',
  stepped: 'translateFrame',
  stop: '!stop !resume',
  surface: 'type timeline',
  'surface-cells': 'segmentX',
  'surface-regions': 'inheritRotation',
  'timeline-offset': 'offset',
  'timeline-scale': 'scale',
  translate: 'translateFrame',
  trim: 'frameX frameWidth',
  'turns-and-loops': 'clockwise tweenRotate',
  'tween-limits': 'curve tweenEasing',
  'user-data': 'ints floats strings',
  'vertical-hit': '!hit_segment',
  weight: '!weight',
  'wrapped-offset': 'ffd tweenEasing',
  'z-index': 'zIndex timeline',
  'z-index-nan': 'timeline',
  'z-order': 'zOrder',
  'zero-length-key': 'duration',
};

/** A fixture's scenarios, on copies of its files, with one key or verb taken out. */
function without(name, feature) {
  const parse = (text) => JSON.parse(text, (key, value) => (key === feature ? undefined : value));
  const folder = scratch();
  const { asset, atlases } = filesOf(name);
  for (const path of [asset, ...atlases]) write(join(folder, basename(path)), parse(readText(path)));
  return scenariosOf(name).map((scenario) => {
    const steps = scenario.steps.filter((step) => `!${Object.keys(step)[0]}` !== feature);
    return { ...scenario, ...filesOf(name, folder), steps: parse(JSON.stringify(steps)) };
  });
}

test('every fixture plays, and differently without its feature', () => {
  const cases = Object.entries(FEATURES).flatMap(([name, features]) => [
    { name, scenarios: scenariosOf(name) },
    ...features.split(' ').map((feature) => ({ name, feature, scenarios: without(name, feature) })),
  ]);
  const answers = ask(cases.flatMap(({ scenarios }) => scenarios));
  const faults = [];
  let whole;
  for (const { name, feature, scenarios } of cases) {
    const own = answers.splice(0, scenarios.length);
    const unfinished = own.find((answer) => !('end' in answer));
    if (unfinished) faults.push(`${name} without ${feature}: ${unfinished.error ?? unfinished.unsupported}`);
    if (!feature) whole = own;
    else if (isDeepStrictEqual(own, whole)) faults.push(`${name} does not depend on ${feature}`);
  }
  assert.deepEqual(faults, []);
});

test('no scenario depends on those played before it', () => {
  const scenarios = FIXTURES.flatMap(scenariosOf);
  assert.deepEqual(ask(scenarios.toReversed()).reverse(), ask(scenarios));
});

test('the binary fixture is what its script writes, and plays as its JSON twin', () => {
  const binary = fixture('dragonbones/binary/binary_ske.dbbin');
  const written = join(scratch(), 'written.dbbin');
  execFileSync('node', [join(root, 'oracle/formats/dragonbones/tests/write-dbbin.js'), written]);
  assert.deepEqual(readFileSync(written), readFileSync(binary));
  const scenarios = scenariosOf('binary');
  assert.deepEqual(ask(scenarios.map((scenario) => ({ ...scenario, asset: binary }))), ask(scenarios));
});
