// One rig's frames and loading, beside the reference where there is one.
import { bench, takeTurns } from './program.js';
import { scenariosFor } from './subjects.js';
import { figure, printTable, ratio } from './table.js';

/** @typedef {import('./program.js').Plan} Plan */

/**
 * @param {import('./subjects.js').Format} format
 * @param {Plan} plan
 * @param {string} title
 */
async function alone(format, plan, title) {
  const rows = [];
  for (const { label, path } of scenariosFor(format, plan)) {
    const [ours] = await takeTurns(plan.rounds, [() => bench(path, plan.seconds)]);
    rows.push([label, figure(ours.frame), figure(ours.load), figure(ours.bytes)]);
  }
  printTable(title, ['Asset', 'µs a frame', 'ms to load', 'Bytes a rig'], rows);
}

/**
 * @param {import('./subjects.js').Format} format
 * @param {Plan} plan
 * @param {{title: string, peer: string, flags: string[]}} reference
 */
async function beside(format, plan, { title, peer, flags }) {
  const frames = [];
  const loads = [];
  for (const { label, path } of scenariosFor(format, plan)) {
    const [ours, theirs] = await takeTurns(plan.rounds, [
      () => bench(path, plan.seconds),
      () => bench(path, plan.seconds, ['--with', 'reference', ...flags]),
    ]);
    if (!(Math.abs(ours.sum - theirs.sum) <= 1e-6 * Math.max(1, Math.abs(theirs.sum)))) {
      throw new Error(
        `${label}: the sides drew different frames, with the sums ${ours.sum} and ${theirs.sum}`,
      );
    }
    const against = (/** @type {number} */ time) => [figure(time), ratio(time, ours.frame)];
    frames.push([label, figure(ours.frame), ...against(theirs.frame), ...against(theirs.advance)]);
    loads.push([
      label,
      figure(ours.load),
      figure(theirs.load),
      ratio(theirs.load, ours.load),
      figure(ours.bytes),
    ]);
  }
  printTable(`${title}: µs a frame`, ['Asset', 'Ours', peer, 'Ratio', 'Its advance alone', 'Ratio'], frames);
  printTable(`${title}: ms to load, and memory`, ['Asset', 'Ours', peer, 'Ratio', 'Bytes a rig'], loads);
}

/**
 * @param {import('./subjects.js').Format} format
 * @param {Plan} plan
 */
export function framesOf(format, plan) {
  const { name, title, reference } = format;
  if (!reference) return alone(format, plan, title);
  const { title: peer, variable } = reference;
  const build = variable && process.env[variable];
  if (variable && !build) return alone(format, plan, `${title} (set $${variable} to time ${peer} too)`);
  return beside(format, plan, { title, peer, flags: build ? ['--reference', `${name}=${build}`] : [] });
}
