// One rig's frames and loading, beside the reference and the peers where there are any.
import { takeTurnsWithPeers } from './peers.js';
import { bench, requireSameFrames } from './program.js';
import { scenariosFor } from './subjects.js';
import { figure, printTable, ratio } from './table.js';

/**
 * Unset if the reference cannot be timed.
 * @param {import('./subjects.js').Format} format
 */
function flagsForReference({ name, reference }) {
  if (!reference?.variable) return reference && ['--with', 'reference'];
  const build = process.env[reference.variable];
  return build ? ['--with', 'reference', '--reference', `${name}=${build}`] : undefined;
}

/**
 * @param {import('./subjects.js').Format} format
 * @param {import('./program.js').Plan} plan
 */
export async function framesOf(format, plan) {
  const { title, reference } = format;
  const referenceFlags = flagsForReference(format);
  const rows = [];
  const otherRows = [];
  for (const subject of scenariosFor(format, plan)) {
    const { label, path } = subject;
    const sides = [[], ...(referenceFlags ? [referenceFlags] : [])].map(
      (flags) => () => bench(path, plan.seconds, flags),
    );
    const { best, peers } = await takeTurnsWithPeers(plan, subject, sides);
    const [ours, referenceFigures] = best;
    rows.push([label, figure(ours.frame), figure(ours.load), figure(ours.bytes)]);
    if (reference && referenceFlags) {
      requireSameFrames(label, ours, referenceFigures, 1e-6);
      peers.unshift(
        { command: reference.title, theirs: referenceFigures },
        { command: 'Its advance alone', theirs: { frame: referenceFigures.advance } },
      );
    }
    for (const { command, theirs } of peers) {
      const compared = ['frame', 'load'].flatMap((key) => [
        figure(theirs[key]),
        ratio(theirs[key], ours[key]),
      ]);
      otherRows.push([label, command, ...compared]);
    }
  }
  const hint =
    reference && !referenceFlags ? ` (set $${reference.variable} to time ${reference.title} too)` : '';
  printTable(title + hint, ['Asset', 'µs a frame', 'ms to load', 'Bytes a rig'], rows);
  if (otherRows.length > 0)
    printTable(
      `${title} in others`,
      ['Asset', 'Runtime', 'µs a frame', 'Ratio', 'ms to load', 'Ratio'],
      otherRows,
    );
}
