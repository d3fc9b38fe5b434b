const { types } = process.getBuiltinModule('util');

export const {
  isAnyArrayBuffer,
  isBoxedPrimitive,
  isDate,
  isGeneratorObject,
  isMap,
  isPromise,
  isProxy,
  isRegExp,
  isSet,
} = types;

export type Callable = (this: unknown, ...args: unknown[]) => unknown;
export type Members = Record<PropertyKey, unknown>;

export function isObject(value: unknown): value is object {
  return (typeof value === 'object' && value !== null) || typeof value === 'function';
}

export function isError(value: unknown): value is Error {
  return types.isNativeError(value) || value instanceof Error;
}

/** Sets an own property as a literal would, even one named `__proto__` or shadowed by a setter. */
export function define(owner: object, key: PropertyKey, value: unknown): void {
  Reflect.defineProperty(owner, key, { value, writable: true, enumerable: true, configurable: true });
}
