import { amend } from './census.js';
import type { Callable, Members } from './kinds.js';

let isLasting = false;

/** Replaces members, also where they are getters or read-only. */
export function replace(owner: object, members: Members): void {
  for (const key of Reflect.ownKeys(members)) {
    const enumerable = Object.prototype.propertyIsEnumerable.call(owner, key);
    Reflect.defineProperty(owner, key, { value: members[key], writable: true, configurable: true, enumerable });
    if (isLasting) amend(owner, key);
  }
}

/** Puts `around` in the place of a method that exists. The wrapper keeps what hangs on it, such as its promisified form. */
export function wrap(
  owner: object,
  name: string,
  around: (proceed: (args: unknown[]) => unknown, args: unknown[], self: unknown) => unknown,
): void {
  const original = (owner as Members)[name] as Callable | undefined;
  if (!original) return;
  function wrapper(this: unknown, ...args: unknown[]): unknown {
    return around((given) => Reflect.apply(original as Callable, this, given), args, this);
  }
  const {
    prototype,
    arguments: _arguments,
    caller,
    ...properties
  } = Object.getOwnPropertyDescriptors(original as object) as PropertyDescriptorMap;
  replace(owner, { [name]: Object.defineProperties(wrapper, properties) });
}

/** A member that is worked out whenever it is read, until something is assigned to it. */
export function provide(owner: object, name: string, get: () => unknown): void {
  const enumerable = Object.prototype.propertyIsEnumerable.call(owner, name);
  const set = (value: unknown): void => replace(owner, { [name]: value });
  Reflect.defineProperty(owner, name, { get, set, enumerable, configurable: true });
}

export function once<T>(make: () => T): () => T {
  let made: { readonly value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** For a patch of the executor's own that is made when first needed, and then stays for every function. */
export function patchOnce<T>(patch: () => T): () => T {
  return once(() => {
    const before = isLasting;
    isLasting = true;
    try {
      return patch();
    } finally {
      isLasting = before;
    }
  });
}

/** Node's own module as it is, whether or not the code under test has been given it yet. */
export const builtin = process.getBuiltinModule.bind(process) as typeof process.getBuiltinModule;
