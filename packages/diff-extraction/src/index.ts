export type {
  AffectedFunction,
  Cause,
  Checkout,
  FunctionKind,
  FunctionVersion,
  Position,
} from './affected-function.js';
export type { ChangedFile } from './changed-files.js';
export { checkOut, type CheckoutOptions, type Checkouts } from './checkout/check-out.js';
export { DEFAULT_EXCLUDE } from './core/exclusion.js';
export { extractChange, type Change, type ExtractOptions } from './extract-change.js';
export { changedPaths, commitTrailers, readFileAt } from './git/queries.js';
export { resolveRange, type Range, type RangeOptions } from './git/range.js';
export { RepositoryError } from './repository-error.js';
