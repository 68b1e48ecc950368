// How the drivers read files.
import assert from 'node:assert/strict';
import fs, { rmSync, utimesSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { scratch, write } from '../../cli/tests/harness.js';
import { FileCache } from '../node/file-cache.js';
import { decodeText } from '../node/text.js';

test('UTF-8 and UTF-16 give the same text, with or without a byte order mark', () => {
  for (const text of ['{"name": "épée 龙 🗡"}', '<?xml version="1.0" encoding="UTF-16"?><a b="龙"/>']) {
    for (const marked of [text, `\ufeff${text}`]) {
      const little = Buffer.from(marked, 'utf16le');
      for (const bytes of [Buffer.from(marked), little, Buffer.from(little).swap16()]) {
        assert.equal(decodeText(bytes), text);
      }
    }
  }
});

test('XML is read in the encoding that it declares', () => {
  for (const [encoding, bytes, text] of [
    ['ISO-8859-1', '\xe9\x80', 'é€'],
    ['windows-1251', '\xf0\xf3\xea\xe0', 'рука'],
    ['GB2312', '\xca\xd6', '手'],
    ['Shift_JIS', '\x8e\xe8', '手'],
  ]) {
    const document = (name) => `<?xml version="1.0" encoding='${encoding}'?><a b="${name}"/>`;
    assert.equal(decodeText(Buffer.from(document(bytes), 'latin1')), document(text));
  }
});

test('a file that has not changed is neither read nor parsed again', (t) => {
  const path = write(join(scratch(), 'a'), 'one');
  const cache = new FileCache(([{ bytes }]) => ({ text: String(bytes) }));
  const first = cache.get([path]);
  // Past the time in which a second write could get the same stamp.
  const later = Date.now() + 5000;
  t.mock.method(Date, 'now', () => later);
  cache.get([path]);
  const read = t.mock.method(fs, 'readFileSync');
  syncBuiltinESMExports();
  assert.equal(cache.get([path]), first);
  assert.equal(read.mock.callCount(), 0);
});

test('earlier files stay parsed, within a budget', () => {
  const folder = scratch();
  const [small, other] = ['small', 'other'].map((name) => write(join(folder, name), name));
  const large = write(join(folder, 'large'), 'x'.repeat(9 << 20));
  const cache = new FileCache(() => ({}));
  const first = cache.get([small]);
  assert.notEqual(cache.get([other]), first);
  assert.equal(cache.get([small]), first);
  assert.equal(cache.get([large]), cache.get([large]));
  assert.notEqual(cache.get([small]), first);
});

test('a changed file is never served stale, even with its old size and time', async () => {
  const path = join(scratch(), 'a');
  const cache = new FileCache(([{ bytes }]) => String(bytes));
  for (let i = 100; i < 300; i++) {
    writeFileSync(path, String(i));
    utimesSync(path, 1000.5, 1000.5);
    if (i % 100 === 50) await pause(150);
    assert.equal(cache.get([path]), String(i));
  }
  rmSync(path);
  assert.throws(() => cache.get([path]), /\/a: ENOENT/);
});
