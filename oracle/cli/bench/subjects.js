// Which assets are timed, and how they are played.
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { root } from './program.js';

/**
 * @typedef {{asset: string, play: string, rig?: string, label?: string, frames?: number, crowd?: boolean}} Subject
 *   With `crowd`, it is timed in a crowd too.
 * @typedef {object} Format What oracle/formats/NAME/bench.json holds, and that name.
 * @property {string} name
 * @property {string} title
 * @property {{title: string, variable?: string}} [reference] With the variable that gives its path, if the
 *   user supplies it.
 * @property {Subject[]} corpus
 * @property {Subject[]} fixtures
 */

/** @type {Format[]} */
export const FORMATS = readdirSync(join(root, 'oracle/formats')).flatMap((name) => {
  const file = join(root, 'oracle/formats', name, 'bench.json');
  return existsSync(file) ? [{ name, ...JSON.parse(readFileSync(file, 'utf8')) }] : [];
});

export function findCorpus() {
  const folder = join(root, '../shared/corpus');
  return existsSync(folder) ? folder : undefined;
}

/**
 * Writes a scenario that loops one animation, and returns its path.
 * @param {string} folder
 * @param {Subject} subject
 */
export function writeScenario(folder, { asset, rig, play, frames = 240 }) {
  const path = join(folder, 'bench.scenario.json');
  const steps = [
    { play, times: 0 },
    { advance: 1 / 60, frames },
  ];
  writeFileSync(path, JSON.stringify({ scenario: 1, name: 'bench', asset, rig, steps }));
  return path;
}

/**
 * @param {Format} format
 * @param {import('./program.js').Plan} plan
 * @param {number} [frames] In place of each subject's own.
 */
export function scenariosFor(format, { corpus, scratch }, frames) {
  return (corpus ? format.corpus : format.fixtures).map((subject) => {
    const asset = join(corpus ?? join(root, 'fixtures'), format.name, subject.asset);
    return {
      format: format.name,
      crowd: subject.crowd,
      label: `${subject.label ?? basename(dirname(asset))}, ${subject.play}`,
      path: writeScenario(mkdtempSync(join(scratch, 'case-')), {
        ...subject,
        asset,
        frames: frames ?? subject.frames,
      }),
    };
  });
}
