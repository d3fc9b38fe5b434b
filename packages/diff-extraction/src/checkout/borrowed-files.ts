import { copyFileSync, lstatSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isInside, prepareFile, realPathOf } from './paths.js';

/**
 * Gives a checkout the working tree's copy of each of these files that it lacks, so that a set-up module which was
 * written today also serves older commits.
 */
export function borrowMissingFiles(paths: readonly string[], root: string, workingTree: string): void {
  for (const path of paths.map((each) => posix.normalize(each))) {
    const source = realPathOf(join(workingTree, path));
    if (source === undefined || !isInside(realPathOf(workingTree) ?? workingTree, source)) continue;
    if (!statSync(source).isFile() || lstatSync(join(root, path), { throwIfNoEntry: false })) continue;
    copyFileSync(source, prepareFile(root, path));
  }
}
