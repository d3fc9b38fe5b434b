import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { RepositoryError } from '../repository-error.js';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Undefined for a path that leads nowhere. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/**
 * Makes the folders for a file of a revision, and gives its full path. Nothing is made beyond a link, so no write can
 * leave the root.
 */
export function prepareFile(root: string, path: string): string {
  let place = root;
  for (const segment of path.split('/')) {
    const real = realPathOf(place);
    if (/^(\.\.|\.git)$/i.test(segment) || !isInside(root, join(real ?? place, segment))) {
      throw new RepositoryError(
        `The path ${JSON.stringify(path)} is not safe to check out. Remove it from the commit.`,
      );
    }
    if (real === undefined) mkdirSync(place);
    place = join(place, segment);
  }
  return place;
}

/** A junction, which needs no privilege on Windows and is a plain link elsewhere. What is there already stays. */
export function linkFolder(target: string, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  try {
    symlinkSync(target, path, 'junction');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}
