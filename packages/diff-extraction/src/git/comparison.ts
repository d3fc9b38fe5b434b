import { copyFile, mkdir, mkdtemp, rm, stat, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RepositoryError } from '../repository-error.js';
import { BlobReader } from './blob-reader.js';
import { parseDifferences, SUBMODULE_MODE, type FileDifference, type TreeEntry } from './diff-output.js';
import type { Git } from './git.js';
import { repositoryOf, type Range } from './range.js';
import type { Repository } from './repository.js';

/** The head, told as its differences from the base. */
export interface Comparison {
  readonly differences: readonly FileDifference[];
  /** The working tree's changed files by object id. They are in no object store. */
  readonly unsaved: ReadonlyMap<string, Buffer>;
}

/** A larger file of the working tree is not held in memory; a checkout copies it from where it is. */
const MAX_UNSAVED_BYTES = 32 * 1024 * 1024;
const DIFF_FLAGS = ['-r', '-z', '--raw', '--patch', '-M', '-l5000', '--no-abbrev', '--no-ext-diff', '--no-textconv'];
const DIFF_SETTINGS = ['core.quotePath=false', 'core.bigFileThreshold=4m', 'diff.suppressBlankEmpty=false'];

const comparisons = new WeakMap<Range, Promise<Comparison>>();
const baseTrees = new WeakMap<Range, Promise<TreeEntry[]>>();

/** Taken once for a range, so that all readers see one head even while the user goes on editing. */
export function comparisonOf(range: Range): Promise<Comparison> {
  const comparison = comparisons.get(range) ?? compare(range);
  comparisons.set(range, comparison);
  return comparison;
}

export function baseTreeOf(range: Range): Promise<TreeEntry[]> {
  const tree = baseTrees.get(range) ?? repositoryOf(range).then(({ git }) => listTree(git, range.base.commit));
  baseTrees.set(range, tree);
  return tree;
}

export async function listTree(git: Git, commit: string, path?: string): Promise<TreeEntry[]> {
  const selection = path === undefined ? ['-r', commit] : [commit, '--', `:(literal)${path}`];
  const records = (await git.run(['ls-tree', '-z', ...selection])).toString().split('\0').slice(0, -1);
  return records.map((record) => {
    const tab = record.indexOf('\t');
    return { mode: record.slice(0, 6), id: record.slice(record.indexOf(' ', 7) + 1, tab), path: record.slice(tab + 1) };
  });
}

async function compare(range: Range): Promise<Comparison> {
  const repository = await repositoryOf(range);
  const base = range.base.commit;
  switch (range.head.kind) {
    case 'commit':
      return { differences: await diff(repository.git, 'diff-tree', [base, range.head.commit]), unsaved: new Map() };
    case 'index':
      if ((await repository.git.run(['ls-files', '--unmerged'])).length > 0) {
        throw new RepositoryError('The index has unresolved conflicts. Resolve them and run "git add" first.');
      }
      return { differences: await diff(repository.git, 'diff-index', ['--cached', base]), unsaved: new Map() };
    case 'working-tree':
      return compareWorkingTree(repository, base);
  }
}

async function diff(git: Git, command: string, revisions: readonly string[]): Promise<FileDifference[]> {
  const output = await git.with({ settings: DIFF_SETTINGS }).run([command, ...DIFF_FLAGS, ...revisions, '--']);
  return parseDifferences(output.toString());
}

/** Stages everything in an index and an object store of its own, so that the user's are only read. */
async function compareWorkingTree(repository: Repository, base: string): Promise<Comparison> {
  const scratch = await mkdtemp(join(tmpdir(), 'confidence-index-'));
  const git = repository.git.with({
    env: {
      GIT_INDEX_FILE: join(scratch, 'index'),
      GIT_OBJECT_DIRECTORY: join(scratch, 'objects'),
      // Quoted, since a bare path would be split at a colon.
      GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(repository.objectFolder),
    },
    settings: ['core.safecrlf=false', 'core.compression=0', 'core.looseCompression=0'],
  });
  const reader = new BlobReader(git);
  try {
    await Promise.all([mkdir(join(scratch, 'objects')), copyIndex(repository.indexFile, join(scratch, 'index'))]);
    // Code 1 means that something was left out: an unreadable file, or a nested repository with no commit.
    await git.run(['add', '--all', '--ignore-errors'], { goodCodes: [0, 1] });
    const differences = await diff(git, 'diff-index', ['--cached', base]);
    const unsaved = new Map<string, Buffer>();
    await Promise.all(
      differences.map(async ({ head }) => {
        if (!head || head.mode === SUBMODULE_MODE) return;
        const content = await reader.read(head.id, MAX_UNSAVED_BYTES);
        if (content) unsaved.set(head.id, content);
      }),
    );
    return { differences, unsaved };
  } finally {
    await reader.close();
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Git trusts an entry only if it is older than the index itself, so the copy must not look newer than the original. */
async function copyIndex(from: string, to: string): Promise<void> {
  const original = await stat(from).catch(() => undefined);
  if (!original) return;
  await copyFile(from, to);
  await utimes(to, original.atime, Math.floor(original.mtimeMs / 1000));
}
