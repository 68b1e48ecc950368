// Turns frames into the binary records of a trace. See docs/protocol.md.
import { putByte, putCount, putMembers, putNumbers, putText } from './binary-parts.js';
import { BoneList } from './bone-list.js';
import { differWithin } from './numbers.js';

/**
 * @typedef {import('./output.js').Output} Output
 * @typedef {import('./trace-writer.js').Frame} Frame
 * @typedef {import('./trace-writer.js').Slot} Slot
 */

export const BINARY_ENCODING = 'binary-1';

const RECORD_MARK = 0xfb;
const [NAME, MATRIX] = [1, 2];
const [COLOR, VERTICES, TEXTURE, UVS, INDICES, BLEND, COLOR_OFFSET] = [2, 4, 8, 16, 32, 64, 128];

// In the order of their flags.
const SLOT_KEYS = ['name', 'color', 'vertices', 'texture', 'uvs', 'indices', 'blend', 'color_offset'];
const EVENT_KEYS = ['type', 'name'];
const TYPED_GROUPS = [
  ...['bones', 'nested_bones', 'slots', 'events', 'slot_details', 'event_details'],
  ...SLOT_KEYS.slice(3),
];

/**
 * @param {any} before
 * @param {any} now
 */
function differ(before, now) {
  return before !== now && (before.length !== now.length || differWithin(before, now, 0, now.length));
}

/**
 * @param {Slot} before
 * @param {Slot} now
 * @param {number} declared
 */
function changesOf(before, now, declared) {
  return (
    (before.name !== now.name ? NAME : 0) |
    (differ(before.color, now.color) ? COLOR : 0) |
    (differ(before.vertices, now.vertices) ? VERTICES : 0) |
    (declared & TEXTURE && before.texture !== now.texture ? TEXTURE : 0) |
    (declared & UVS && differ(before.uvs, now.uvs) ? UVS : 0) |
    (declared & INDICES && differ(before.indices, now.indices) ? INDICES : 0) |
    (declared & BLEND && before.blend !== now.blend ? BLEND : 0) |
    (declared & COLOR_OFFSET && differ(before.color_offset, now.color_offset) ? COLOR_OFFSET : 0)
  );
}

/**
 * @param {Output} output
 * @param {any} color
 */
function putColor(output, color) {
  if (color.length !== 4) throw new Error(`a colour has ${color.length} numbers, not 4`);
  putNumbers(output, color, 0, 4);
}

/**
 * @param {Output} output
 * @param {any} numbers
 */
function putList(output, numbers) {
  putCount(output, numbers.length);
  putNumbers(output, numbers, 0, numbers.length);
}

/**
 * @param {Output} output
 * @param {Record<string, unknown>} thing
 * @param {string[]} ownKeys
 */
function putDetails(output, thing, ownKeys) {
  const keys = Object.keys(thing).filter((key) => !ownKeys.includes(key));
  putMembers(output, thing, keys);
}

/**
 * @param {Frame} frame
 * @param {string} word
 * @returns {any}
 */
function groupOf(frame, word) {
  if (frame[word] === undefined) throw new Error(`the group "${word}" is declared, but a frame lacks it`);
  return frame[word];
}

/**
 * Writes the frames of one trace. It compares each with the one before and copies neither, so a frame must
 * be whole, and nothing in it may change once it has been written.
 */
export class BinaryWriter {
  #frames = 0;
  #output;
  #declares;
  #slotFlags;
  #others;
  #bones = new BoneList([], []);
  #nestedBones = new BoneList([], []);
  /** @type {Slot[]} */
  #slots = [];

  /**
   * @param {Output} output
   * @param {string[]} fields
   */
  constructor(output, fields) {
    this.#output = output;
    this.#declares = Object.fromEntries(TYPED_GROUPS.map((word) => [word, fields.includes(word)]));
    this.#slotFlags = SLOT_KEYS.reduce(
      (all, key, i) => all | (i < 3 || fields.includes(key) ? 1 << i : 0),
      0,
    );
    this.#others = [...new Set(fields)].filter((word) => !TYPED_GROUPS.includes(word));
  }

  /** @param {Frame} frame */
  write(frame) {
    const output = this.#output;
    const start = output.extend(5);
    try {
      putCount(output, this.#frames);
      if (this.#declares.bones) this.#bones = this.#putBones(groupOf(frame, 'bones'), this.#bones);
      if (this.#declares.nested_bones)
        this.#nestedBones = this.#putBones(groupOf(frame, 'nested_bones'), this.#nestedBones);
      if (this.#declares.slots) this.#putSlots(groupOf(frame, 'slots'));
      if (this.#declares.events) this.#putEvents(groupOf(frame, 'events'));
      putMembers(output, frame, this.#others);
    } catch (error) {
      // The answer that tells of the error must not follow half a record.
      output.size = start;
      throw error;
    }
    output.bytes[start] = RECORD_MARK;
    output.view.setUint32(start + 1, output.size - start - 5, true);
    this.#frames++;
  }

  /**
   * @param {Parameters<typeof BoneList.from>[0]} group
   * @param {BoneList} before
   */
  #putBones(group, before) {
    const output = this.#output;
    const bones = BoneList.from(group);
    const { names, matrices } = bones;
    putCount(output, names.length);
    for (let i = 0; i < names.length; i++) {
      const isNew = i >= before.names.length;
      const renamed = isNew || before.names[i] !== names[i];
      const moved = isNew || differWithin(before.matrices, matrices, 6 * i, 6 * i + 6);
      putByte(output, (renamed ? NAME : 0) | (moved ? MATRIX : 0));
      if (renamed) putText(output, names[i]);
      if (moved) putNumbers(output, matrices, 6 * i, 6);
    }
    return bones;
  }

  /** @param {Slot[]} slots */
  #putSlots(slots) {
    const output = this.#output;
    const before = this.#slots;
    putCount(output, slots.length);
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i];
      const changes = i < before.length ? changesOf(before[i], slot, this.#slotFlags) : this.#slotFlags;
      putByte(output, changes);
      if (changes & NAME) putText(output, slot.name);
      if (changes & COLOR) putColor(output, slot.color);
      if (changes & VERTICES) putList(output, slot.vertices);
      if (changes & TEXTURE) putText(output, slot.texture);
      if (changes & UVS) putList(output, slot.uvs);
      if (changes & INDICES) putList(output, slot.indices);
      if (changes & BLEND) putText(output, slot.blend);
      if (changes & COLOR_OFFSET) putColor(output, slot.color_offset);
      if (this.#declares.slot_details) putDetails(output, slot, SLOT_KEYS);
    }
    this.#slots = slots;
  }

  /** @param {Record<string, unknown>[]} events */
  #putEvents(events) {
    const output = this.#output;
    putCount(output, events.length);
    for (const event of events) {
      putText(output, event.type);
      putText(output, event.name);
      if (this.#declares.event_details) putDetails(output, event, EVENT_KEYS);
    }
  }
}
