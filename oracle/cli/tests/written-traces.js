// A port without a process: right traces that a test edits, and hands to `check --actual`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { check, fixture, parseLines, rigproof, scratch, toLines, write } from './harness.js';

/** `args` select recorded fixtures. `answers` holds each scenario's lines, by name. */
export function rightAnswers(args) {
  const recorded = [...args, '--traces', fixture('')];
  const requests = parseLines(rigproof(['scenarios', ...recorded]).stdout);
  const answers = {};
  for (const request of requests) {
    const dumped = rigproof(['dump', write(join(scratch(), 'x.scenario.json'), request)]);
    assert.equal(dumped.status, 0, dumped.stderr);
    answers[request.name] = parseLines(dumped.stdout);
  }
  /** `edit` gets a copy of each scenario's frames, its name and all its lines. */
  function checkEdited(edit, flags = []) {
    const actual = scratch();
    for (const { id, name } of requests) {
      const lines = structuredClone(answers[name]);
      edit(lines.slice(1, -1), name, lines);
      write(join(actual, `${id}.jsonl`), toLines(lines));
    }
    return check([...recorded, '--actual', actual, ...flags]);
  }
  return { answers, checkEdited };
}

export const moveBone = (frames, by, from) =>
  frames.slice(from).forEach((frame) => (Object.values(frame.bones)[0][4] += by));

export function delayFirstEvent(frames, by = 1) {
  frames[by].events.unshift(frames[0].events.shift());
}
