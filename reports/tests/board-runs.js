// The reports of several ports on two small assets.
import { join } from 'node:path';
import { fixture, readJson, rigproof, scratch, write } from '../../oracle/cli/tests/harness.js';
import { moveBone, rightAnswers } from '../../oracle/cli/tests/written-traces.js';

const filters = ['arm@setup', 'arm/swing', 'arm/swing@fade-to-short_way', 'two_bones/reach'];
const { checkEdited } = rightAnswers([
  ...['dragonbones/rotate', 'dragonbones/ik'].map(fixture),
  ...filters.flatMap((name) => ['--filter', name]),
]);

/** The folder of a run in which `edits` change the scenarios that they name. */
export const runOf = (flags, edits = {}) =>
  checkEdited((frames, key, lines) => edits[key.split(':')[1]]?.(frames, lines), flags).out;
export const shift = (by) => (frames) => moveBone(frames, by, 3);
export const refuse = (_, lines) => lines.splice(0, Infinity, { unsupported: 'IK' });

/** A copy of a run's report, with changes. */
export function variantOf(folder, changes, edit = () => {}) {
  const report = { ...readJson(join(folder, 'report.json')), ...changes };
  edit(report);
  return write(join(scratch(), 'report.json'), report);
}

export function board(reports, out = join(scratch(), 'site')) {
  const run = rigproof(['board', ...reports, '--out', out]);
  return { ...run, out, read: () => readJson(join(out, 'board.json')) };
}
