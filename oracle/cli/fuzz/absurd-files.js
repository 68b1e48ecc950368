// Files past rigproof's limits, each with what its refusal must say.
import { spawnSync } from 'node:child_process';

/**
 * @typedef {object} AbsurdFile
 * @property {string} title
 * @property {string} name The file's name, which decides how it is given to rigproof.
 * @property {() => string | Buffer} content
 * @property {RegExp} cause
 * @property {boolean} large Whether it is too large for a quick test.
 */

const HUGE = 120e6;

/** @type {(count: number, item: (index: number) => string, separator?: string) => string} */
const many = (count, item, separator = ',') =>
  Array.from({ length: count }, (_, i) => item(i)).join(separator);
/** @type {(start: string, piece: string, size?: number) => Buffer} */
const filled = (start, piece, size = HUGE) =>
  Buffer.concat([Buffer.from(start, 'latin1'), Buffer.alloc(size, piece, 'latin1')]);
/** @type {(input: Buffer) => Buffer} */
const compressed = (input) => spawnSync('zstd', ['-1', '--long=27'], { input }).stdout;

/** @type {(armatures: string) => string} */
const skeleton = (armatures) => `{"version":"5.5","name":"a","armature":[${armatures}]}`;
/** @type {(animations: string) => string} */
const animated = (animations) => skeleton(`{"name":"a","bone":[{"name":"b"}],"animation":[${animations}]}`);
/** @type {(entities: string) => string} */
const scml = (entities) => `<spriter_data>${entities}</spriter_data>`;
/** @type {(members: string) => string} */
const openbone = (members) => `{"format":"openbone","version":1,"skeleton":{${members}}}`;
/** @type {(steps: string) => string} */
const scenario = (steps) => `{"scenario":1,"asset":"good/rotate_ske.json","steps":[${steps}]}`;
const HEADER = '{"trace":1,"format":"dragonbones","producer":"p","fields":["bones","slots","events"]}\n';

/** @type {(level: number) => string} */
function hostingArmature(level) {
  const guest = `"display":[{"type":"armature","name":"${level + 1}"}]`;
  return `{"name":"${level}","bone":[{"name":"b"}],"slot":[${many(4, (i) => `{"name":"${i}","parent":"b"}`)}],
    "skin":[{"slot":[${many(4, (i) => `{"name":"${i}",${guest}}`)}]}]}`;
}

/** @type {(level: number) => string} */
function hostingEntity(level) {
  const host = `<timeline object_type="entity"><key><object entity="${level + 1}"/></key></timeline>`;
  return `<entity><animation length="1"><mainline/>${host.repeat(level < 15 ? 4 : 0)}</animation></entity>`;
}

function tangledConstraints() {
  const bones = many(2000, (i) => `{"id":"${i}","parent":"${i === 0 ? '' : i - 1}"}`);
  const all = many(2000, (i) => `"${i}"`);
  return openbone(
    `"bones":[${bones}],"transform":[${many(20, (i) => `{"id":"${i}","target":"0","bones":[${all}]}`)}]`,
  );
}

/** @type {(title: string, name: string, cause: RegExp, content: AbsurdFile['content']) => AbsurdFile} */
const small = (title, name, cause, content) => ({ title, name, cause, content, large: false });
/** @type {typeof small} */
const large = (...parts) => ({ ...small(...parts), large: true });

/** The same floods, for each kind of JSON file. */
const floods = [
  ['a_ske.json', '{"version":"5.5","armature":'],
  ['a.scon', '{"scon_version":"1.0","entity":'],
  ['a.obone', '{"format":"openbone","skeleton":'],
  ['a.scenario.json', '{"scenario":1,"steps":'],
].flatMap(([name, start]) => [
  large('129 MiB', name, /the limit is 128 MiB/, () => filled(start, ' ', 129 << 20)),
  large('120 MB of [[[[', name, /nested deeper than 256/, () => filled(start, '[')),
  large('120 MB of [0,0,0', name, /1,048,576 entries/, () => filled(`${start}[`, '0,')),
  large('120 MB of short lists', name, /limit of [\d,]+ entries/, () =>
    filled(`${start}[`, `[${'0,'.repeat(999)}0],`),
  ),
  large('120 MB of UTF-16', name, /1,048,576 entries/, () =>
    filled([...`${start}[`, ''].join('\0'), '0\0,\0'),
  ),
]);

