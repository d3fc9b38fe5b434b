import { list } from './core/describe.js';
import { addedLines, isBinaryPatch, SUBMODULE_MODE, SYMLINK_MODE, type FileDifference } from './git/diff-output.js';

export interface ChangedFile {
  /** The head's path; the base's for a deleted file. */
  readonly path: string;
  /** Only for a renamed file. */
  readonly basePath?: string;
  readonly status: 'added' | 'deleted' | 'modified' | 'renamed';
  readonly binary: boolean;
  readonly excluded: boolean;
  /** In the working tree and not in git's index. It may hold a secret, so it is for no model. */
  readonly untracked: boolean;
  /** The unified diff, with git's header. */
  readonly patch: string;
  /** The runs of added and rewritten lines in the head, first and last included. */
  readonly headLines: readonly (readonly [from: number, to: number])[];
}

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|(yarn|poetry|uv|pdm|Pipfile)\.lock|requirements[^/]*\.txt)$/;
const OTHER_LANGUAGE = /\.(vue|svelte|astro|coffee|ipynb|pyx|c|cc|cpp|h|cs|go|java|kt|php|rb|rs|swift|sql|sh)$/;
const LFS_POINTER = /^[ +-]version https:\/\/git-lfs\.github\.com\/spec\//m;

export function describeFile(
  { path, base, head, patch }: FileDifference,
  marks: Pick<ChangedFile, 'excluded' | 'untracked'>,
): ChangedFile {
  const common = { path, binary: isBinaryPatch(patch), ...marks, patch, headLines: addedLines(patch) };
  if (!base || !head) return { ...common, status: base ? 'deleted' : 'added' };
  return base.path === path ? { ...common, status: 'modified' } : { ...common, status: 'renamed', basePath: base.path };
}

const SPECIAL_FILES: readonly { matches(file: FileDifference): boolean; note(paths: string): string }[] = [
  {
    matches: ({ path }) => LOCKFILE.test(path),
    note: (paths) =>
      `A lockfile changed (${paths}). Both versions run with the installed dependencies, so their update is not checked.`,
  },
  {
    matches: ({ base, head }) => (head ?? base)?.mode === SUBMODULE_MODE,
    note: (paths) => `A submodule changed (${paths}) and is not checked. Both versions use the working tree's copy.`,
  },
  {
    matches: ({ base, head }) => base?.mode === SYMLINK_MODE || head?.mode === SYMLINK_MODE,
    note: (paths) => `A symbolic link changed (${paths}). Code is checked where it is stored, not through links.`,
  },
  {
    matches: ({ path }) => OTHER_LANGUAGE.test(path),
    note: (paths) => `Code in another language changed (${paths}). Only TypeScript, JavaScript and Python are checked.`,
  },
  {
    matches: ({ patch }) => LFS_POINTER.test(patch),
    note: (paths) => `A file in Git LFS changed (${paths}). Its content is not fetched and not checked.`,
  },
];

export function noteSpecialFiles(differences: readonly FileDifference[]): string[] {
  return SPECIAL_FILES.flatMap(({ matches, note }) => {
    const paths = differences.filter(matches).map(({ path }) => path);
    return paths.length > 0 ? [note(list(paths))] : [];
  });
}
