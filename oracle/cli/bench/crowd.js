// Many rigs of one asset, each with its draw list.
import { takeTurnsWithPeers } from './peers.js';
import { bench } from './program.js';
import { FORMATS, scenariosFor } from './subjects.js';
import { figure, printTable, ratio } from './table.js';

const RIGS = 5000;
/** The last falls between keys, where a clock in float32 shows what ours does. */
const FRAMES = 63;

/** @param {number} threads */
const flagsFor = (threads) => ['--instances', String(RIGS), '--jobs', String(threads)];

/** @param {import('./program.js').Plan} plan */
export async function crowd(plan) {
  const rows = [];
  const peerRows = [];
  const subjects = FORMATS.flatMap((format) => scenariosFor(format, plan, FRAMES));
  for (const subject of subjects.filter(({ crowd }) => crowd)) {
    const { label, path } = subject;
    const sides = [1, 2].map((threads) => () => bench(path, plan.seconds, flagsFor(threads)));
    const { best, peers } = await takeTurnsWithPeers(plan, subject, sides, flagsFor(1));
    const [one, two] = best;
    rows.push([label, ...[one.frame, one.oneByOne, two.frame, one.bytes].map(figure)]);
    for (const { command, theirs } of peers) {
      const ratios = [one.frame, one.oneByOne].map((ours) => ratio(theirs.frame, ours));
      peerRows.push([label, command, figure(theirs.frame), ...ratios, figure(theirs.bytes)]);
    }
  }
  const title = `A crowd of ${RIGS.toLocaleString('en-US')} rigs: µs for a frame of each`;
  printTable(title, ['Asset', 'In one call', 'One by one', 'On two threads', 'Bytes a rig'], rows);
  if (peerRows.length === 0) return;
  const heads = ['Asset', 'Peer', 'µs', 'Ratio to one call', 'To one by one', 'Its bytes a rig'];
  printTable('The same crowds in peers, on one thread', heads, peerRows);
}
