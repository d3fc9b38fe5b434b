/** How an executor words what a route answered. */
import type { Result, Snapshot } from './outcome.js';

/**
 * The class of an `instance` with the fields `status`, `headers` and `body`. Header names are in lower case and sorted,
 * without those that follow from the body or the connection. A JSON body is parsed, and an empty one is ''.
 */
export const RESPONSE = 'HTTP response';

/** A response with status 500 is a call that threw an error of this class, whose message is the body's text. */
export const SERVER_ERROR = 'HTTP 500';

export function statusOf(value: Snapshot | undefined): number | undefined {
  if (typeof value !== 'object' || value === null || !('class' in value) || value.class !== RESPONSE) return undefined;
  return Number(value.entries[0]?.[1]);
}

export function statusIn(result: Result): number | undefined {
  if (result.kind === 'returned') return statusOf(result.value);
  const error = result.kind === 'threw' ? result.error : null;
  return typeof error === 'object' && error !== null && 'classes' in error && error.classes[0] === SERVER_ERROR
    ? 500
    : undefined;
}
