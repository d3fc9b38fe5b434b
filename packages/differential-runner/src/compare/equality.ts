import {
  type Dialect,
  type ErrorSnapshot,
  type Fields,
  hasTag,
  isTagged,
  keysOf,
  type Result,
  type Snapshot,
  type Tagged,
  type TaggedSnapshot,
} from '@confidence-scorer/executor-api';
import { isErrorData } from './error-data.js';
import { retypedFields } from './forms.js';
import type { Mismatch } from './mismatch.js';
import { closeFloats, sameNumber } from './numbers.js';
import { pairOff } from './pairing.js';
import { restOf, type Unknown, weighOpaque } from './unknown.js';

/** Things that differ and are no difference. */
export type Nuance = 'key-order' | 'error-message' | 'narrower-error' | 'error-fields' | 'new-field' | 'internal-field';

export interface Contrast {
  readonly mismatches: readonly Mismatch[];
  readonly nuances: ReadonlySet<Nuance>;
  /** Why the values are not known to be equal, even without a mismatch. */
  readonly unknown: ReadonlySet<Unknown>;
}

export const MAX_MISMATCHES = 32;

/** The contract's equality. */
export function contrast(base: Snapshot, head: Snapshot, dialect: Dialect): Contrast {
  const walk = new Walk(dialect);
  walk.values(base, head, '');
  return walk;
}

/** Of two things that were thrown, whether or not they are errors. */
export function contrastThrown(base: Snapshot, head: Snapshot, dialect: Dialect): Contrast {
  const walk = new Walk(dialect);
  walk.thrown(base, head, '');
  return walk;
}

export function sameValue(base: Snapshot, head: Snapshot, dialect: Dialect): boolean {
  return base === head || contrast(base, head, dialect).mismatches.length === 0;
}

/** Pairs off equal items, and gives those left over on each side. */
export function unmatched<T>(base: readonly T[], head: readonly T[], same: (base: T, head: T) => boolean): [T[], T[]] {
  const added = [...head];
  const dropped = base.filter((item) => {
    const index = added.findIndex((other) => same(item, other));
    if (index !== -1) added.splice(index, 1);
    return index === -1;
  });
  return [dropped, added];
}

function floatOf(value: Snapshot): number | undefined {
  if (typeof value === 'number') return value;
  return hasTag(value, 'float') ? Number(value.value) : undefined;
}

function fieldPath(path: string, key: string, dialect: Dialect, ofInstance: boolean): string {
  if (ofInstance && key.startsWith('(')) return path + key;
  const dotted = /^[A-Za-z_$][\w$]*$/.test(key) && (ofInstance || dialect.keysAreFields);
  return dotted ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}

/** An element shows the same with `close` as with `() => close()`. Two stand-ins are still told apart. */
function alikeIfCalledBack(base: Fields, head: Fields): [Fields, Fields] {
  const blur = (own: Fields, other: Fields): Fields =>
    own.map(([key, value]) => {
      const twin = hasTag(value, 'stand-in') ? other.find(([name]) => name === key)?.[1] : undefined;
      return [key, hasTag(twin, 'function') ? twin : value];
    });
  return [blur(base, head), blur(head, base)];
}

const holdsFunction = (fields: Fields): boolean => fields.some(([, value]) => hasTag(value, 'function'));

class Walk implements Contrast {
  readonly mismatches: Mismatch[] = [];
  readonly nuances = new Set<Nuance>();
  readonly unknown = new Set<Unknown>();
  /** Above zero inside an object with methods, whose sealed parts show in what those answer. */
  private behindMethods = 0;

  constructor(private readonly dialect: Dialect) {}

  values(base: Snapshot | undefined, head: Snapshot | undefined, path: string): void {
    if (base === head || this.mismatches.length >= MAX_MISMATCHES) return;
    if (base === undefined || head === undefined || !this.enter(base, head, path)) {
      this.mismatches.push({ path, base, head });
    }
  }

  thrown(base: Snapshot, head: Snapshot, path: string): void {
    if (hasTag(base, 'error')) this.values(base, head, path);
    else this.errorData(base, head, path, (inner) => inner.values(base, head, ''));
  }

  /** False if the two differ as wholes; otherwise it has noted whichever of their parts differ. */
  private enter(base: Snapshot, head: Snapshot, path: string): boolean {
    if (hasTag(base, 'opaque') || hasTag(head, 'opaque')) return this.opaque(base, head);
    if (Array.isArray(base) && Array.isArray(head)) return this.lists(base, head, path);
    if (floatOf(base) !== undefined) return this.numbers(base, head);
    return isTagged(base) && isTagged(head) && base.$ === head.$ && this.tagged(base, head, path);
  }

