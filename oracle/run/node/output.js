// The bytes on their way to standard output.
import { writeSync } from 'node:fs';

const FLUSH_AT = 1 << 16;

export class Output {
  bytes = Buffer.allocUnsafeSlow(4 * FLUSH_AT);
  view = new DataView(this.bytes.buffer);
  /** How many of the bytes are in use. */
  size = 0;

  /**
   * Adds `count` bytes, and returns where they start. It may replace `bytes` and `view`.
   * @param {number} count
   */
  extend(count) {
    const start = this.size;
    if (start + count > this.bytes.length) this.#grow(2 * (start + count));
    this.size = start + count;
    return start;
  }

  /** @param {number} capacity */
  #grow(capacity) {
    const larger = Buffer.allocUnsafeSlow(capacity);
    this.bytes.copy(larger, 0, 0, this.size);
    this.bytes = larger;
    this.view = new DataView(larger.buffer);
  }

  /** @param {string} text */
  line(text) {
    // A unit of UTF-16 takes up to three bytes.
    const start = this.extend(3 * text.length + 1);
    this.size = start + this.bytes.write(text, start);
    this.bytes[this.size++] = 0x0a;
  }

  flushIfFull() {
    if (this.size >= FLUSH_AT) this.flush();
  }

  /** Blocks while the reader is behind, so a long trace never piles up in memory. */
  flush() {
    for (let at = 0; at < this.size;) {
      try {
        at += writeSync(1, this.bytes, at, this.size - at);
      } catch (error) {
        const { code } = /** @type {NodeJS.ErrnoException} */ (error);
        if (code === 'EPIPE') process.exit(0);
        if (code !== 'EAGAIN') throw error;
      }
    }
    this.size = 0;
  }
}
