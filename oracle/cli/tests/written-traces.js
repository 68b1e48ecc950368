// A port without a process: right traces that a test edits, and hands to `check --actual`.
import assert from 'node:assert/strict';
import { basename, join } from 'node:path';
import { check, fixture, parseLines, rigproof, scratch, toLines, write } from './harness.js';

/** `args` select recorded fixtures. `answers` holds each scenario's lines, by `FILE:SCENARIO`. */
export function rightAnswers(args, dumpFlags = []) {
  const recorded = [...args, '--traces', fixture('')];
  const requests = parseLines(rigproof(['scenarios', ...recorded]).stdout);
  const requestOf = Object.fromEntries(
    requests.map((request) => [`${basename(request.asset)}:${request.name}`, request]),
  );
  const answers = {};
  for (const [key, request] of Object.entries(requestOf)) {
    const dumped = rigproof(['dump', write(join(scratch(), 'x.scenario.json'), request), ...dumpFlags]);
    assert.equal(dumped.status, 0, dumped.stderr);
    answers[key] = parseLines(dumped.stdout);
  }
  /** `edit` gets a copy of each scenario's frames, its key and all its lines. */
  function checkEdited(edit, flags = []) {
    const actual = scratch();
    for (const [key, { id }] of Object.entries(requestOf)) {
      const lines = structuredClone(answers[key]);
      edit(lines.slice(1, -1), key, lines);
      write(join(actual, `${id}.jsonl`), toLines(lines));
    }
    // With Node, each failing check would start it to ask the reference's earlier version.
    return check([...recorded, '--actual', actual, ...flags], {
      env: { ...process.env, PATH: '/nonexistent' },
    });
  }
  return { answers, requestOf, checkEdited };
}

export const moveBone = (frames, by, from) =>
  frames.slice(from).forEach((frame) => (Object.values(frame.bones)[0][4] += by));

export function delayFirstEvent(frames, by = 1) {
  frames[by].events.unshift(frames[0].events.shift());
}
