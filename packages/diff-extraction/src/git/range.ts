import { RepositoryError } from '../repository-error.js';
import { minimalEnvironment, type Environment, type Git } from './git.js';
import { openRepository, type Repository } from './repository.js';

export interface RangeOptions {
  /** Any folder inside the repository. */
  readonly repo: string;
  /** By default the default branch, or `HEAD` with `staged`. It is taken at its merge base with the head. */
  readonly base?: string;
  /** By default the working tree, with the untracked files that are not ignored. */
  readonly head?: string;
  /** Takes the index as the head. */
  readonly staged?: boolean;
  /** Git's environment. By default only `PATH`, the home folder and what Windows needs, from `process.env`. */
  readonly env?: Environment;
  readonly signal?: AbortSignal;
}

/** Two revisions of a repository. Before the first commit, each `commit` is the id of the empty tree. */
export interface Range {
  readonly root: string;
  /** `commit` is the merge base, and `tip` the ref's own commit. */
  readonly base: { readonly ref: string; readonly commit: string; readonly tip: string };
  /** For the working tree and the index, `commit` is `HEAD`. */
  readonly head: { readonly kind: 'commit' | 'working-tree' | 'index'; readonly ref: string; readonly commit: string };
}

const DEFAULT_BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master', 'trunk', 'develop', 'HEAD'];
// A shallow clone follows one branch only, so --unshallow alone would not bring the base.
const FETCH_ALL = 'git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"';
const UNSHALLOW = `Set "fetch-depth: 0" on the checkout step, or run: ${FETCH_ALL}`;

// Kept apart from the range, so that logging a range never shows an environment.
const repositories = new WeakMap<Range, Repository>();

export async function repositoryOf(range: Range): Promise<Repository> {
  return repositories.get(range) ?? openRepository(range.root, minimalEnvironment());
}

export async function resolveRange(options: RangeOptions): Promise<Range> {
  const { base, head, staged = false } = options;
  if (staged && head !== undefined) {
    throw new RepositoryError('The head cannot be both a ref and the staged files. Give --head or --staged, not both.');
  }
  const repository = await openRepository(options.repo, options.env ?? minimalEnvironment(), options.signal);
  const kind = head !== undefined ? 'commit' : staged ? 'index' : 'working-tree';
  const headRef = head ?? 'HEAD';
  const candidates = base !== undefined ? [base, `origin/${base}`] : staged ? ['HEAD'] : DEFAULT_BASES;
  const commits = await findCommits(repository.git, [headRef, 'MERGE_HEAD', ...candidates]);

  const headCommit = commits.get(headRef);
  if (headCommit === undefined && head !== undefined) throw unknownRef('head', head, repository);
  const baseRef = candidates.find((ref) => commits.has(ref));
  const tip = commits.get(baseRef ?? '');
  if (tip === undefined && base !== undefined) throw unknownRef('base', base, repository);

  let range: Range;
  if (headCommit === undefined || baseRef === undefined || tip === undefined) {
    const empty = (await repository.git.run(['hash-object', '-t', 'tree', '--stdin'])).toString().trim();
    range = {
      root: repository.root,
      base: { ref: baseRef ?? 'HEAD', commit: empty, tip: tip ?? empty },
      head: { kind, ref: headRef, commit: headCommit ?? empty },
    };
  } else {
    // During a merge the working tree already holds the other parent's work, which is not this change's.
    const merging = kind === 'commit' ? undefined : commits.get('MERGE_HEAD');
    const commit = await mergeBase(repository, baseRef, [tip, headCommit, ...(merging ? [merging] : [])]);
    range = {
      root: repository.root,
      base: { ref: baseRef, commit, tip },
      head: { kind, ref: headRef, commit: headCommit },
    };
  }
  repositories.set(range, repository);
  return range;
}

/** Refs go in on standard input, where none can be taken for an option. */
async function findCommits(git: Git, refs: readonly string[]): Promise<Map<string, string>> {
  const usable = refs.filter((ref) => ref !== '' && !/[\0\r\n]/.test(ref));
  const input = usable.map((ref) => `${ref}^{commit}\n`).join('');
  const answers = (await git.attempt(['cat-file', '--batch-check=%(objectname)'], input)).stdout.toString().split('\n');
  const pairs = usable.map((ref, index) => [ref, answers[index] ?? ''] as const);
  return new Map(pairs.filter(([, answer]) => /^[0-9a-f]{40,}$/.test(answer)));
}

async function mergeBase({ git, shallow }: Repository, ref: string, commits: readonly string[]): Promise<string> {
  const [tip = '', head] = commits;
  if (tip === head) return tip;
  const found = (await git.run(['merge-base', ...commits], { goodCodes: [0, 1] })).toString().trim();
  if (found) return found;
  const problem = `The base ${JSON.stringify(ref)} and the head have no commit in common`;
  throw new RepositoryError(
    shallow
      ? `${problem} in this shallow clone. ${UNSHALLOW}`
      : `${problem}. Give a base that the head was branched from.`,
  );
}

function unknownRef(side: 'base' | 'head', ref: string, { shallow }: Repository): RepositoryError {
  const problem = `Cannot find the ${side} ${JSON.stringify(ref)}`;
  return new RepositoryError(
    shallow
      ? `${problem}: this shallow clone has only part of the history. ${UNSHALLOW}`
      : `${problem}: no branch, tag or commit has that name. Check the spelling, or run "git fetch".`,
  );
}
