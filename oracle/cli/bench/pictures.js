// The rasteriser, on the frames that a check of pixels draws.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { rigproof, root, takeTurns } from './program.js';
import { writeScenario } from './subjects.js';
import { figure, printTable } from './table.js';

const FIXTURES = [
  { asset: 'dragonbones/hero/hero_ske.json', play: 'walk' },
  { asset: 'dragonbones/pixels-color/pixels-color_ske.json', play: 'shuffle' },
  { asset: 'spriter/pixels-atlas/pixels-atlas.scml', play: 'tilt' },
  { asset: 'openbone/pixels-drawing/pixels-drawing.obone', play: 'tilt' },
];
const CORPUS = [
  { asset: 'dragonbones/official/mecha_1406/mecha_1406_ske.json', rig: 'mecha_1406', play: 'walk' },
  { asset: 'dragonbones/official/mecha_1502b/mecha_1502b_ske.json', rig: 'mecha_1502b', play: 'walk' },
  { asset: 'dragonbones/official/Dragon/Dragon_ske.json', play: 'walk' },
];

/** @param {import('./program.js').Plan} plan */
export async function pictures({ corpus, rounds, scratch, seconds }) {
  const rows = [];
  for (const subject of [
    ...FIXTURES.map((each) => ({ ...each, asset: join(root, 'fixtures', each.asset) })),
    ...(corpus ? CORPUS.map((each) => ({ ...each, asset: join(corpus, each.asset) })) : []),
  ]) {
    const scenario = writeScenario(mkdtempSync(join(scratch, 'case-')), subject);
    const flags = ['--fields', 'pixels', '--seconds', String(seconds)];
    const [best] = await takeTurns(rounds, [() => JSON.parse(rigproof(['bench', scenario, ...flags]))]);
    rows.push([`${subject.asset.split('/').at(-2)}, ${subject.play}`, figure(best.best_ms_per_picture)]);
  }
  printTable('Pictures of 512 by 512, on one core', ['Asset', 'ms a picture'], rows);
}
