import { statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { RunnerError } from '../errors.js';

const MIN_BYTES = 2 ** 20;
const MIN_FILES = 16;

/** On a full disk the code's own writes fail, and that must not pass for what the code does. */
export async function requireFreeSpace(folder: string): Promise<void> {
  const { blocks, bfree, bsize, files, ffree } = await statfs(folder);
  // A file system with no limit gives a total of zero.
  if ((blocks === 0 || bfree * bsize >= MIN_BYTES) && (files === 0 || ffree >= MIN_FILES)) return;
  throw new RunnerError(
    `The temporary folder ${JSON.stringify(dirname(folder))} is full. Set TMPDIR (TEMP on Windows) to a writable folder with free space.`,
  );
}
