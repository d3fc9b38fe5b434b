import { randomUUID } from 'node:crypto';
import { lstat, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { parseReport, type Report } from '@confidence-scorer/report';
import { messageOf, UsageError } from './errors.js';
import { readTextFile } from './text.js';

const MAX_REPORT_BYTES = 64 * 2 ** 20;
const MAX_DESCRIPTION_BYTES = 2 ** 20;

/** Reads a pull request's title and text from a file or a pipe. */
export function readDescription(path: string): Promise<string> {
  return readTextFile(path, MAX_DESCRIPTION_BYTES);
}

/** Reads and checks a saved JSON report, however a shell or an editor encoded it. */
export async function readReport(path: string): Promise<Report> {
  return parseReport(await readTextFile(path, MAX_REPORT_BYTES), JSON.stringify(path));
}

/** A reader sees the old file or the whole new one. A link is replaced, not followed: a commit may have brought it. */
export async function writeWhole(path: string, text: string): Promise<void> {
  const draft = join(dirname(path), `.confidence-${randomUUID()}.tmp`);
  try {
    if (await isStream(path)) return await writeFile(path, text, { flag: 'a' });
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, text, { flag: 'wx' });
    await rename(draft, path);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => undefined);
    const [why] = messageOf(cause).split(',');
    throw new UsageError(`Cannot write ${JSON.stringify(path)} (${why}). Give a file in a writable folder.`, { cause });
  }
}

/** Such as /dev/stdout or a named pipe, which a rename would replace. */
async function isStream(path: string): Promise<boolean> {
  const entry = await lstat(path).catch(() => undefined);
  return entry !== undefined && !entry.isFile() && (entry.isFIFO() || /^\/(dev|proc)\//.test(resolve(path)));
}