  private opaque(base: Snapshot, head: Snapshot): boolean {
    const found = weighOpaque(base, head);
    if (found === 'equal' || found === 'different') return found === 'equal';
    if (found === 'cut' || found === 'unresolved' || this.behindMethods === 0) this.unknown.add(found);
    return true;
  }

  private within(hasMethods: boolean, compare: () => boolean): boolean {
    this.behindMethods += Number(hasMethods);
    const alike = compare();
    this.behindMethods -= Number(hasMethods);
    return alike;
  }

  private numbers(base: Snapshot, head: Snapshot): boolean {
    const [left, right] = [floatOf(base), floatOf(head)];
    if (left === undefined || right === undefined) return false;
    if (!this.dialect.hasIntegers) return sameNumber(left, right);
    // Whole floats are tagged, so a bare whole number is an integer, and equal ones never get here.
    return !Number.isInteger(base) && !Number.isInteger(head) && closeFloats(left, right);
  }

  private tagged(base: TaggedSnapshot, other: TaggedSnapshot, path: string): boolean {
    // The caller has seen that the tags are equal.
    const like = <T extends TaggedSnapshot>(_base: T): T => other as T;
    switch (base.$) {
      case 'tuple':
        return this.lists(base.items, like(base).items, path);
      case 'binary':
        return base.as === like(base).as && this.same(base.values, like(base).values);
      case 'set':
        return this.unordered(base.items, like(base).items);
      case 'object':
        return this.within(holdsFunction(base.entries), () =>
          this.fields(base.entries, like(base).entries, path, false),
        );
      case 'map':
        return this.maps(base, like(base), path);
      case 'instance':
        return this.within(base.entries.length > 0 && !base.data, () => this.instances(base, like(base), path));
      case 'error':
        return this.errors(base, like(base), path);
      case 'iterator':
        return this.iterators(base, like(base), path);
      case 'result':
        return this.results(base.result, like(base).result, path);
      case 'element':
        return this.within(true, () => this.elements(base, like(base), path));
      // What a function does shows when it is called.
      case 'function':
        return base.stranger === like(base).stranger;
      default:
        return Object.entries(base).every(([key, value]) => value === (other as Record<string, unknown>)[key]);
    }
  }

  private same(base: Snapshot, head: Snapshot): boolean {
    return sameValue(base, head, this.dialect);
  }

  private lists(base: readonly Snapshot[], head: readonly Snapshot[], path: string): boolean {
    const [oldRest, newRest] = [restOf(base), restOf(head)];
    const [old, now] = [base.length - Number(Boolean(oldRest)), head.length - Number(Boolean(newRest))];
    const shown = (oldRest ?? newRest) ? Math.min(old, now) : Math.max(old, now);
    for (let index = 0; index < shown; index++) {
      if (base[index] !== head[index]) this.values(base[index], head[index], `${path}[${index}]`);
    }
    if (!oldRest && !newRest) return true;
    const [oldLength, newLength] = [oldRest ? oldRest.length : old, newRest ? newRest.length : now];
    if (oldLength !== undefined && newLength !== undefined && oldLength !== newLength) {
      this.values(oldLength, newLength, `${path}.length`);
    } else if ([oldRest, newRest].some((rest) => rest?.type === 'unread items')) return true;
    else if (oldRest && newRest && old === now) this.values(oldRest, newRest, `${path}[${shown}…]`);
    else this.unknown.add('cut');
    return true;
  }

  private unordered(base: readonly Snapshot[], head: readonly Snapshot[]): boolean {
    const places = pairOff(base, head, (a, b) => this.same(a, b));
    // They are alike, but may hold what is unknown.
    places?.forEach((place, index) => this.values(base[index], head[place], ''));
    return places !== undefined;
  }

  private elements(base: Tagged<'element'>, head: Tagged<'element'>, path: string): boolean {
    return (
      base.type === head.type &&
      this.fields(...alikeIfCalledBack(base.entries, head.entries), `${path}.props`, true, false) &&
      this.lists(base.children, head.children, `${path}.children`)
    );
  }

