/** Writes a value's public state as JSON, within limits on depth and size. */
import type { Fields, Snapshot } from '../../../protocol/outcome.js';
import { borrow } from '../counting/budget.js';
import { failure } from '../running/endings.js';
import { asCode } from '../world/intrinsics.js';
import { scene } from '../world/scene.js';
import { isDeclaredClass } from './classes.js';
import { elementSnapshot, isElement } from './elements.js';
import { instanceSnapshot } from './instances.js';
import { type Callable, isObject, isPromise, type Members } from './kinds.js';
import { metadataOf } from './metadata.js';
import { standIns } from './stand-ins.js';
import { textSnapshot } from './text.js';

/** A promise or iterator, and the opaque snapshot that holds its place until it has been waited for or run. */
export interface Pending {
  readonly kind: 'promise' | 'iterator' | 'async-iterator';
  readonly source: object;
  readonly place: { $: 'opaque'; type?: string };
}

export interface Deferred {
  readonly pending: Pending[];
  readonly spared: unknown;
}

const MAX_DEPTH = 40;
const MAX_VALUES = 20_000;
/** Getters may make new objects with getters without end. */
const MAX_GETTER_DEPTH = 3;
const GETTER_STEPS = 20_000;
const UNDEFINED: Snapshot = { $: 'undefined' };

export const opaque = (type: string): Snapshot & Pending['place'] => ({ $: 'opaque', type });

/** Without `deferred`, promises and iterators are left alone. */
export function snapshot(value: unknown, deferred?: Deferred): Snapshot {
  switch (typeof value) {
    case 'string':
      return textSnapshot(value);
    case 'number':
      if (Object.is(value, -0)) return { $: 'float', value: '-0' };
      return Number.isFinite(value) ? value : { $: 'float', value: String(value) as 'NaN' };
    case 'boolean':
      return value;
    case 'undefined':
      return UNDEFINED;
    case 'bigint':
      return { $: 'bigint', value: String(value) };
    case 'symbol':
      return { $: 'scalar', type: 'symbol', value: value.description ?? '' };
    default:
      return value === null ? null : new Walk(deferred).value(value);
  }
}

function iteratorKind(value: Members): Pending['kind'] | undefined {
  if (!('next' in value)) return undefined;
  const kind = Symbol.asyncIterator in value ? 'async-iterator' : Symbol.iterator in value ? 'iterator' : undefined;
  return kind && typeof value.next === 'function' ? kind : undefined;
}

export class Walk {
  private readonly enclosing: object[] = [];
  private room = MAX_VALUES;
  private getterDepth = 0;

  constructor(private readonly deferred: Deferred | undefined) {}

  value(value: unknown): Snapshot {
    this.room--;
    if (!isObject(value)) return snapshot(value);
    const metadata = metadataOf(value);
    if (typeof value === 'function' && !metadata) return functionSnapshot(value as Callable);
    const level = this.enclosing.lastIndexOf(value);
    if (level !== -1) return { $: 'cycle', up: this.enclosing.length - level };
    if (this.room < 0 || this.enclosing.length >= MAX_DEPTH) return opaque('too large');
    this.enclosing.push(value);
    try {
      const content = typeof value === 'function' ? functionSnapshot(value as Callable) : this.object(value as Members);
      if (!metadata) return content;
      return {
        $: 'instance',
        class: 'Decorated',
        entries: this.fields(metadata, Object.keys(metadata).sort()),
        content,
      };
    } catch {
      // A revoked proxy, or an object that only borrows a built-in's prototype.
      return opaque('object');
    } finally {
      this.enclosing.pop();
    }
  }

  list(items: ArrayLike<unknown>): Snapshot[] {
    const seen: Snapshot[] = [];
    for (let index = 0; index < items.length; index++) {
      if (this.room-- < 0) return [...seen, { $: 'opaque', type: 'more items', length: items.length }];
      const item = items[index];
      seen.push(item === undefined && !(index in items) ? { $: 'hole' } : this.value(item));
    }
    return seen;
  }

