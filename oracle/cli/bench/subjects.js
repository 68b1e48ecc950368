// Which assets are timed, and how they are played.
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { root } from './program.js';

/**
 * @typedef {{asset: string, play: string, rig?: string, label?: string, frames?: number}} Subject
 * @typedef {'dragonbones' | 'spriter' | 'openbone'} Format
 */

/** @type {Record<Format, Subject[]>} */
const IN_CORPUS = {
  dragonbones: [
    { asset: 'official/mecha_1406/mecha_1406_ske.json', rig: 'mecha_1406', play: 'walk' },
    { asset: 'official/mecha_1502b/mecha_1502b_ske.json', rig: 'mecha_1502b', play: 'walk' },
    { asset: 'official/you_xin_body/body_ske.json', rig: 'body', play: 'idle' },
    { asset: 'official/shizuku/shizuku_ske.json', rig: 'shizuku', play: 'idle_00', frames: 60 },
  ],
  spriter: [
    { asset: 'sbc-phaser/TEST.xml', play: 'Animation_1' },
    { asset: 'spritergm/moss_golem_atlas.scml', label: 'moss_golem', play: 'walk' },
  ],
  openbone: [
    { asset: 'fixtures/constraints.obone', label: 'constraints', play: 'reach' },
    { asset: 'fixtures/meshes.obone', label: 'meshes', play: 'wave' },
    { asset: 'fixtures/dynamics.obone', label: 'dynamics', play: 'shake' },
  ],
};

/** @type {Record<Format, Subject[]>} */
const IN_FIXTURES = {
  dragonbones: [
    { asset: 'hero/hero_ske.json', play: 'walk' },
    { asset: 'skinning/skinning_ske.json', play: 'bend' },
    { asset: 'surface/surface_ske.json', play: 'bulge' },
  ],
  spriter: [{ asset: 'robot/robot.scml', play: 'walk' }],
  openbone: [
    { asset: 'ik/ik.obone', play: 'reach' },
    { asset: 'mesh/mesh.obone', play: 'flex' },
  ],
};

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
  return (corpus ? IN_CORPUS : IN_FIXTURES)[format].map((subject) => {
    const asset = join(corpus ?? join(root, 'fixtures'), format, subject.asset);
    return {
      label: `${subject.label ?? basename(dirname(asset))}, ${subject.play}`,
      path: writeScenario(mkdtempSync(join(scratch, 'case-')), {
        ...subject,
        asset,
        frames: frames ?? subject.frames,
      }),
    };
  });
}
