import { comparisonOf } from './comparison.js';
import { repositoryOf, type Range } from './range.js';

/** The paths of the head's changed files that are not in git's index. Only the working tree has any. */
export async function findUntracked(range: Range, signal?: AbortSignal): Promise<Set<string>> {
  if (range.head.kind !== 'working-tree') return new Set();
  const [{ git }, { differences }] = await Promise.all([repositoryOf(range), comparisonOf(range)]);
  const tracked = new Set((await git.with({ signal }).run(['ls-files', '-z'])).toString().split('\0'));
  return new Set(differences.flatMap(({ head }) => (head && !tracked.has(head.path) ? head.path : [])));
}
