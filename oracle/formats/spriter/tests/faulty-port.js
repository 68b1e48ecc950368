// A port with one fault, named by its argument. It is our runtime, given an edited asset or with its trace edited.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { parseLines, rigproof, scratch, toLines, write } from '../../../cli/tests/harness.js';
import { scenarioFile } from './player.js';

const FAULTS = {
  none: {},
  'bones ignore curves': { asset: (text) => text.replace(/ curve_type[^>]*(><bone)/g, '$1') },
  'default pivots are held': {
    asset: (text) => text.replace('<key id="0"><object', '<key id="0" curve_type="instant"><object'),
  },
  'key pivots are lost': {
    asset: (text) => text.replace(/(<object [^>]*) pivot_x="[^"]*" pivot_y="[^"]*"/g, '$1'),
  },
  'a mirror turns its children the same way': {
    asset: (text) =>
      text
        .replace('angle="180"', 'angle="-180"')
        .replace('<key id="0"><bone x="30"', '<key id="0" spin="-1"><bone x="30"'),
  },
  'trim is ignored': { atlas: (text) => text.replace('"x": 4, "y": 2', '"x": 0, "y": 0') },
  'spin is ignored': { asset: (text) => text.replace(/ spin="[^"]*"/g, '') },
  'finish repeats': {
    frames(frames) {
      const end = frames.findIndex((frame) => frame.events.some(({ type }) => type === 'finish'));
      if (end >= 0) frames[end + 1]?.events.push({ type: 'finish', name: '' });
    },
  },
  'z_index is ignored': { asset: (text) => text.replace(/ z_index="[^"]*"/g, '') },
  'a size of 0 stays': {
    frames(frames) {
      for (const slot of frames.flatMap(({ slots }) => slots).filter(({ name }) => name !== 'whole')) {
        slot.vertices = slot.vertices.map((_, i) => slot.vertices[i % 2]);
        if (slot.trimmed) slot.trimmed.vertices = slot.vertices;
      }
    },
  },
  'variables and tags are only read': {
    frames(frames) {
      for (const frame of frames)
        frame.events = frame.events.filter(({ type }) => type !== 'variable' && type !== 'tag');
    },
  },
  'what the editor means': { flags: ['--defects', 'off'] },
};

const fault = FAULTS[process.argv[2]];
const edited = (path, edit) =>
  edit ? write(join(scratch(), basename(path)), edit(readFileSync(path, 'utf8'))) : path;

for await (const line of createInterface({ input: process.stdin })) {
  const { asset, atlases, rig, steps } = JSON.parse(line);
  const files = {
    asset: edited(asset, fault.asset),
    atlases: atlases.map((atlas) => edited(atlas, fault.atlas)),
  };
  const trace = parseLines(
    rigproof(['dump', scenarioFile({ ...files, rig, steps }), ...(fault.flags ?? [])]).stdout,
  );
  fault.frames?.(trace.slice(1, -1));
  process.stdout.write(toLines(trace));
}