  private fields(base: Fields, head: Fields, path: string, ofInstance: boolean, mayGrow = ofInstance): boolean {
    const [old, now] = [new Map(base), new Map(head)];
    const visit = (key: string): void => {
      if (old.get(key) === now.get(key)) return;
      this.values(old.get(key), now.get(key), fieldPath(path, key, this.dialect, ofInstance));
    };
    for (const key of old.keys()) visit(key);
    for (const key of now.keys()) {
      if (old.has(key)) continue;
      // No existing caller reads a field that the class did not have.
      if (mayGrow) this.nuances.add('new-field');
      else visit(key);
    }
    const reordered = old.size === now.size && base.some(([key], index) => key !== head[index]?.[0]);
    if (reordered && !ofInstance) this.nuances.add('key-order');
    return true;
  }

  private maps(base: Tagged<'map'>, head: Tagged<'map'>, path: string): boolean {
    const places = pairOff(keysOf(base), keysOf(head), (a, b) => this.same(a, b));
    if (!places) return false;
    base.entries.forEach(([key, value], index) => {
      const other = head.entries[places[index] as number];
      if (places[index] !== index) this.nuances.add('key-order');
      this.values(key, other?.[0], path);
      const name = typeof key === 'object' && key !== null ? `key ${index + 1}` : JSON.stringify(key);
      this.values(value, other?.[1], path + this.dialect.printing.lookUp(name));
    });
    return true;
  }

  private instances(base: Tagged<'instance'>, head: Tagged<'instance'>, path: string): boolean {
    if (base.class !== head.class) return false;
    if (base.ordered && head.ordered && !this.inOneOrder(keysOf(base.content), keysOf(head.content))) return false;
    // Content that only the head shows comes from a new protocol, such as `__iter__`, which no old caller used.
    if (base.content !== undefined) this.values(base.content, head.content, path);
    const retyped = retypedFields(base, head, (old, now) => contrast(old, now, this.dialect).mismatches);
    if (retyped.length > 0) this.nuances.add('internal-field');
    const [old = [], now = []] = [base, head].map(({ entries }) => entries.filter(([key]) => !retyped.includes(key)));
    this.fields(old, now, path, true, !(base.data && head.data));
    for (const [index, [method, answer]] of (base.answers ?? []).entries()) {
      const [twin, other] = head.answers?.[index] ?? [];
      // A method that only one side has may have changed what the later ones see.
      if (twin !== method) break;
      this.values(answer, other, `${path}.${method}()`);
    }
    return true;
  }

  /** Where the keys themselves differ, that says more than their order. */
  private inOneOrder(base: readonly Snapshot[], head: readonly Snapshot[]): boolean {
    return pairOff(base, head, (a, b) => this.same(a, b))?.every((place, index) => place === index) ?? true;
  }

  private errors(base: ErrorSnapshot, head: ErrorSnapshot, path: string): boolean {
    const [name] = base.classes;
    if (name !== undefined && !head.classes.includes(name)) return false;
    if (name !== head.classes[0]) this.nuances.add('narrower-error');
    if (base.message !== head.message) this.nuances.add('error-message');
    if (base.entries.length + head.entries.length === 0) return true;
    this.errorData(base, head, path, (inner) => inner.fields(base.entries, head.entries, '', true, false));
    return true;
  }

  private errorData(base: Snapshot, head: Snapshot, path: string, compare: (inner: Walk) => unknown): void {
    const inner = new Walk(this.dialect);
    compare(inner);
    for (const nuance of inner.nuances) this.nuances.add(nuance);
    if (inner.unknown.has('unresolved')) this.unknown.add('unresolved');
    for (const at of inner.mismatches) {
      if (isErrorData(at, base, head)) this.mismatches.push({ ...at, path: path + at.path });
      else
        this.nuances.add(typeof at.base === 'string' && typeof at.head === 'string' ? 'error-message' : 'error-fields');
    }
  }

  private iterators(base: Tagged<'iterator'>, head: Tagged<'iterator'>, path: string): boolean {
    if (Boolean(base.async) !== Boolean(head.async)) return false;
    // Whether a long search for the next item fits the step budget says nothing of what it would find.
    const shorter = base.items.length < head.items.length ? base : head;
    if ([base.end, head.end].some((end) => end?.kind === 'hung') || !shorter.end) {
      const shared = shorter.items.length;
      return this.lists(base.items.slice(0, shared), head.items.slice(0, shared), path);
    }
    this.lists(base.items, head.items, path);
    return !base.end || !head.end || this.results(base.end, head.end, path);
  }

  private results(base: Result, head: Result, path: string): boolean {
    if (base.kind === 'returned' && head.kind === 'returned') this.values(base.value, head.value, path);
    else if (base.kind === 'threw' && head.kind === 'threw') this.thrown(base.error, head.error, path);
    return base.kind === head.kind;
  }
}
