// Many rigs of one asset, on one thread and on two.
import { bench, takeTurns } from './program.js';
import { FORMATS, scenariosFor } from './subjects.js';
import { figure, printTable, ratio } from './table.js';

const RIGS = 10_000;
const FRAMES = 15;

/** @param {import('./program.js').Plan} plan */
export async function crowd(plan) {
  const rows = [];
  for (const format of FORMATS) {
    const [{ label, path }] = scenariosFor(format, plan, FRAMES);
    const [one, two] = await takeTurns(
      plan.rounds,
      ['1', '2'].map(
        (jobs) => () => bench(path, plan.seconds, ['--instances', String(RIGS), '--jobs', jobs]),
      ),
    );
    const milliseconds = [one, two].map(({ frame }) => figure((frame * RIGS) / 1000));
    rows.push([label, ...milliseconds, ratio(one.frame, two.frame), figure(one.bytes)]);
  }
  const title = `A crowd of ${RIGS.toLocaleString('en-US')} rigs: ms for a frame of all`;
  printTable(title, ['Asset', 'One thread', 'Two threads', 'Ratio', 'Bytes a rig'], rows);
}