  fields(owner: object, keys: readonly (string | symbol)[]): Fields {
    return keys.map((key) => {
      const own = Object.getOwnPropertyDescriptor(owner, key);
      const seen = own && 'value' in own ? this.value(own.value) : this.computed(() => (owner as Members)[key]);
      return [typeof key === 'string' ? key : `[${String(key)}]`, seen];
    });
  }

  /** What a getter or the like gives. Nothing that it does is the input's doing. */
  computed(read: () => unknown): Snapshot {
    if (this.getterDepth >= MAX_GETTER_DEPTH || this.room < 0) return opaque('getter');
    const giveBack = borrow(GETTER_STEPS);
    this.getterDepth++;
    scene.muted++;
    try {
      return this.value(asCode(read));
    } catch (error) {
      const result = failure(error, (thrown) => this.value(thrown));
      return result.kind === 'threw' ? { $: 'result', result } : opaque('getter');
    } finally {
      scene.muted--;
      this.getterDepth--;
      giveBack();
    }
  }

  /** `source` is asked for only where it will be waited for or run. */
  later(kind: Pending['kind'], source: () => object): Snapshot {
    const place = opaque(kind);
    if (this.getterDepth === 0) this.deferred?.pending.push({ kind, source: source(), place });
    return place;
  }

  private object(value: Members): Snapshot {
    const standIn = standIns.get(value);
    if (standIn?.members) return this.collaborator(standIn.name, standIn.members as Members);
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Array.prototype && Array.isArray(value)) return this.array(value);
    if (isElement(value)) return elementSnapshot(value, this);
    const kind = isPromise(value) ? 'promise' : iteratorKind(value);
    const isClassInstance = typeof prototype === 'object' && prototype !== null && isDeclaredClass(prototype);
    if (kind && value !== this.deferred?.spared && (this.deferred || !isClassInstance))
      return this.later(kind, () => value);
    if (kind && !isClassInstance) return opaque(kind);
    if (prototype !== Object.prototype && prototype !== null) return instanceSnapshot(value, this);
    if (value === globalThis) return { $: 'named', name: 'globalThis' };
    const keys = publicKeys(value);
    return keys.length > MAX_VALUES ? opaque('too large') : { $: 'object', entries: this.fields(value, keys) };
  }

  private array(array: unknown[]): Snapshot {
    const content = this.list(array);
    if (array.length > MAX_VALUES) return content;
    const keys = Object.keys(array);
    // Indexes come first among an array's keys.
    const extra = keys.slice(keys.findLastIndex((key) => /^\d+$/.test(key)) + 1);
    return extra.length === 0
      ? content
      : { $: 'instance', class: 'Array', entries: this.fields(array, extra), content };
  }

  /** Its methods show in the calls that they record, but the code may also change its data. */
  private collaborator(name: string, members: Members): Snapshot {
    const keys = Object.keys(members).filter((key) => typeof members[key] !== 'function');
    return keys.length === 0 ? { $: 'stand-in', name } : { $: 'object', entries: this.fields(members, keys) };
  }
}

/** An object with methods of its own is an instance by another spelling, and keeps its private state under symbols. */
function publicKeys(value: object): (string | symbol)[] {
  const names = Object.keys(value);
  const symbols = Object.getOwnPropertySymbols(value).filter((key) =>
    Object.prototype.propertyIsEnumerable.call(value, key),
  );
  const isMethod = (name: string): boolean => {
    const member: unknown = Object.getOwnPropertyDescriptor(value, name)?.value;
    return typeof member === 'function' && !standIns.has(member);
  };
  return symbols.length === 0 || names.some(isMethod) ? names : [...names, ...symbols];
}

function functionSnapshot(value: Callable): Snapshot {
  const standIn = standIns.get(value);
  if (standIn) return { $: 'stand-in', name: standIn.name };
  const isClass = isDeclaredClass(value) || Object.getOwnPropertyDescriptor(value, 'prototype')?.writable === false;
  if (isClass && typeof value.name === 'string') return { $: 'named', name: value.name };
  return { $: 'function', arity: Number.isInteger(value.length) ? value.length : 0 };
}
