import type { Change } from '@confidence-scorer/ai-checks';
import type { Change as Extracted } from '@confidence-scorer/diff-extraction';
import { git } from '../host.js';
import type { Job } from '../job.js';
import { nameSome } from '../name-some.js';

/** Marks the working tree's files that are not in git's index, so that no prompt holds them. */
export async function markUntracked(change: Extracted, { range, host }: Job): Promise<Change> {
  if (range.head.kind !== 'working-tree') return change;
  const tracked = new Set((await git(['ls-files', '-z'], range.root, host)).toString().split('\0'));
  const isUntracked = ({ path, status }: Extracted['files'][number]): boolean =>
    status !== 'deleted' && !tracked.has(path);
  return { ...change, files: change.files.map((file) => ({ ...file, untracked: isUntracked(file) })) };
}

export function noteUntracked({ files }: Change): string[] {
  const paths = files.filter(({ untracked }) => untracked).map(({ path }) => path);
  if (paths.length === 0) return [];
  return [`Untracked files are sent to no model: ${nameSome(paths)}. To have one reviewed, stage it with "git add".`];
}
