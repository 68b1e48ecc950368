// What the tests of pictures share.
import { basename, join } from 'node:path';
import { check, fixture, root, scratch, write } from '../../cli/tests/harness.js';

const ASSETS = {
  'dragonbones/pixels-atlas': ['pixels-atlas_ske.json', 'tilt'],
  'dragonbones/pixels-color': ['pixels-color_ske.json', 'shuffle'],
  'spriter/pixels-atlas': ['pixels-atlas.scml', 'tilt'],
  'openbone/pixels-drawing': ['pixels-drawing.obone', 'tilt'],
};
export const PICTURE_FIXTURES = Object.keys(ASSETS);

export const painter = (...words) => [
  '--port',
  [`node '${join(root, 'oracle/pixels/tests/port.js')}'`, ...words].join(' '),
];

/** A scenario file of two frames, one on each side of the fixture's change of order. */
export function scenarioOn(name, scenario = basename(name), folder = fixture(name)) {
  const [asset, play] = ASSETS[name];
  const steps = [{ play }, { advance: 0.0625 }, { advance: 0.125 }];
  return write(join(scratch(), `${scenario}.scenario.json`), {
    scenario: 1,
    asset: join(folder, asset),
    steps,
  });
}

export const PIXELS = [
  '--fields',
  'pixels',
  '--reference',
  'spriter=native',
  '--reference',
  'openbone=native',
];

/** Checks pictures, and adds `named`: each scenario by its name. */
export function checkPixels(args, options) {
  const run = check([...args, ...PIXELS], options);
  return { ...run, named: Object.fromEntries((run.scenarios ?? []).map((each) => [each.name, each])) };
}
