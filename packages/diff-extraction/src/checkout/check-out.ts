import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import type { AffectedFunction, Checkout } from '../affected-function.js';
import type { Git } from '../git/git.js';
import { repositoryOf, type Range } from '../git/range.js';
import { openRevisions, type Revisions, type Side } from '../git/revisions.js';
import { linkInstalledPackages } from '../javascript/installed-packages.js';
import { readWorkspace } from '../javascript/resolution/workspace.js';
import { findIgnoredModules } from '../python/generated-modules.js';
import { findPythonPaths } from '../python/python-paths.js';
import { findVersionFiles, VERSION_MODULE } from '../python/version-files.js';
import { borrowMissingFiles } from './borrowed-files.js';
import { IgnoredFiles, type Lending } from './ignored-files.js';
import { findMissingAssets, noteMissingAssets } from './missing-files.js';
import { prepareFile } from './paths.js';
import { copySubmodules } from './submodules.js';
import { findUnneededFiles } from './unneeded-files.js';
import { createSymlinks, readSymlinks, shareUnchangedFiles, writeChangedFiles } from './write-files.js';

interface LendingCheckout extends Checkout {
  /** Where to read a git-ignored JavaScript, TypeScript or JSON module, by its path from the root. */
  readonly locateIgnored: (path: string) => Promise<string | undefined>;
}

export interface Checkouts {
  readonly base: LendingCheckout;
  readonly head: LendingCheckout;
  /** The git-ignored files and folders that were lent so far. A script is lent when it is first located. */
  lent(): string[];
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
  /**
   * What the checkouts get of the working tree's git-ignored modules. By default `masked`: copies with stand-ins for
   * their values, on which code may behave otherwise. What a run on the `real` ones says may hold a secret.
   */
  readonly ignoredFiles?: Lending;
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
export async function checkOut(range: Range, options: CheckoutOptions = {}): Promise<Checkouts> {
  const { only, ignoredFiles = 'masked', signal } = options;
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
    // Nothing that a route imports leads to the module that starts its application.
    const hasRoutes = only?.functions.some(({ base }) => base?.exposure && base.exposure.as !== 'schema');
    const unneeded = only && !hasRoutes ? await findUnneededFiles(revisions, filesOf(only)) : new Set<string>();
    const paths = [...revisions.base.entries.keys()].filter((path) => !unneeded.has(path));
    const selection = unneeded.size > 0 ? ['-z', '--stdin'] : ['--all'];
    const input = unneeded.size > 0 ? paths.join('\0') : '';
    const missing = await writer.run(['checkout-index', '--force', ...selection], { input }).then(
      () => [],
      async (error: unknown) =>
        (await findMissingAssets(git, revisions.base, paths, roots.base)) ?? Promise.reject(error),
    );
    await shareUnchangedFiles(revisions, paths, roots, signal);
    const ignored = new IgnoredFiles(ignoredFiles, { range, revisions, git, folder: join(folder, 'masked') });
    const context = { revisions, git, workingTree: range.root, ignored, only };
    const base = await complete('base', roots.base, context);
    const head = await complete('head', roots.head, context);
    signal?.throwIfAborted();
    return { base, head, lent: () => [...ignored.lent].sort(), notes: noteMissingAssets(missing), dispose };
  } catch (error) {
    await dispose();
    throw error;
  } finally {
    await revisions.close();
  }
}

interface Context extends Pick<CheckoutOptions, 'only'> {
  readonly revisions: Revisions;
  readonly git: Git;
  readonly workingTree: string;
  readonly ignored: IgnoredFiles;
}

async function complete(side: Side, root: string, context: Context): Promise<LendingCheckout> {
  const { revisions, workingTree, ignored, only } = context;
  const revision = revisions[side];
  await writeChangedFiles(revisions, side, root, workingTree);
  const submodules = await copySubmodules(revision, root, context);
  if (only?.functions.some(({ language }) => language === 'python') ?? true) {
    for (const listing of [{ prefix: '', paths: [...revision.entries.keys()] }, ...submodules.listings]) {
      for (const path of await findIgnoredModules(listing, context)) await ignored.copyTo(root, path);
    }
    for (const path of await findVersionFiles(revision)) {
      if (!existsSync(join(root, path))) await writeFile(prepareFile(root, path), VERSION_MODULE);
    }
  }
  const workspace = await readWorkspace(revision);
  const manifests = submodules.listings.flatMap(({ paths }) => paths.filter((path) => path.endsWith('/package.json')));
  await linkInstalledPackages([...workspace.packageFolders, ...manifests.map(posix.dirname)], root, context);
  createSymlinks([...(await readSymlinks(revision)), ...submodules.links], root);
  await borrowMissingFiles(only?.files ?? [], root, context);
  return {
    root,
    aliases: workspace.aliases,
    pythonPaths: findPythonPaths(revision),
    locateIgnored: (path) => ignored.locateScript(path),
  };
}

function filesOf({ functions, files = [] }: NonNullable<CheckoutOptions['only']>): string[] {
  const own = functions.flatMap(({ base, head, mentionedIn }) => [base?.file, head?.file, ...mentionedIn]);
  return [...own.filter((file) => file !== undefined), ...files.map((file) => posix.normalize(file))];
}
