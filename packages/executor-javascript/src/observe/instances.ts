/** Snapshots of everything that has a class: built-in containers, errors, and the public state of the rest. */
import type { Hash } from 'node:crypto';
import type { Snapshot } from '@confidence-scorer/executor-api';
import {
  type Callable,
  isAnyArrayBuffer,
  isBoxedPrimitive,
  isDate,
  isError,
  isMap,
  isRegExp,
  isSet,
  type Members,
} from '../realm/kinds.js';
import { type Layout, layoutOf } from './classes.js';
import { errorSnapshot } from './errors.js';
import { watchedEmitters } from './given.js';
import { digest, scrub } from './text.js';
import { type Instance, opaque, type Walker } from './walker.js';

const MAX_MEMBERS = 10_000;
const FIRST_VALUES = 1000;
const ITERATION_STEPS = 100_000;

function take<T>(items: Iterable<T>, most: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) === most) break;
  return taken;
}

function binarySnapshot(value: ArrayBufferView | ArrayBufferLike, as: string, walk: Walker): Snapshot {
  const bytes = ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
  const items = 'length' in value ? (value as Uint8Array) : bytes;
  return { $: 'binary', as, values: items.length > MAX_MEMBERS ? [digest(bytes)] : walk.list(items) };
}

function builtInContent(value: object, name: string, walk: Walker): Snapshot | undefined {
  if (Array.isArray(value)) return walk.list(value);
  if (isDate(value)) {
    const isValid = !Number.isNaN(Date.prototype.getTime.call(value));
    return { $: 'scalar', type: 'datetime', value: isValid ? Date.prototype.toISOString.call(value) : 'Invalid Date' };
  }
  if (isRegExp(value)) return { $: 'scalar', type: 'regexp', value: `/${value.source}/${value.flags}` };
  if (isSet(value))
    return walk.whole(value.size, () => ({ $: 'set', items: walk.list([...Set.prototype.values.call(value)]) }));
  if (isMap(value)) {
    const entry = ([key, item]: [unknown, unknown]) => [walk.value(key), walk.value(item)] as const;
    return walk.whole(value.size, () => ({ $: 'map', entries: Array.from(Map.prototype.entries.call(value), entry) }));
  }
  if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return binarySnapshot(value, name, walk);
  return value instanceof URL ? { $: 'scalar', type: 'url', value: scrub(value.href) } : undefined;
}

/** How an installed or built-in class, whose fields are its own affair, shows what it holds. */
function foreignContent(value: Members, name: string, walk: Walker): Snapshot | undefined {
  if (isBoxedPrimitive(value)) return walk.value(value.valueOf());
  if (name === 'Response' || name === 'Request' || name === 'Blob' || name === 'File') {
    const message = value as unknown as Response;
    if (typeof message.text !== 'function' || message.bodyUsed) return undefined;
    return walk.later('promise', () => ('clone' in value ? message.clone() : message).text());
  }
  const ask = (method: string, ...args: unknown[]): unknown => Reflect.apply(value[method] as Callable, value, args);
  if (name === 'WeakRef') return walk.computed(() => ask('deref'));
  if (name === 'Hash' && 'copy' in value) return walk.computed(() => (ask('copy') as Hash).digest('hex'));
  if (typeof value.resolvedOptions === 'function') return walk.computed(() => ask('resolvedOptions'));
  if (typeof value.toJSON === 'function') return walk.computed(() => (value.toJSON as () => unknown)());
  if (Symbol.iterator in value) return iterated(value, walk);
  return value.toString === Object.prototype.toString ? undefined : walk.computed(() => value.toString());
}

/** A function in a field is a method by another spelling. */
const isMethod = (owner: object, key: string): boolean =>
  typeof Object.getOwnPropertyDescriptor(owner, key)?.value === 'function';

function stateKeys(value: object, layout: Layout): string[] {
  const own = Object.keys(value).filter((key) => layout.isPublic(key) && !isMethod(value, key));
  return [...new Set([...own, ...layout.getters])];
}

/** One that knows its size is read whole. Any other may be endless, and is read as a generator is. */
function iterated(value: Members, walk: Walker): Snapshot {
  let isUnfinished = false;
  const seen = walk.computed(() => {
    const items = take(value as unknown as Iterable<unknown>, FIRST_VALUES + 1);
    if (items.length <= FIRST_VALUES) return items;
    if (Number.isSafeInteger(value.size ?? value.length)) return [...(value as unknown as Iterable<unknown>)];
    isUnfinished = true;
    return items.slice(0, FIRST_VALUES);
  }, ITERATION_STEPS);
  const isWholeList = Array.isArray(seen) && seen.length === FIRST_VALUES;
  return isUnfinished && isWholeList ? [...(seen as Snapshot[]), opaque('unread items')] : seen;
}

export function instanceSnapshot(value: Members, walk: Walker): Snapshot {
  const layout = layoutOf(value);
  const [name = 'Object'] = layout.names;
  if (isError(value)) return errorSnapshot(value, layout, stateKeys(value, layout), walk);
  const builtIn = builtInContent(value, name, walk);
  if (
    builtIn !== undefined &&
    !layout.own &&
    (layout.names.length === 1 || name === 'Buffer' || ArrayBuffer.isView(value))
  ) {
    return builtIn;
  }
  if (!layout.own && 'nodeType' in value && 'ownerDocument' in value) return nodeSnapshot(value, name, walk);

  let entries = walk.fields(
    value,
    stateKeys(value, layout).filter((key) => builtIn === undefined || !/^\d+$/.test(key)),
  );
  const isCollection = Symbol.iterator in value && !('next' in value);
  const ownContent = (): Snapshot | undefined => (isCollection ? iterated(value, walk) : undefined);
  const content = builtIn ?? (layout.own ? ownContent() : foreignContent(value, name, walk));
  if (!layout.own && entries.length === 0)
    entries = walk.fields(
      value,
      // Node stamps a new File by the real clock.
      layout.foreignGetters.filter((key) => key !== 'body' && key !== 'lastModified'),
    );
  const showsNothing = entries.length === 0 && content === undefined && layout.hasMethods && !layout.hasOwnCode;
  // All that can be done with a timer is to clear it.
  if (showsNothing && name !== 'Timeout' && !watchedEmitters.has(value)) return opaque(name);
  const data = !layout.hasMethods && !Object.keys(value).some((key) => isMethod(value, key));
  const hidden =
    layout.hasHashMembers || Reflect.ownKeys(value).some((key) => typeof key !== 'string' || !layout.isPublic(key));
  const seen: Instance = {
    $: 'instance',
    class: name,
    entries,
    ...(content !== undefined && { content }),
    ...(hidden && { hidden }),
    ...(data && { data }),
  };
  if (hidden && entries.length === 0 && content === undefined) walk.noteSilent(seen, value);
  return seen;
}

function nodeSnapshot(node: Members, name: string, walk: Walker): Snapshot {
  return { $: 'instance', class: name, entries: [], content: walk.computed(() => node.outerHTML ?? node.textContent) };
}