/** @type {AbsurdFile[]} */
export const ABSURD_FILES = [
  ...floods,
  large('a million bones', 'a_ske.json', /100,?000/, () =>
    skeleton(`{"bone":[${many(1e6, (i) => `{"name":"${i}"}`)}]}`),
  ),
  small('a duration of 1e14', 'a_ske.json', /duration.*1,?000,?000/, () =>
    animated('{"name":"x","duration":1e14}'),
  ),
  small('armatures nested 4^30-fold', 'a_ske.json', /parts with all that it nests/, () =>
    skeleton(many(30, hostingArmature)),
  ),
  small('a blend node of 10,001 children', 'a_ske.json', /10,000 links/, () =>
    animated(
      `{"name":"x","type":"tree","timeline":[${many(10_001, () => '{"type":40,"name":"y","frame":[{}]}')}]},{"name":"y"}`,
    ),
  ),
  small('a header of 4 GB', 'a_ske.dbbin', /byte 8: the file is cut short/, () =>
    filled('DBDT\0\0\0\x02', '\xff', 99),
  ),
  large('120 MB of <a><a>', 'a.scml', /nested deeper than 256/, () => filled('<spriter_data>', '<a>')),
  large('120 MB of <a/><a/>', 'a.scml', /1,048,576 entries/, () => filled('<spriter_data>', '<a/>')),
  large('120 MB of attributes', 'a.scml', /limit of [\d,]+ entries/, () =>
    filled('<spriter_data>', '<a b="" c="" d=""/>'),
  ),
  small('a length of 1e300', 'a.scml', /line 1.*`length` is 1e\+300/, () =>
    scml('<entity><animation length="1e300"/></entity>'),
  ),
  small('entities nested 4^15-fold', 'a.scml', /the limit is 100,000/, () =>
    scml(many(16, hostingEntity, '')),
  ),
  small('XML entities that expand 10^9-fold', 'a.scml', /`length` must be a number, not "&e9;"/, () => {
    const entities = many(9, (i) => `<!ENTITY e${i + 1} "${`&e${i};`.repeat(10)}">`, '');
    return `<!DOCTYPE r [<!ENTITY e0 "1">${entities}]>${scml('<entity><animation length="&e9;"/></entity>')}`;
  }),
  large('a million bones', 'a.obone', /more than 65536 items/, () =>
    openbone(`"bones":[${many(1e6, (i) => `{"id":"${i}"}`)}]`),
  ),
  small('constraints on every bone of a chain', 'a.obone', /steps in a frame/, tangledConstraints),
  large('120 MB of nulls', 'a.obonb', /byte \d+: a list of/, () =>
    filled('OBNB\x01\0\x08\xff\xff\xff\x7f', '\0'),
  ),
  large('a shared string of 60 GB in all', 'a.obonb', /grows too large/, () =>
    filled(`OBNB\x01\x01\xff\xff\x03${'a'.repeat(65535)}\x08\xff\xff\x3f`, '\x07\0', 2e6),
  ),
  small('2e9 frames in a step', 'a.scenario.json', /the limit is 1,000,000/, () =>
    scenario('{"advance":0,"frames":2e9}'),
  ),
  large('1,000,001 steps', 'a.scenario.json', /the limit is 1,000,000/, () =>
    scenario(many(1e6 + 1, () => '{"advance":0}')),
  ),
  large('a line of 1 GB', 'a.jsonl', /limit of 32 MiB/, () => filled(HEADER, 'a', 1e9)),
  large('a line of 30 MB of [0,0,0', 'a.jsonl', /1,048,576 entries/, () =>
    filled(`${HEADER}{"frame":0,"slots":[`, '0,', 30e6),
  ),
  large('a line of 30 MB of short lists', 'a.jsonl', /limit of [\d,]+ entries/, () =>
    filled(`${HEADER}{"frame":0,"slots":[`, `[${'0,'.repeat(999)}0],`, 30e6),
  ),
  large('a line of 120 MB of UTF-16', 'a.jsonl', /limit/, () => filled([...HEADER, ''].join('\0'), 'a\0')),
  large('zstd of a 1 GB line', 'a.jsonl', /limit of 32 MiB/, () => compressed(filled(HEADER, 'a', 1e9))),
  large('zstd of 1 GB of blank lines', 'a.jsonl', /blank lines/, () => compressed(filled(HEADER, '\n', 1e9))),
  large('zstd of 1 GB of long blank lines', 'a.jsonl', /blank/, () =>
    compressed(filled(HEADER, `${' '.repeat(1e6)}\n`, 1e9)),
  ),
  small('a record of 4 GB', 'a.jsonl', /the limit is 32 MiB/, () =>
    filled(`${HEADER.replace('}', ',"encoding":"binary-1"}')}\xfb`, '\xff', 99),
  ),
  large('120 MB of lines', 'expected.txt', /16 MiB/, () => filled('', '\n')),
  large('a million lines', 'expected.txt', /500,000/, () => filled('', '\n', 1e6)),
];

export const GOOD_TRACE = `${HEADER}{"frame":0,"bones":{},"slots":[],"events":[]}\n{"end":1}\n`;

/**
 * The arguments that give rigproof such a file, in a folder that has a sound asset and trace under `good`.
 * @param {string} name
 */
export function argumentsFor(name) {
  if (name.endsWith('.jsonl')) return ['diff', name, 'good/trace.jsonl'];
  return ['check', ...(name.endsWith('.txt') ? ['good', '--expect', name] : [name]), '--out', 'out'];
}
