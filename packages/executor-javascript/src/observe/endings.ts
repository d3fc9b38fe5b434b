import type { Result, Snapshot } from '@confidence-scorer/executor-api';
import { budget } from '../instrument/counting/budget.js';
import { isError, isObject } from '../realm/kinds.js';
import { scrub } from './text.js';

const MAX_REASON = 300;
const deliberate = new WeakSet<object>();

/** Notes an error that the code, or a stand-in, made on purpose. */
export function markDeliberate<T>(error: T): T {
  if (isObject(error)) deliberate.add(error);
  return error;
}

export const isDeliberate = (error: object): boolean => deliberate.has(error);

function isNativeTypeError(error: NodeJS.ErrnoException): boolean {
  if (deliberate.has(error) || !(error instanceof TypeError)) return false;
  if (error.code !== undefined) return error.code === 'ERR_INVALID_ARG_TYPE';
  return Object.getPrototypeOf(error) === TypeError.prototype;
}

/** Whether the code failed for want of something, and not on purpose. */
export function isFaultOfSurroundings(error: unknown): boolean {
  return isError(error) && (isNativeTypeError(error) || error.name === 'ReferenceError');
}

export function failure(error: unknown, look: (value: unknown) => Snapshot): Result {
  if (budget.ending) return budget.ending;
  if (error instanceof RangeError && !deliberate.has(error)) {
    if (/^Maximum call stack/.test(error.message)) return { kind: 'hung', why: 'stack' };
    if (/^Invalid string length|allocation failed|^\w+ maximum size exceeded/.test(error.message)) {
      return { kind: 'hung', why: 'memory' };
    }
  }
  const threw = { kind: 'threw', error: look(error) } as const;
  return isError(error) && isNativeTypeError(error) ? { ...threw, native: true } : threw;
}

/** One line on why building or loading stopped. */
export function explain(error: unknown): string {
  const { ending } = budget;
  if (ending) return ending.kind === 'exited' ? `it exits the process with code ${ending.code}` : 'it does not finish';
  try {
    const text = isError(error) ? `${error.name}: ${error.message}` : `it throws ${String(error)}`;
    return scrub(text.replace(/\nRequire stack:[^]*/, '').replace(/\s+/g, ' ')).slice(0, MAX_REASON);
  } catch {
    return 'it throws a value that cannot be shown';
  }
}
