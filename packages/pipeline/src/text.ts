import { open } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, UsageError } from './errors.js';

/** UTF-8, or UTF-16 where a byte order mark says so, with any line ending. What is neither gives U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes).replace(/\r\n?/g, '\n');
}

export function tooLarge(name: string, maxBytes: number): UsageError {
  return new UsageError(
    `${name} is larger than the limit of ${maxBytes / 2 ** 20} MiB. Check that it is the right file.`,
  );
}

/** Reads a file or a pipe, and stops at the limit. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (await open(path)).createReadStream() as AsyncIterable<Buffer>) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) break;
    }
  } catch (cause) {
    throw new UsageError(`Cannot read ${JSON.stringify(path)} (${messageOf(cause)}). Check the path.`, { cause });
  }
  if (size > maxBytes) throw tooLarge(JSON.stringify(path), maxBytes);
  return decodeText(Buffer.concat(chunks));
}

/** The same order in every locale. */
export function compareText(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}
