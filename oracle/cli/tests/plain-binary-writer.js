// The simplest writer of binary records that docs/protocol.md describes. It keeps no state.

const count = (n) => (n < 128 ? [n] : [(n & 127) | 128, count(n >> 7)]);
const counted = (items, write) => [count(items.length), items.map(write)];
const text = (string) => counted([...Buffer.from(string)], (byte) => byte);
const list = (numbers) => counted(numbers, number);
const tuple = (numbers) => numbers.map(number);
const members = (entries) => counted(entries, ([key, member]) => [text(key), value(member)]);
const details = (thing, ownKeys) => members(Object.entries(thing).filter(([key]) => !ownKeys.includes(key)));

function number(x) {
  const bytes = Buffer.alloc(8);
  bytes.writeDoubleLE(Number(x));
  return [...bytes];
}

function value(x) {
  if (x === null) return 0;
  if (typeof x === 'boolean') return x ? 2 : 1;
  if (typeof x === 'number') return [3, number(x)];
  if (typeof x === 'string') return [4, text(x)];
  return Array.isArray(x) ? [5, counted(x, value)] : [6, members(Object.entries(x))];
}

const SLOT = {
  name: text,
  color: tuple,
  vertices: list,
  texture: text,
  uvs: list,
  indices: list,
  blend: text,
  color_offset: tuple,
};

/** `frame` is as its line of JSON would be, with nothing left out. */
export function recordOf(frame, fields) {
  const given = (word, write) => (fields.includes(word) ? write(frame[word]) : []);
  const bones = (group) => counted(Object.entries(group), ([name, matrix]) => [3, text(name), tuple(matrix)]);
  const keys = Object.keys(SLOT);
  const written = keys.filter((key, i) => i < 3 || fields.includes(key));
  const slot = (each) => [
    written.reduce((flags, key) => flags + 2 ** keys.indexOf(key), 0),
    written.map((key) => SLOT[key](each[key])),
    given('slot_details', () => details(each, keys)),
  ];
  const event = (each) => [
    text(each.type),
    text(each.name),
    given('event_details', () => details(each, ['type', 'name'])),
  ];
  const further = fields.filter(
    (word) => word in frame && !['bones', 'nested_bones', 'slots', 'events'].includes(word),
  );
  const body = [
    count(frame.frame),
    given('bones', bones),
    given('nested_bones', bones),
    given('slots', (slots) => counted(slots, slot)),
    given('events', (events) => counted(events, event)),
    members(further.map((word) => [word, frame[word]])),
  ].flat(Infinity);
  const record = Buffer.from([0xfb, 0, 0, 0, 0, ...body]);
  record.writeUInt32LE(body.length, 1);
  return record;
}
