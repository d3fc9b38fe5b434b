import { copyFileSync, lstatSync, statSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import type { IgnoredFiles } from './ignored-files.js';
import { isInside, prepareFile, realPathOf } from './paths.js';

/**
 * Gives a checkout the working tree's copy of each of these files that it lacks, so that a set-up module which was
 * written today also serves older commits.
 */
export async function borrowMissingFiles(
  paths: readonly string[],
  root: string,
  { workingTree, ignored }: { readonly workingTree: string; readonly ignored: IgnoredFiles },
): Promise<void> {
  const realTree = realPathOf(workingTree) ?? workingTree;
  for (const path of paths.map((each) => posix.normalize(each))) {
    const source = realPathOf(join(workingTree, path));
    if (source === undefined || !isInside(realTree, source)) continue;
    if (!statSync(source).isFile() || lstatSync(join(root, path), { throwIfNoEntry: false })) continue;
    const realPath = relative(realTree, source).replaceAll(sep, '/');
    if (await ignored.isIgnored(realPath)) await ignored.copyTo(root, realPath, path);
    else copyFileSync(source, prepareFile(root, path));
  }
}
