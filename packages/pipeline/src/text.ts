import { isUtf8 } from 'node:buffer';
import { open } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { messageOf, UsageError } from './errors.js';

/** A byte order mark decides. Users have stored configurations and sheets in Windows-1252, and those must open. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252').replace(/\r\n?/g, '\n');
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
