import { chmod, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** Also where the code under test has taken away the right to read or write a folder inside it. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  try {
    await remove();
  } catch {
    await unlock(folder);
    await remove();
  }
}

/** Links are not followed. */
async function unlock(folder: string): Promise<void> {
  await chmod(folder, 0o700);
  const folders = (await readdir(folder, { withFileTypes: true })).filter((entry) => entry.isDirectory());
  // The first attempt may still be removing some of them.
  await Promise.allSettled(folders.map(({ name }) => unlock(join(folder, name))));
}
