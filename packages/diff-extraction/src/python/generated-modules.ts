import { copyFileSync, lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { prepareFile } from '../checkout/paths.js';
import type { Git } from '../git/git.js';
import type { Revisions, Side } from '../git/revisions.js';

const MODULE_FILE = /\.(py|so|pyd)$/;

/** Copies the ignored modules that a build left inside a tracked package, such as `_version.py` or an extension. */
export async function copyGeneratedModules(
  revisions: Revisions,
  side: Side,
  { git, root, workingTree }: { readonly git: Git; readonly root: string; readonly workingTree: string },
): Promise<void> {
  const initFiles = [...revisions[side].entries.keys()].filter((path) => path.endsWith('/__init__.py'));
  const packages = new Set(initFiles.map((path) => posix.dirname(path)));
  if (packages.size === 0) return;
  const isInPackage = (path: string): boolean =>
    path !== '.' && (packages.has(path) || isInPackage(posix.dirname(path)));
  const list = async (...args: string[]): Promise<string[]> =>
    (await git.run(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', ...args])).toString().split('\0');

  // Ignored folders are first listed by name only, which spares a walk through every installed package.
  const ignored = (await list('--directory')).filter((path) => isInPackage(posix.dirname(path)));
  const folders = ignored.filter((path) => /\/(?!__pycache__|node_modules|venv)\w+\/$/.test(path));
  const nested = folders.length > 0 ? await list('--', ...folders.map((folder) => `:(literal)${folder}`)) : [];
  for (const path of new Set([...ignored, ...nested])) {
    if (!MODULE_FILE.test(path) || revisions.base.entries.has(path) || revisions.head.entries.has(path)) continue;
    const source = join(workingTree, path);
    if (lstatSync(source, { throwIfNoEntry: false })?.isFile()) copyFileSync(source, prepareFile(root, path));
  }
}
