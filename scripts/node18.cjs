// What the tests use of Node 20, for Ubuntu 24.04 and Debian 12, which have Node 18. scripts/test loads it there.
const zlib = require('node:zlib');

const changesOfACopy = {
  toReversed: (copy) => copy.reverse(),
  toSorted: (copy, compare) => copy.sort(compare),
  toSpliced: (copy, ...splice) => copy.splice(...splice),
  with: (copy, index, value) => copy.splice(index, 1, value),
};
for (const [name, change] of Object.entries(changesOfACopy)) {
  Object.defineProperty(Array.prototype, name, {
    writable: true,
    configurable: true,
    value(...args) {
      const copy = [...this];
      change(copy, ...args);
      return copy;
    },
  });
}

// A gzip stream ends with the checksum and the length of its content.
zlib.crc32 ??= (bytes) => zlib.gzipSync(bytes, { level: 0 }).subarray(-8).readUInt32LE();
