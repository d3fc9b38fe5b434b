/** Snapshots of everything that has a class: built-in containers, errors, and the public state of the rest. */
import type { Fields, Snapshot } from '../../../protocol/outcome.js';
import { type Layout, layoutOf } from './classes.js';
import { isAnyArrayBuffer, isBoxedPrimitive, isDate, isError, isMap, isRegExp, isSet, type Members } from './kinds.js';
import { opaque, type Walk } from './snapshot.js';
import { digest, scrub } from './text.js';

const MAX_MEMBERS = 10_000;
const MAX_ITERATED = 256;
const MAX_MESSAGE = 2000;
const ERROR_INTERNALS = new Set(['stack', 'cause', 'message', 'name']);

function take<T>(items: Iterable<T>, most: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) === most) break;
  return taken;
}

function binarySnapshot(value: ArrayBufferView | ArrayBufferLike, as: string, walk: Walk): Snapshot {
  const bytes = ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value);
  const items = 'length' in value ? (value as Uint8Array) : bytes;
  return { $: 'binary', as, values: items.length > MAX_MEMBERS ? [digest(bytes)] : walk.list(items) };
}

function builtInContent(value: object, name: string, walk: Walk): Snapshot | undefined {
  if (Array.isArray(value)) return walk.list(value);
  if (isDate(value)) {
    const isValid = !Number.isNaN(Date.prototype.getTime.call(value));
    return { $: 'scalar', type: 'datetime', value: isValid ? Date.prototype.toISOString.call(value) : 'Invalid Date' };
  }
  if (isRegExp(value)) return { $: 'scalar', type: 'regexp', value: `/${value.source}/${value.flags}` };
  if (isSet(value)) {
    return value.size > MAX_MEMBERS
      ? opaque('too large')
      : { $: 'set', items: walk.list([...Set.prototype.values.call(value)]) };
  }
  if (isMap(value)) {
    if (value.size > MAX_MEMBERS) return opaque('too large');
    const entries = Array.from(
      Map.prototype.entries.call(value),
      ([key, item]) => [walk.value(key), walk.value(item)] as const,
    );
    return { $: 'map', entries };
  }
  if (ArrayBuffer.isView(value) || isAnyArrayBuffer(value)) return binarySnapshot(value, name, walk);
  return value instanceof URL ? { $: 'scalar', type: 'url', value: scrub(value.href) } : undefined;
}

/** How an installed or built-in class, whose fields are its own affair, shows what it holds. */
function foreignContent(value: Members, name: string, walk: Walk): Snapshot | undefined {
  if (isBoxedPrimitive(value)) return walk.value(value.valueOf());
  if (name === 'Response' || name === 'Request' || name === 'Blob' || name === 'File') {
    const message = value as unknown as Response;
    if (typeof message.text !== 'function' || message.bodyUsed) return undefined;
    return walk.later('promise', () => ('clone' in value ? message.clone() : message).text());
  }
  if (typeof value.toJSON === 'function') return walk.computed(() => (value.toJSON as () => unknown)());
  if (Symbol.iterator in value) return iterated(value, walk);
  return value.toString === Object.prototype.toString ? undefined : walk.computed(() => value.toString());
}

const iterated = (value: object, walk: Walk): Snapshot =>
  walk.computed(() => take(value as Iterable<unknown>, MAX_ITERATED));

function publicFields(value: Members, layout: Layout, walk: Walk, skip: (key: string) => boolean): Fields {
  // A function in a field is a method by another spelling.
  const isState = (key: string): boolean => typeof Object.getOwnPropertyDescriptor(value, key)?.value !== 'function';
  const own = Object.keys(value).filter((key) => layout.isPublic(key) && isState(key));
  return walk.fields(
    value,
    [...new Set([...own, ...layout.getters])].filter((key) => !skip(key)),
  );
}

export function instanceSnapshot(value: Members, walk: Walk): Snapshot {
  const layout = layoutOf(value);
  const [name = 'Object'] = layout.names;
  if (isError(value)) {
    const entries = publicFields(value, layout, walk, (key) => ERROR_INTERNALS.has(key));
    return { $: 'error', classes: layout.names, message: scrub(String(value.message)).slice(0, MAX_MESSAGE), entries };
  }
  const builtIn = builtInContent(value, name, walk);
  if (
    builtIn !== undefined &&
    !layout.own &&
    (layout.names.length === 1 || name === 'Buffer' || ArrayBuffer.isView(value))
  ) {
    return builtIn;
  }
  if (!layout.own && 'nodeType' in value && 'ownerDocument' in value) return nodeSnapshot(value, name, walk);

  let entries = publicFields(value, layout, walk, (key) => builtIn !== undefined && /^\d+$/.test(key));
  const isCollection = Symbol.iterator in value && !('next' in value);
  const ownContent = (): Snapshot | undefined => (isCollection ? iterated(value, walk) : undefined);
  const content = builtIn ?? (layout.own ? ownContent() : foreignContent(value, name, walk));
  if (!layout.own && entries.length === 0)
    entries = walk.fields(
      value,
      // Node stamps a new File by the real clock.
      layout.foreignGetters.filter((key) => key !== 'body' && key !== 'lastModified'),
    );
  if (/^(Weak(Map|Set|Ref)|FinalizationRegistry)$/.test(name)) return opaque(name);
  const hidden =
    layout.hasHashMembers || Reflect.ownKeys(value).some((key) => typeof key !== 'string' || !layout.isPublic(key));
  return { $: 'instance', class: name, entries, ...(content !== undefined && { content }), ...(hidden && { hidden }) };
}

function nodeSnapshot(node: Members, name: string, walk: Walk): Snapshot {
  return { $: 'instance', class: name, entries: [], content: walk.computed(() => node.outerHTML ?? node.textContent) };
}
