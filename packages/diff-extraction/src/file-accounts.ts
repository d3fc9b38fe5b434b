import type { FileAccount, Unchecked } from './affected-function.js';
import { isCode } from './checkout/unneeded-files.js';
import type { Analysis } from './core/analyse.js';
import { isRegularFile, type FileDifference } from './git/diff-output.js';

const PROGRAM =
  /\.(vue|svelte|astro|coffee|ipynb|pyx|pyw|c|cc|cpp|h|cs|go|java|kt|scala|php|rb|rs|swift|dart|lua|pl|exs?|sql|sh)$/;

/** What became of a changed file. */
export function accountFor(file: FileDifference, excluded: boolean, analyses: readonly Analysis[]): FileAccount {
  const { path, base, head } = file;
  const left = (source: boolean, ...unchecked: readonly Unchecked[]): FileAccount => ({ path, source, unchecked });
  if (excluded) return left(false, { reason: 'excluded' });
  const entry = head ?? base;
  if (entry && !isRegularFile(entry)) return left(false, { reason: 'a link or a submodule' });
  const inSource = analyses.map(({ unchecked }) => unchecked.get(path)).find(Boolean);
  if (inSource) return left(true, ...inSource);
  // Its code lives on in a file that differs only in extension.
  if (isCode(path)) return left(true);

  const causes = analyses.flatMap((analysis) => analysis.causes);
  if (causes.some(({ id }) => id === path || id.startsWith(`${path}::`))) return left(true);
  if (PROGRAM.test(path)) return left(true, { reason: 'code in another language', id: path });
  return analyses.some(({ read }) => read.includes(path))
    ? left(true, { reason: 'data that code reads, but no function was seen to use what changed', id: path })
    : left(false, { reason: 'not code, and no function was seen to read it' });
}
