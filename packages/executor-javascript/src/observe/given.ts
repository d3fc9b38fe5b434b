/** The values that an input gave the code, which show by what they stand for and not by what they hold. */
import { type Callable, isObject } from '../realm/kinds.js';
import { onRelease } from '../realm/reuse.js';

export const standIns = new WeakMap<object, { readonly name: string; readonly members?: object }>();
export const watchedEmitters = new WeakSet<object>();

interface Answered {
  readonly call: { ignored?: boolean };
  readonly callback: Callable;
  readonly self: unknown;
  readonly result: unknown;
}

let latest: Answered | undefined;
onRelease(() => (latest = undefined));

export function noteAnswer(answered: Answered): void {
  latest = answered;
}

/** A statement threw away what `callee` gave: a function, or the name of a method. */
export function noteIgnored<T>(result: T, callee: unknown): T {
  if (!latest) return result;
  const { call, callback, self } = latest;
  if (Object.is(latest.result, result)) {
    const isMethod = typeof callee === 'string' && isObject(self);
    if ((isMethod ? Object.getOwnPropertyDescriptor(self, callee)?.value : callee) === callback) call.ignored = true;
  }
  latest = undefined;
  return result;
}
