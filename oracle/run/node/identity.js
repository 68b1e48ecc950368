// Sums up the code that this process runs, so that its answers can be cached.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/**
 * The hash of each script that V8 has compiled, but Node's own. No list of files would do: a build of a
 * reference may import others. The session is a channel within this process, and opens no port.
 * @param {NodeJS.Require} require
 */
function hashesOfScripts(require) {
  /** @type {import('node:inspector').Session} */
  const session = new (require('node:inspector').Session)();
  /** @type {string[]} */
  const hashes = [];
  session.on('Debugger.scriptParsed', ({ params: { url, hash } }) => {
    if (!url.startsWith('node:')) hashes.push(hash);
  });
  session.connect();
  session.post('Debugger.enable');
  session.disconnect();
  if (hashes.length === 0 || !hashes.every(Boolean)) throw new Error('V8 does not list its scripts');
  return hashes;
}

/** @param {string | Buffer} content */
const sha256 = (content) => createHash('sha256').update(content).digest('hex');

/**
 * It differs once any script, Node or Node's options do, and not when the files have only moved. Throws on a
 * Node that was built without its inspector.
 * @param {string} producer
 */
export function identify(producer) {
  const require = createRequire(import.meta.url);
  // V8 forgets a script that leaves no function behind, and never sees JSON as one.
  const required = Object.keys(require.cache).map((path) => sha256(readFileSync(path)));
  const code = [...hashesOfScripts(require), ...required].sort();
  const { versions, arch, platform, execArgv, env } = process;
  return sha256(JSON.stringify([producer, code, versions, arch, platform, execArgv, env.NODE_OPTIONS]));
}
