import { UsageError } from '@confidence-scorer/pipeline';
import type { PullRequest } from '../api/shapes.js';
import type { Event } from '../event.js';
import type { Git } from '../programs.js';

export interface Revisions {
  /** Absent for the default branch. */
  readonly base?: string;
  readonly head: string;
}

/** What to compare for an event. The configuration is read from the base. */
export async function revisionsOf(event: Event, baseRef: string | undefined, git: Git): Promise<Revisions> {
  const [checkedOut, ...parents] = (await git('rev-list', '--parents', '-n', '1', 'HEAD', '--'))?.split(' ') ?? [];
  if (!checkedOut) {
    throw new UsageError('The workspace holds no git repository. Add actions/checkout, with "fetch-depth: 0".');
  }
  const { pull_request: pull, merge_group: group } = event;
  if (pull) {
    // GitHub's test merge. The event's own base can lag behind it, and would let the commits of others in.
    const isTestMerge = parents[1] === pull.head.sha && !(await isOffTarget(parents[0] ?? '', pull, git));
    if (baseRef === undefined && isTestMerge) return { base: parents[0], head: checkedOut };
    return { base: baseRef ?? (await targetOf(pull, git)), head: pull.head.sha };
  }
  if (group) return { base: baseRef ?? group.base_sha, head: group.head_sha };
  return { base: baseRef ?? (await baseOfPush(event, git)), head: checkedOut };
}

/** Just after the target was changed, the test merge can still be the one into the earlier target. */
async function isOffTarget(commit: string, { base }: PullRequest, git: Git): Promise<boolean> {
  const tip = await commitOf(`refs/remotes/origin/${base.ref}`, git);
  return tip !== undefined && (await git('merge-base', '--is-ancestor', commit, tip)) === undefined;
}

async function targetOf({ base }: PullRequest, git: Git): Promise<string> {
  return (await commitOf(`refs/remotes/origin/${base.ref}`, git)) ?? base.sha;
}

/** A new branch has no earlier commit, and a forced push's is in no clone. */
async function baseOfPush({ before, repository }: Event, git: Git): Promise<string | undefined> {
  const fallback = repository?.default_branch && `origin/${repository.default_branch}`;
  if (!before || /^0+$/.test(before)) return fallback;
  // Of a shallow clone the error about the missing commit is wanted: the default branch may be the head itself.
  const isShallow = (await git('rev-parse', '--is-shallow-repository')) === 'true';
  return isShallow || (await commitOf(before, git)) ? before : fallback;
}

function commitOf(ref: string, git: Git): Promise<string | undefined> {
  return git('rev-parse', '--verify', '--quiet', `${ref}^{commit}`);
}
