// The benchmark behind scripts/bench.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checks } from './checks.js';
import { crowd } from './crowd.js';
import { framesOf } from './frames.js';
import { parsePeer } from './peers.js';
import { pictures } from './pictures.js';
import { rigproof } from './program.js';
import { scaling } from './scaling.js';
import { findCorpus, FORMATS } from './subjects.js';

/** @type {Record<string, (plan: import('./program.js').Plan) => void | Promise<void>>} */
const SECTIONS = {
  ...Object.fromEntries(FORMATS.map((format) => [format.name, framesOf.bind(null, format)])),
  crowd,
  scaling,
  pictures,
  check: checks,
};

const USAGE = `Usage: scripts/bench [--rounds N] [--seconds S] [--fixtures] [--peer FORMAT=CMD]... [SECTION...]
  SECTION       ${Object.keys(SECTIONS).join(', ')} (default: all)
  --rounds N    How often the sides take turns; the best turn counts (default: 3)
  --seconds S   How long a turn plays (default: 0.25)
  --fixtures    Time the fixtures even if the corpus stands at ../shared/corpus
  --peer F=CMD  Time another runtime of that format too; see docs/performance.md
${FORMATS.flatMap(({ reference }) =>
  reference?.variable ? `With its path in $${reference.variable}, ${reference.title} is timed too.` : [],
).join('\n')}`;

async function main() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      rounds: { type: 'string', default: '3' },
      seconds: { type: 'string', default: '0.25' },
      fixtures: { type: 'boolean' },
      peer: { type: 'string', multiple: true, default: [] },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  const [rounds, seconds] = [Number(values.rounds), Number(values.seconds)];
  const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown !== undefined) throw new Error(`there is no section "${unknown}"\n${USAGE}`);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error('--rounds takes a whole number from 1');
  if (!(seconds >= 0)) throw new Error('--seconds takes a number from 0');
  const names = FORMATS.map(({ name }) => name);
  const peers = values.peer.map((text) => parsePeer(text, names));

  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores`;
  console.log(`${rigproof(['--version']).trim()}, Node ${process.versions.node}, ${machine}`);
  const scratch = mkdtempSync(join(tmpdir(), 'rigproof-bench-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  process.on('SIGINT', () => process.exit(130));
  const plan = { rounds, seconds, scratch, peers, corpus: values.fixtures ? undefined : findCorpus() };
  for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) await SECTIONS[name](plan);
}

await main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exit(2);
});
