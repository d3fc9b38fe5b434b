/** A file's text however it was saved: as UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(content: Buffer): string {
  const mark = content.toString('hex', 0, 2);
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(content);
}
