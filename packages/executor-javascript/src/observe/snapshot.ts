/** Writes a value's public state as JSON, within limits on depth and size. */
import type { Fields, Snapshot } from '@confidence-scorer/executor-api';
import { borrow, reading } from '../instrument/counting/budget.js';
import { asCode } from '../realm/intrinsics.js';
import { type Callable, isObject, isPromise, type Members } from '../realm/kinds.js';
import { isDeclaredClass } from './classes.js';
import { foldOnce, type Opaque } from './digests.js';
import { failure } from './endings.js';
import { functionSnapshot, publicKeys } from './functions.js';
import { standIns } from './given.js';
import { instanceSnapshot } from './instances.js';
import { metadataOf } from './metadata.js';
import { scene } from './scene.js';
import { textSnapshot } from './text.js';
import { type Instance, opaque, type Pending, valueKinds, type Walker } from './walker.js';

export interface Deferred {
  readonly pending: Pending[];
  readonly spared: unknown;
  /** Gathers the instances that show nothing but through their methods. */
  readonly silent?: Map<object, Instance>;
}

/** How many more values may be written out, and how many more go into digests after that. */
export interface Room {
  values: number;
  digested: number;
  /** Runs none of the value's own code. */
  readonly passive?: boolean;
}

const MAX_DEPTH = 40;
const MAX_VALUES = 20_000;
const MAX_DIGESTED_DEPTH = 1000;
const MAX_DIGESTED = 1_000_000;
/** In values: hashing an object costs about as much as this many numbers. */
const COST_OF_A_DIGEST = 6;
/** The time that a value in a digest takes, for the search's budget. */
const STEPS_PER_DIGESTED = 6;
/** Getters may make new objects with getters without end. */
const MAX_GETTER_DEPTH = 3;
const GETTER_STEPS = 20_000;
const UNDEFINED: Snapshot = { $: 'undefined' };

export const freshRoom = (): Room => ({ values: MAX_VALUES, digested: MAX_DIGESTED });

/** Promises and iterators are left alone. */
export function snapshot(value: unknown): Snapshot {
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
      return value === null ? null : new Walk(undefined).value(value);
  }
}

function iteratorKind(value: Members): Pending['kind'] | undefined {
  if (!('next' in value)) return undefined;
  const kind = Symbol.asyncIterator in value ? 'async-iterator' : Symbol.iterator in value ? 'iterator' : undefined;
  return kind && typeof value.next === 'function' ? kind : undefined;
}

export class Walk implements Walker {
  private readonly enclosing: object[] = [];
  private getterDepth = 0;
  private isDigesting = false;
  /** An object that is reached along many paths is digested once. */
  private digests: Map<object, Snapshot> | undefined;

  constructor(
    private readonly deferred: Deferred | undefined,
    private readonly room = freshRoom(),
  ) {}

  value(value: unknown): Snapshot {
    if (this.isDigesting) this.room.digested--;
    else this.room.values--;
    if (!isObject(value)) return snapshot(value);
    const metadata = metadataOf(value);
    if (typeof value === 'function' && !metadata) return functionSnapshot(value as Callable);
    const level = this.enclosing.lastIndexOf(value);
    if (level !== -1) return { $: 'cycle', up: this.enclosing.length - level };
    if (!this.isDigesting) {
      const fits = this.room.values >= 0 && this.enclosing.length < MAX_DEPTH;
      return fits ? this.enter(value, metadata) : this.digest(0, () => this.value(value));
    }
    const known = this.digests?.get(value);
    if (known) return known;
    this.room.digested -= COST_OF_A_DIGEST;
    if (this.room.digested < 0 || this.enclosing.length >= MAX_DIGESTED_DEPTH) return opaque('too large');
    const folded = foldOnce(this.enter(value, metadata));
    (this.digests ??= new Map()).set(value, folded);
    return folded;
  }

  /** For a collection with no order: which of its members were cut off would be a matter of chance. */
  whole(size: number, look: () => Snapshot): Snapshot {
    if (this.isDigesting) return size > this.room.digested ? opaque('too large') : look();
    const seen = size > this.room.values ? undefined : look();
    return seen !== undefined && this.room.values >= 0 ? seen : this.digest(size, look);
  }

  noteSilent(seen: Instance, instance: object): void {
    if (!this.isDigesting && instance !== this.deferred?.spared) this.deferred?.silent?.set(instance, seen);
  }

  private digest(size: number, look: () => Snapshot): Opaque {
    const before = this.room.digested;
    if (size > before) return opaque('too large') as Opaque;
    this.isDigesting = true;
    try {
      return foldOnce(look());
    } finally {
      this.isDigesting = false;
      reading.steps += (before - this.room.digested) * STEPS_PER_DIGESTED;
    }
  }

  private enter(value: object, metadata: Members | undefined): Snapshot {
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

  list(items: ArrayLike<unknown>, from = 0): Snapshot[] {
    const seen: Snapshot[] = [];
    const { length } = items;
    if (this.isDigesting && length - from > this.room.digested) return [opaque('too large')];
    for (let index = from; index < length; index++) {
      if (!this.isDigesting && this.room.values-- < 0) {
        return [...seen, { ...this.digest(length - index, () => this.list(items, index)), type: 'more items', length }];
      }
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
  computed(read: () => unknown, steps = GETTER_STEPS): Snapshot {
    if (this.getterDepth >= MAX_GETTER_DEPTH || this.room.passive) return opaque('nested getter');
    if (this.room.values < 0 && this.room.digested < 0) return opaque('too large');
    const giveBack = borrow(steps);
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
    if (this.getterDepth === 0 && !this.isDigesting) this.deferred?.pending.push({ kind, source: source(), place });
    return place;
  }

  private object(value: Members): Snapshot {
    const standIn = standIns.get(value);
    if (standIn?.members) return this.collaborator(standIn.name, standIn.members as Members);
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype === Array.prototype && Array.isArray(value)) return this.array(value);
    for (const valueKind of valueKinds) {
      const seen = valueKind(value, this);
      if (seen !== undefined) return seen;
    }
    const kind = isPromise(value) ? 'promise' : iteratorKind(value);
    const isClassInstance = typeof prototype === 'object' && prototype !== null && isDeclaredClass(prototype);
    if (kind && value !== this.deferred?.spared && (this.deferred || !isClassInstance))
      return this.later(kind, () => value);
    if (kind && !isClassInstance) return opaque(kind);
    if (prototype !== Object.prototype && prototype !== null) return instanceSnapshot(value, this);
    if (value === globalThis) return { $: 'named', name: 'globalThis' };
    const keys = publicKeys(value);
    const look = (): Snapshot => ({ $: 'object', entries: this.fields(value, keys) });
    return keys.length > MAX_VALUES ? this.whole(keys.length, look) : look();
  }

  private array(array: unknown[]): Snapshot {
    const content = this.list(array);
    if (array.length > MAX_VALUES) return content;
    const keys = Object.keys(array);
    // Indexes come first among an array's keys.
    if (keys.length === 0 || keys[keys.length - 1] === String(array.length - 1)) return content;
    const extra = keys.slice(keys.findLastIndex((key) => /^\d+$/.test(key)) + 1);
    return extra.length === 0
      ? content
      : { $: 'instance', class: 'Array', entries: this.fields(array, extra), content, data: true };
  }

  /** Its methods show in the calls that they record, but the code may also change its data. */
  private collaborator(name: string, members: Members): Snapshot {
    const keys = Object.keys(members).filter((key) => typeof members[key] !== 'function');
    return keys.length === 0 ? { $: 'stand-in', name } : { $: 'object', entries: this.fields(members, keys) };
  }
}
