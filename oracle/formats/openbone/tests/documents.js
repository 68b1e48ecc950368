// Small documents and scenarios for the end-to-end tests.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { parseLines, rigproof, root, scratch, write } from '../../../cli/tests/harness.js';

export const documentOf = (skeleton, rest = {}) => ({
  format: 'openbone',
  version: 1,
  name: 'test',
  skeleton,
  ...rest,
});

/** One bone, `b`, with a slot for each of the attachments, under the same name. */
export function showing(attachments) {
  const names = Object.keys(attachments);
  return {
    bones: [{ id: 'b' }],
    slots: names.map((id) => ({ id, bone: 'b', attachment: 'a' })),
    skins: [
      { id: 'default', attachments: Object.fromEntries(names.map((id) => [id, { a: attachments[id] }])) },
    ],
  };
}

/** Runs `dump` on a document: a path, an object or bytes. */
export function dump(document, steps) {
  const folder = scratch();
  const asset = typeof document === 'string' ? document : write(join(folder, 'test.obone'), document);
  return rigproof(['dump', write(join(folder, 'test.scenario.json'), { scenario: 1, asset, steps })]);
}

export function framesOf(document, steps) {
  const run = dump(document, steps);
  assert.equal(run.status, 0, run.stderr);
  return parseLines(run.stdout).slice(1, -1);
}

/** The command of a port that is our runtime with one of the mistakes in relay-port.js. */
export const relayPort = (mistake) =>
  `node '${join(root, 'oracle/formats/openbone/tests/relay-port.js')}' ${mistake}`;

const probe = dump(documentOf({}, { scripts: [{ id: 'probe' }] }), [{ advance: 0 }]);
/** A reason to skip a test that runs scripts, or false. */
export const withoutScripts = /needs QuickJS/.test(probe.stderr) && 'this build has no QuickJS';
