// The one place where the drivers turn bytes into text.

/**
 * JSON and XML start with ASCII, so UTF-16 shows by its byte order mark or by a zero beside that character.
 * npm's detectors miss UTF-16 that has neither the mark nor an XML declaration.
 * @param {Buffer} bytes
 */
function encodingOf(bytes) {
  const start = bytes.toString('latin1', 0, 256);
  if (/^(\xfe\xff|\0[^\0])/.test(start)) return 'utf-16be';
  if (/^(\xff\xfe|[^\0]\0)/.test(start)) return 'utf-16le';
  return /^<\?xml[^>]*encoding\s*=\s*["'](?!utf)([^"']+)/i.exec(start)?.[1] ?? 'utf-8';
}

/**
 * Decodes a file and drops its byte order mark, as a browser does before a runtime sees the text.
 * @param {Buffer} bytes
 */
export function decodeText(bytes) {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Streaming avoids a shortcut by which Node 20 reads windows-1252 as Latin-1.
  return decoder.decode(bytes, { stream: decoder.encoding === 'windows-1252' });
}
