// Other runtimes, each behind a command that answers as `rigproof bench` does.
import { spawnSync } from 'node:child_process';
import { figuresOf, requireSameFrames, takeTurns } from './program.js';

/**
 * @typedef {import('./program.js').Figures} Figures
 * @typedef {import('./program.js').Plan} Plan
 */

/** Leaves room for a peer that computes in float32. */
const SUM_TOLERANCE = 1e-4;
/** With this status, a peer says that it cannot play the asset. */
const CANNOT_PLAY = 3;

/**
 * @param {string} text FORMAT=COMMAND
 * @param {string[]} formats
 * @returns {import('./program.js').Peer}
 */
export function parsePeer(text, formats) {
  const [, format, command] = /^([^=]*)=(.+)$/s.exec(text) ?? [];
  if (!formats.includes(format))
    throw new Error(`--peer takes FORMAT=COMMAND, where FORMAT is one of ${formats.join(', ')}`);
  return { format, command };
}

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {Figures}
 */
function benchPeer(command, args) {
  const run = spawnSync('sh', ['-c', `${command} "$@"`, 'peer', ...args], { encoding: 'utf8' });
  if (run.status === CANNOT_PLAY) return {};
  if (run.status !== 0) throw new Error(`the peer ${command} failed: ${run.error ?? run.stderr}`);
  return figuresOf(run.stdout);
}

/**
 * Lets the format's peers take turns with `sides`, of which the first is ours.
 * @param {Plan} plan
 * @param {{label: string, path: string, format: string}} subject
 * @param {(() => Figures)[]} sides
 * @param {string[]} [flags] For the peers.
 */
export async function takeTurnsWithPeers(plan, { label, path, format }, sides, flags = []) {
  const peers = plan.peers.filter((peer) => peer.format === format);
  const args = [path, '--seconds', String(plan.seconds), ...flags];
  const turns = peers.map((peer) => () => benchPeer(peer.command, args));
  const best = await takeTurns(plan.rounds, [...sides, ...turns]);
  const played = peers
    .map(({ command }, i) => ({ command, theirs: best[sides.length + i] }))
    .filter(({ theirs }) => theirs.frame !== undefined);
  for (const { theirs } of played) requireSameFrames(label, best[0], theirs, SUM_TOLERANCE);
  return { best, peers: played };
}
