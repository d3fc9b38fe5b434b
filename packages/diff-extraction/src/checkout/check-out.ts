import { mkdir, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { AffectedFunction, Checkout } from '../affected-function.js';
import type { Git } from '../git/git.js';
import { repositoryOf, type Range } from '../git/range.js';
import { openRevisions, type Revisions, type Side } from '../git/revisions.js';
import { linkInstalledPackages } from '../javascript/installed-packages.js';
import { readWorkspace } from '../javascript/resolution/workspace.js';
import { copyGeneratedModules } from '../python/generated-modules.js';
import { findPythonPaths } from '../python/python-paths.js';
import { borrowMissingFiles } from './borrowed-files.js';
import { findMissingAssets, noteMissingAssets } from './missing-files.js';
import { findUnneededFiles } from './unneeded-files.js';
import { createSymlinks, linkSubmodules, shareUnchangedFiles, writeChangedFiles } from './write-files.js';

export interface Checkouts {
  readonly base: Checkout;
  readonly head: Checkout;
  /** What could not be written. */
  readonly notes: readonly string[];
  /** Removes both folders. */
  dispose(): Promise<void>;
}

export interface CheckoutOptions {
  /**
   * What is going to be run: some functions, and any further files such as a set-up module. A repository of thousands
   * of source files is then written without those that nothing here imports. A further file that a revision lacks
   * comes from the working tree.
   */
  readonly only?: { readonly functions: readonly AffectedFunction[]; readonly files?: readonly string[] };
  readonly signal?: AbortSignal;
}

const CHECKOUT_SETTINGS = [
  'core.sparseCheckout=false',
  'core.autocrlf=false',
  'core.longpaths=true',
  // Links arrive as plain files, and become links only once nothing more is written.
  'core.symlinks=false',
  'checkout.workers=0',
];

/**
 * Writes both revisions to temporary folders. Their paths are equally long and end alike, so that code which looks at
 * its own location answers alike. Unchanged files are hard links shared by the two: do not write to them.
 */
export async function checkOut(range: Range, { only, signal }: CheckoutOptions = {}): Promise<Checkouts> {
  const git = (await repositoryOf(range)).git.with({ signal });
  const revisions = await openRevisions(range, signal);
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'confidence-checkout-')));
  const dispose = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  const roots = { base: join(folder, 'base', 'repo'), head: join(folder, 'head', 'repo') };
  try {
    await Promise.all(Object.values(roots).map((root) => mkdir(root, { recursive: true })));
    const env = { GIT_INDEX_FILE: join(folder, 'index'), GIT_WORK_TREE: roots.base };
    const writer = git.with({ env, settings: CHECKOUT_SETTINGS });
    await writer.run(['read-tree', '--no-recurse-submodules', range.base.commit]);
    const unneeded = only ? await findUnneededFiles(revisions, filesOf(only)) : new Set<string>();
    const paths = [...revisions.base.entries.keys()].filter((path) => !unneeded.has(path));
    const selection = unneeded.size > 0 ? ['-z', '--stdin'] : ['--all'];
    const input = unneeded.size > 0 ? paths.join('\0') : '';
    const missing = await writer.run(['checkout-index', '--force', ...selection], { input }).then(
      () => [],
      async (error: unknown) =>
        (await findMissingAssets(git, revisions.base, paths, roots.base)) ?? Promise.reject(error),
    );
    await shareUnchangedFiles(revisions, paths, roots, signal);
    const base = await complete('base', roots.base, { revisions, git, workingTree: range.root });
    const head = await complete('head', roots.head, { revisions, git, workingTree: range.root });
    for (const { root } of [base, head]) borrowMissingFiles(only?.files ?? [], root, range.root);
    signal?.throwIfAborted();
    return { base, head, notes: noteMissingAssets(missing), dispose };
  } catch (error) {
    await dispose();
    throw error;
  } finally {
    await revisions.close();
  }
}

async function complete(
  side: Side,
  root: string,
  { revisions, git, workingTree }: { revisions: Revisions; git: Git; workingTree: string },
): Promise<Checkout> {
  const revision = revisions[side];
  await writeChangedFiles(revisions, side, root, workingTree);
  await copyGeneratedModules(revisions, side, { git, root, workingTree });
  const workspace = await readWorkspace(revision);
  linkInstalledPackages(workspace.packageFolders, root, workingTree);
  linkSubmodules(revision, root, workingTree);
  await createSymlinks(revision, root);
  return { root, aliases: workspace.aliases, pythonPaths: findPythonPaths(revision) };
}

function filesOf({ functions, files = [] }: NonNullable<CheckoutOptions['only']>): string[] {
  const own = functions.flatMap(({ base, head, mentionedIn }) => [base?.file, head?.file, ...mentionedIn]);
  return [...own.filter((file) => file !== undefined), ...files.map((file) => posix.normalize(file))];
}
