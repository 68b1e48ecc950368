// One run with every status, on all three formats.
import { join } from 'node:path';
import { fixture, scratch, write } from '../../oracle/cli/tests/harness.js';
import { delayFirstEvent, moveBone, rightAnswers } from '../../oracle/cli/tests/written-traces.js';

const HERO = ['hero@setup', 'hero/idle', 'hero/walk', 'hero/walk@boundary', 'hero/run', 'hero/run@boundary'];
const moveSlots = (frames) =>
  frames
    .slice(5)
    .forEach(({ slots }) => slots.forEach((slot) => (slot.vertices = slot.vertices.map((v) => v + 9))));

const EDITS = {
  'hero/walk': (frames) => moveBone(frames, 30, 10),
  'hero/idle': (frames) => moveBone(frames, 30, 2),
  'hero/run': (frames) => frames.findLast(({ events }) => events.length > 1).events.reverse(),
  'hero/run@boundary': (frames) => moveBone(frames, 30, 1),
  'hero/idle@boundary': (_, lines) => lines.splice(0, Infinity, { unsupported: 'idling' }),
  'arm/swing': (frames, [header]) => {
    header.fields = ['bones', 'slots', 'events'];
    for (const frame of frames) delete frame.nested_bones;
    delayFirstEvent(frames);
  },
  'robot/wave': moveSlots,
  'mesh/flex': moveSlots,
};

export function mixedRun() {
  const names = [...HERO, 'hero/idle@boundary', 'walk-then-run', 'arm/swing', 'robot/wave', 'mesh/flex'];
  const { checkEdited } = rightAnswers([
    ...['dragonbones/hero', 'dragonbones/nested', 'spriter/robot/robot.scml', 'openbone/mesh'].map(fixture),
    ...names.flatMap((name) => ['--filter', name]),
  ]);
  const nameIn = (key) => key.split(':')[1];
  const earlier = checkEdited(
    (frames, key) => nameIn(key) === 'hero/walk@boundary' && moveBone(frames, 1, 0),
  );
  const known = write(
    join(scratch(), 'known.txt'),
    [
      'hero_ske.json:hero@setup  # fixed since',
      'hero_ske.json:hero/run@boundary  # a slip',
      'hero_ske.json:hero/idle => bones/position from frame 2 by 0.5  # small',
    ].join('\n'),
  );
  const broken = write(join(scratch(), 'broken.scenario.json'), '{"scenario": 1, "steps": [');
  const flags = [broken, '--expect', known, '--baseline', earlier.out, '--without', 'fade'];
  const run = checkEdited((frames, key, lines) => EDITS[nameIn(key)]?.(frames, lines), flags);
  const assetNamed = (end) => run.report.assets.find(({ asset }) => asset.endsWith(end)).asset;
  return { ...run, assetNamed };
}
