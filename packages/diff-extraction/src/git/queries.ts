import { baseTreeOf, comparisonOf, listTree } from './comparison.js';
import { isRegularFile } from './diff-output.js';
import { repositoryOf, type Range } from './range.js';

/** The content of a regular file, by its path from the root. A link is not followed. */
export async function readFileAt(
  range: Range,
  revision: 'base-tip' | 'base' | 'head',
  path: string,
): Promise<Buffer | undefined> {
  const { git } = await repositoryOf(range);
  let commit = { 'base-tip': range.base.tip, base: range.base.commit, head: range.head.commit }[revision];
  if (revision === 'head' && range.head.kind !== 'commit') {
    const { differences, unsaved } = await comparisonOf(range);
    const entry = differences.find(({ head }) => head?.path === path)?.head;
    if (entry && !isRegularFile(entry)) return undefined;
    if (entry) return range.head.kind === 'index' ? git.run(['cat-file', 'blob', entry.id]) : unsaved.get(entry.id);
    if (differences.some(({ base }) => base?.path === path)) return undefined;
    commit = range.base.commit;
  }
  const entry = (await listTree(git, commit, path)).find((candidate) => candidate.path === path);
  return entry && isRegularFile(entry) ? git.run(['cat-file', 'blob', entry.id]) : undefined;
}

/** Those of the commits of the range, oldest first. */
export async function commitMessages(range: Range): Promise<string[]> {
  if (range.base.commit === range.head.commit) return [];
  const { git } = await repositoryOf(range);
  const listed = await git.run([
    'rev-list',
    '--reverse',
    '--format=%x00%B',
    range.head.commit,
    `^${range.base.commit}`,
  ]);
  // Git heads each with a line that names its commit.
  return listed
    .toString()
    .split('\0')
    .slice(1)
    .map((text) => text.replace(/^commit \w+\n$(?![^])/m, '').trim());
}

/**
 * The values of a trailer in the commits of the range, oldest first. Any line of a message counts, not only its last
 * paragraph, because squashing commits leaves their trailers in the middle.
 */
export async function commitTrailers(range: Range, key: string): Promise<string[]> {
  const prefix = `${key.toLowerCase()}:`;
  const values = (await commitMessages(range))
    .flatMap((message) => message.split('\n'))
    .filter((line) => line.toLowerCase().startsWith(prefix))
    .map((line) => line.slice(prefix.length).trim());
  return [...new Set(values)].filter((value) => value !== '');
}

/** Whether Python changed, or the repository has some and a file changed that it may read. */
export async function mayAffectPython(range: Range): Promise<boolean> {
  const paths = await changedPaths(range);
  if (paths.some((path) => /\.py[iw]?$/.test(path))) return true;
  if (paths.every((path) => /\.[cm]?[jt]sx?$/.test(path))) return false;
  return (await baseTreeOf(range)).some(({ path }) => path.endsWith('.py'));
}

/** The paths that differ, with both paths of a renamed file. */
export async function changedPaths(range: Range): Promise<string[]> {
  const { differences } = await comparisonOf(range);
  return [...new Set(differences.flatMap(({ path, base }) => [base?.path ?? path, path]))];
}
