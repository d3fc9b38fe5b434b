import type { Language } from '@confidence-scorer/input-generation';
import type { ErrorSnapshot, Fields, Result, Snapshot, TaggedSnapshot } from '../protocol/outcome.js';
import { closeFloats, sameNumber } from './numbers.js';

/** A place where two values differ. A side is absent where it has no such key or item. */
export interface Mismatch {
  /** As `.lines[2].total`; empty for the whole value. */
  readonly path: string;
  readonly base?: Snapshot;
  readonly head?: Snapshot;
}

/** Things that differ and are no difference. */
export type Nuance = 'key-order' | 'error-message' | 'narrower-error' | 'error-fields' | 'new-field';

export interface Contrast {
  readonly mismatches: readonly Mismatch[];
  readonly nuances: ReadonlySet<Nuance>;
}

export const MAX_MISMATCHES = 32;

type Tagged<Tag extends TaggedSnapshot['$']> = Extract<TaggedSnapshot, { $: Tag }>;

export function isTagged(value: Snapshot | undefined): value is TaggedSnapshot {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function hasTag<Tag extends TaggedSnapshot['$']>(value: Snapshot | undefined, tag: Tag): value is Tagged<Tag> {
  return isTagged(value) && value.$ === tag;
}

/** It lies past the limits on depth and size. */
export function isCut(value: Snapshot | undefined): boolean {
  return hasTag(value, 'opaque') && (value.type === 'too large' || value.type === 'more items');
}

/** Past the size limit a list ends in one opaque item, which stands for the rest and may know the whole length. */
function extentOf(items: readonly Snapshot[]): { shown: number; whole: number | undefined } {
  const last = items.at(-1);
  return hasTag(last, 'opaque') && last.type === 'more items'
    ? { shown: items.length - 1, whole: last.length }
    : { shown: items.length, whole: items.length };
}

/** The contract's equality. */
export function contrast(base: Snapshot, head: Snapshot, language: Language): Contrast {
  const walk = new Walk(language);
  walk.values(base, head, '');
  return walk;
}

export function sameValue(base: Snapshot, head: Snapshot, language: Language): boolean {
  return base === head || contrast(base, head, language).mismatches.length === 0;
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

function fieldPath(path: string, key: string, language: Language, ofInstance: boolean): string {
  const dotted = /^[A-Za-z_$][\w$]*$/.test(key) && (ofInstance || language === 'javascript');
  return dotted ? `${path}.${key}` : `${path}[${JSON.stringify(key)}]`;
}

/** `onClick={close}` and `onClick={() => close()}` show the same. Two stand-ins are still told apart. */
function alikeIfCalledBack(base: Fields, head: Fields): [Fields, Fields] {
  const blur = (own: Fields, other: Fields): Fields =>
    own.map(([key, value]) => {
      const twin = hasTag(value, 'stand-in') ? other.find(([name]) => name === key)?.[1] : undefined;
      return [key, hasTag(twin, 'function') ? twin : value];
    });
  return [blur(base, head), blur(head, base)];
}

class Walk implements Contrast {
  readonly mismatches: Mismatch[] = [];
  readonly nuances = new Set<Nuance>();

  constructor(private readonly language: Language) {}

  values(base: Snapshot | undefined, head: Snapshot | undefined, path: string): void {
    if (base === head || this.mismatches.length >= MAX_MISMATCHES) return;
    if (base === undefined || head === undefined || !this.enter(base, head, path)) {
      this.mismatches.push({ path, base, head });
    }
  }

  /** False if the two differ as wholes; otherwise it has noted whichever of their parts differ. */
  private enter(base: Snapshot, head: Snapshot, path: string): boolean {
    if (hasTag(base, 'opaque') || hasTag(head, 'opaque')) return true;
    if (Array.isArray(base) && Array.isArray(head)) return this.lists(base, head, path);
    if (floatOf(base) !== undefined) return this.numbers(base, head);
    return isTagged(base) && isTagged(head) && base.$ === head.$ && this.tagged(base, head, path);
  }

  private numbers(base: Snapshot, head: Snapshot): boolean {
    const [left, right] = [floatOf(base), floatOf(head)];
    if (left === undefined || right === undefined) return false;
    if (this.language === 'javascript') return sameNumber(left, right);
    // Python's whole floats are tagged, so a bare whole number is an int, and equal ones never get here.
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
        return this.fields(base.entries, like(base).entries, path, false);
      case 'map':
        return this.maps(base, like(base), path);
      case 'instance':
        return this.instances(base, like(base), path);
      case 'error':
        return this.errors(base, like(base));
      case 'iterator':
        return this.iterators(base, like(base), path);
      case 'result':
        return this.results(base.result, like(base).result, path);
      case 'element':
        return (
          base.type === like(base).type &&
          this.fields(...alikeIfCalledBack(base.entries, like(base).entries), `${path}.props`, true, false) &&
          this.lists(base.children, like(base).children, `${path}.children`)
        );
      // What a function does shows when it is called.
      case 'function':
        return true;
      default:
        return Object.entries(base).every(([key, value]) => value === (other as Record<string, unknown>)[key]);
    }
  }

  private same(base: Snapshot, head: Snapshot): boolean {
    return sameValue(base, head, this.language);
  }

  private lists(base: readonly Snapshot[], head: readonly Snapshot[], path: string): boolean {
    const [old, now] = [extentOf(base), extentOf(head)];
    const cut = old.shown < base.length || now.shown < head.length;
    if (cut && old.whole !== undefined && now.whole !== undefined) this.values(old.whole, now.whole, `${path}.length`);
    const length = (cut ? Math.min : Math.max)(old.shown, now.shown);
    for (let index = 0; index < length; index++) {
      if (base[index] !== head[index]) this.values(base[index], head[index], `${path}[${index}]`);
    }
    return true;
  }

  private unordered(base: readonly Snapshot[], head: readonly Snapshot[]): boolean {
    const [old, now] = [extentOf(base).whole, extentOf(head).whole];
    if (old !== undefined && now !== undefined && old !== now) return false;
    if (hasTag(base.at(-1), 'opaque') || hasTag(head.at(-1), 'opaque')) return true;
    return unmatched(base, head, (a, b) => this.same(a, b))[0].length === 0;
  }

  private fields(base: Fields, head: Fields, path: string, ofInstance: boolean, mayGrow = ofInstance): boolean {
    const [old, now] = [new Map(base), new Map(head)];
    const visit = (key: string): void => {
      if (old.get(key) === now.get(key)) return;
      this.values(old.get(key), now.get(key), fieldPath(path, key, this.language, ofInstance));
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
    if (base.entries.length !== head.entries.length) return false;
    const rest = [...head.entries];
    const pairs = base.entries.map(([key, value]) => {
      const index = rest.findIndex(([other]) => this.same(key, other));
      if (index > 0) this.nuances.add('key-order');
      return { key, value, other: index === -1 ? undefined : rest.splice(index, 1)[0] };
    });
    if (rest.length > 0) return false;
    pairs.forEach(({ key, value, other }, index) => {
      const name = typeof key === 'object' && key !== null ? `key ${index + 1}` : JSON.stringify(key);
      this.values(value, other?.[1], this.language === 'python' ? `${path}[${name}]` : `${path}.get(${name})`);
    });
    return true;
  }

  private instances(base: Tagged<'instance'>, head: Tagged<'instance'>, path: string): boolean {
    if (base.class !== head.class) return false;
    // Content that only the head shows comes from a new protocol, such as `__iter__`, which no old caller used.
    if (base.content !== undefined) this.values(base.content, head.content, path);
    // These have no class to declare their fields: the keys are data.
    const isData = ['Array', 'Object', 'SimpleNamespace', 'Namespace'].includes(base.class);
    this.fields(base.entries, head.entries, path, true, !isData && this.isClassLike(base, head));
    for (const [index, [method, answer]] of (base.answers ?? []).entries()) {
      const [twin, other] = head.answers?.[index] ?? [];
      // A method that only one side has may have changed what the later ones see.
      if (twin !== method) break;
      this.values(answer, other, `${path}.${method}()`);
    }
    return true;
  }

  /** An instance that had no state at all, and now has some, has lost or gained data rather than a field. */
  private isClassLike(base: Tagged<'instance'>, head: Tagged<'instance'>): boolean {
    return base.entries.length > 0 || base.hidden === true || head.hidden === true;
  }

  private errors(base: ErrorSnapshot, head: ErrorSnapshot): boolean {
    const [name] = base.classes;
    if (name !== undefined && !head.classes.includes(name)) return false;
    if (name !== head.classes[0]) this.nuances.add('narrower-error');
    if (base.message !== head.message) this.nuances.add('error-message');
    else if (!this.same({ $: 'object', entries: base.entries }, { $: 'object', entries: head.entries })) {
      this.nuances.add('error-fields');
    }
    return true;
  }

  private iterators(base: Tagged<'iterator'>, head: Tagged<'iterator'>, path: string): boolean {
    if (Boolean(base.async) !== Boolean(head.async)) return false;
    // Whether a long search for the next item fits the step budget says nothing of what it would find.
    if ([base.end, head.end].some((end) => end?.kind === 'hung')) {
      const shared = Math.min(base.items.length, head.items.length);
      return this.lists(base.items.slice(0, shared), head.items.slice(0, shared), path);
    }
    this.lists(base.items, head.items, path);
    return base.end && head.end
      ? this.results(base.end, head.end, path)
      : base.items.length !== head.items.length || base.end === head.end;
  }

  private results(base: Result, head: Result, path: string): boolean {
    if (base.kind === 'returned' && head.kind === 'returned') this.values(base.value, head.value, path);
    else if (base.kind === 'threw' && head.kind === 'threw') this.values(base.error, head.error, path);
    return base.kind === head.kind;
  }
}
