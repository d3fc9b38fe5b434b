import { constants, copyFileSync, existsSync, lstatSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SUBMODULE_MODE } from '../git/diff-output.js';
import type { Git } from '../git/git.js';
import type { Revision } from '../git/revisions.js';
import { prepareFile } from './paths.js';

/** A hook's variables name the outer repository. */
const OWN_REPOSITORY = { GIT_DIR: undefined, GIT_INDEX_FILE: undefined, GIT_WORK_TREE: undefined };

/** A repository of the working tree: the outer one, whose `prefix` is empty, or a submodule. */
export interface Listing {
  /** Its folder from the root, with a closing slash. */
  readonly prefix: string;
  /** What it tracks, from the root. */
  readonly paths: readonly string[];
}

/** `git ls-files` in the repository at `prefix`. The paths are from the root. */
export async function listFiles(git: Git, prefix: string, args: readonly string[]): Promise<string[]> {
  const output = await (prefix === ''
    ? git.run(['ls-files', '-z', ...args])
    : git
        .with({ env: OWN_REPOSITORY })
        .attempt(['-C', `./${prefix}`, 'ls-files', '-z', ...args])
        .then(({ stdout }) => stdout));
  return output
    .toString()
    .split('\0')
    .flatMap((path) => (path === '' ? [] : prefix + path));
}

/**
 * Both sides use a submodule as the working tree has it. Only what it tracks is copied, since a link to its folder would
 * bring its ignored files too. Its symbolic links are returned by path, to be made when nothing more is written.
 */
export async function copySubmodules(
  revision: Revision,
  root: string,
  { git, workingTree }: { readonly git: Git; readonly workingTree: string },
): Promise<{ listings: Listing[]; links: Map<string, string> }> {
  const listings: Listing[] = [];
  const links = new Map<string, string>();
  const folders = [...revision.entries.values()].filter(({ mode }) => mode === SUBMODULE_MODE).map(({ path }) => path);
  for (const folder of folders) {
    if (!existsSync(join(workingTree, folder, '.git'))) continue;
    rmSync(prepareFile(root, folder), { recursive: true, force: true });
    const paths = await listFiles(git, `${folder}/`, []);
    listings.push({ prefix: `${folder}/`, paths });
    for (const path of paths) {
      const source = join(workingTree, path);
      const kind = lstatSync(source, { throwIfNoEntry: false });
      if (kind?.isFile()) copyFileSync(source, prepareFile(root, path), constants.COPYFILE_FICLONE);
      else if (kind?.isSymbolicLink()) links.set(path, readlinkSync(source));
      else if (kind?.isDirectory()) folders.push(path);
    }
  }
  return { listings, links };
}
