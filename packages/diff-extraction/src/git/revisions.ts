import { BlobReader } from './blob-reader.js';
import { baseTreeOf, comparisonOf } from './comparison.js';
import { isRegularFile, type FileDifference, type TreeEntry } from './diff-output.js';
import { repositoryOf, type Range } from './range.js';

export type Side = 'base' | 'head';
export const SIDES = ['base', 'head'] as const;

/** One revision's files, read from git with no checkout. */
export interface Revision {
  readonly entries: ReadonlyMap<string, TreeEntry>;
  /** Whether a regular file has this path. */
  has(path: string): boolean;
  /** Undefined for a file that is absent, or larger than `maxBytes`. */
  read(path: string, maxBytes?: number): Promise<Buffer | undefined>;
}

export interface Revisions extends Readonly<Record<Side, Revision>> {
  readonly differences: readonly FileDifference[];
  /** The lines that hold any of these words, in the base's files with these extensions. */
  grepBase(words: readonly string[], extensions: readonly string[]): Promise<{ file: string; line: string }[]>;
  close(): Promise<void>;
}

const GREP_FLAGS = ['-z', '-F', '--text', '--no-color', '--no-textconv', '--no-line-number', '--no-column'];

export async function openRevisions(range: Range, signal?: AbortSignal): Promise<Revisions> {
  const [repository, tree, { differences, unsaved }] = await Promise.all([
    repositoryOf(range),
    baseTreeOf(range),
    comparisonOf(range),
  ]);
  const git = repository.git.with({ signal });
  const reader = new BlobReader(git);

  const baseEntries = new Map(tree.map((entry) => [entry.path, entry]));
  const headEntries = new Map(baseEntries);
  for (const { base } of differences) if (base) headEntries.delete(base.path);
  for (const { head } of differences) if (head) headEntries.set(head.path, head);

  const revision = (entries: ReadonlyMap<string, TreeEntry>): Revision => ({
    entries,
    has(path) {
      const entry = entries.get(path);
      return entry !== undefined && isRegularFile(entry);
    },
    async read(path, maxBytes = Infinity) {
      const entry = entries.get(path);
      if (!entry) return undefined;
      const content = unsaved.get(entry.id) ?? (await reader.read(entry.id, maxBytes));
      return content && content.length <= maxBytes ? content : undefined;
    },
  });

  return {
    base: revision(baseEntries),
    head: revision(headEntries),
    differences,
    async grepBase(words, extensions) {
      const { commit } = range.base;
      const patterns = words.flatMap((word) => ['-e', word]);
      const paths = [...extensions.map((extension) => `*${extension}`), ':(exclude)*.min.js'];
      const args = ['grep', ...GREP_FLAGS, '--no-recurse-submodules', ...patterns, commit, '--', ...paths];
      const output = (await git.run(args, { goodCodes: [0, 1] })).toString();
      return output.split('\n').flatMap((record) => {
        const cut = record.indexOf('\0');
        return cut < 0 ? [] : [{ file: record.slice(commit.length + 1, cut), line: record.slice(cut + 1) }];
      });
    },
    close: () => reader.close(),
  };
}
