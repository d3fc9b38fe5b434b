import { hasTag, type Result } from '@confidence-scorer/executor-api';
import type { Difference } from './difference.js';

/** Whether it ended in a type error of the language's own. A generator has those only when it is read. */
export function crashed(result: Result | undefined): boolean {
  if (result?.kind === 'returned') return hasTag(result.value, 'iterator') && crashed(result.value.end);
  return result?.kind === 'threw' && result.native === true;
}

export function crashesOnHead(difference: Difference): boolean {
  return difference.kind === 'ending' && crashed(difference.head);
}

/** A generator hangs only when it is read. */
export function hangIn(result: Result): Extract<Result, { kind: 'hung' }> | undefined {
  const end = result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value.end : result;
  return end?.kind === 'hung' ? end : undefined;
}

export function gaveNothing(result: Result): boolean {
  const gave = result.kind === 'returned' && hasTag(result.value, 'iterator') && result.value.items.length > 0;
  return !gave && hangIn(result) !== undefined;
}
