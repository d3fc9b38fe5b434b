/** The objects that all code in the process shares, as they were before any of it ran, so that they can be put back. */
import { isMap, isObject, isProxy, isSet } from './kinds.js';
import { spoil } from './reuse.js';

interface Entry {
  readonly prototype: object | null;
  readonly extensible: boolean;
  readonly keys: PropertyKey[];
  readonly properties: PropertyDescriptor[];
  /** Of a map or a set. */
  readonly size: number | undefined;
}

const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } =
  Reflect;
const { is } = Object;
const { isView } = ArrayBuffer;

/** These members of `process` are put back after each input. */
const PER_INPUT = new Set<PropertyKey>(['exitCode', 'stdin']);

const entries = new Map<object, Entry | undefined>();
const watched = new Set<object>();
/** The same in a list, which can be read whatever the code has done to iterators. */
const owners: object[] = [];

const sizeOf = (owner: object): number | undefined =>
  'size' in owner && (isMap(owner) || isSet(owner)) ? owner.size : undefined;

/** For Node's own caches, which are right to keep. */
export function leaveOut(owner: object): void {
  entries.set(owner, undefined);
}

/** With all that it holds and inherits. No getter runs. */
export function remember(root: unknown): void {
  const pending = [root];
  while (pending.length > 0) {
    const owner = pending.pop();
    if (!isObject(owner) || entries.has(owner) || isProxy(owner) || isView(owner)) continue;
    const keys = ownKeys(owner);
    const properties: PropertyDescriptor[] = [];
    for (let at = 0; at < keys.length; at++) {
      const property = getOwnPropertyDescriptor(owner, keys[at] as PropertyKey) ?? {};
      properties[at] = property;
      if (isObject(property.value)) pending.push(property.value);
    }
    const prototype = getPrototypeOf(owner);
    entries.set(owner, { prototype, extensible: isExtensible(owner), keys, properties, size: sizeOf(owner) });
    owners.push(owner);
    pending.push(prototype);
  }
}

/** For a module or the global object, whose getters load their values when first read. */
export function rememberLazily(owner: object): void {
  if (watched.has(owner)) return;
  watched.add(owner);
  for (const key of ownKeys(owner)) if (!PER_INPUT.has(key)) watchAccessor(owner, key);
  remember(owner);
}

function watchAccessor(owner: object, key: PropertyKey): void {
  const { get, set, configurable } = getOwnPropertyDescriptor(owner, key) ?? {};
  if (!get || !configurable) return;
  let known: unknown;
  function read(this: unknown): unknown {
    const value: unknown = apply(get as () => unknown, this, []);
    if (value !== known) remember((known = value));
    return value;
  }
  function write(this: unknown, value: unknown): void {
    apply(set as (value: unknown) => void, this, [value]);
    // A setter that stays in place has kept the value where it cannot be seen.
    if (this === owner && getOwnPropertyDescriptor(owner, key)?.set === write) spoil();
  }
  defineProperty(owner, key, { get: read, set: set && write });
  amend(owner, key);
}

/** The property is to stay as it is now. */
export function amend(owner: object, key: PropertyKey): void {
  const entry = entries.get(owner);
  const property = getOwnPropertyDescriptor(owner, key);
  if (!entry || !property) return;
  const { keys, properties } = entry;
  const isNew = !keys.includes(key);
  // Names are listed before symbols.
  const at = isNew
    ? keys.filter((other) => typeof key === 'symbol' || typeof other === 'string').length
    : keys.indexOf(key);
  keys.splice(at, isNew ? 0 : 1, key);
  properties.splice(at, isNew ? 0 : 1, property);
  remember(property.value);
}

function isSame(old: PropertyDescriptor, now: PropertyDescriptor | undefined): boolean {
  return (
    now !== undefined &&
    is(old.value, now.value) &&
    old.get === now.get &&
    old.set === now.set &&
    old.writable === now.writable &&
    old.enumerable === now.enumerable &&
    old.configurable === now.configurable
  );
}

function isIntact(owner: object, { prototype, extensible, keys, properties, size }: Entry): boolean {
  const present = ownKeys(owner);
  if (present.length !== keys.length || getPrototypeOf(owner) !== prototype) return false;
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at] as PropertyKey;
    if (present[at] !== key || !isSame(properties[at] as PropertyDescriptor, getOwnPropertyDescriptor(owner, key)))
      return false;
  }
  return isExtensible(owner) === extensible && (size === undefined || sizeOf(owner) === size);
}

function putBack(owner: object, { prototype, keys, properties }: Entry): void {
  for (const key of ownKeys(owner)) if (!keys.includes(key)) deleteProperty(owner, key);
  keys.forEach((key, at) => {
    const property = properties[at] as PropertyDescriptor;
    if (!isSame(property, getOwnPropertyDescriptor(owner, key))) defineProperty(owner, key, property);
  });
  Reflect.setPrototypeOf(owner, prototype);
}

/** False if something cannot be put back, such as a frozen prototype. */
export function restoreAll(): boolean {
  for (let index = 0; index < owners.length; index++) {
    const owner = owners[index] as object;
    const entry = entries.get(owner) as Entry;
    if (isIntact(owner, entry)) continue;
    putBack(owner, entry);
    if (!isIntact(owner, entry)) return false;
  }
  return true;
}
