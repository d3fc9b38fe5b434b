export type {
  AffectedFunction,
  Cause,
  Checkout,
  FileAccount,
  FunctionKind,
  FunctionVersion,
  Position,
  Unchecked,
} from './affected-function.js';
export { WHOLE_MODULE } from './affected-function.js';
export type { ChangedFile } from './changed-files.js';
export { checkOut, type CheckoutOptions, type Checkouts } from './checkout/check-out.js';
export { DEFAULT_EXCLUDE } from './core/exclusion.js';
export type { Edit, Patch, Span } from './edit.js';
export { extractChange, type Change, type ExtractOptions } from './extract-change.js';
export { runGit, type GitContext } from './git/git.js';
export { changedPaths, commitMessages, commitTrailers, mayAffectPython, readFileAt } from './git/queries.js';
export { resolveRange, type Range, type RangeOptions } from './git/range.js';
export { parseProgram as parseJavaScript } from './javascript/summary/parse.js';
export { excuseLoadFailures } from './load-failures/excuse.js';
export type { LoadFailure } from './load-failures/load-failure.js';
export type { Refactoring } from './refactoring.js';
export { RepositoryError } from './repository-error.js';
