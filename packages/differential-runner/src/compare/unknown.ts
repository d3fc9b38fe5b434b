/** What can be said of two values when one was cut off, or cannot be looked into. */
import { hasTag, type Snapshot, type Tagged } from '@confidence-scorer/executor-api';

/**
 * `cut`: a part was too large even for a digest. `unresolved`: digests differ, perhaps only by what is no difference.
 * `sealed`: an object does not show what it holds. `pending`: a promise was not waited for, or an iterator not read.
 */
export type Unknown = 'cut' | 'unresolved' | 'sealed' | 'pending';

const CUT = new Set(['too large', 'more items']);
const PENDING = new Set(['promise', 'iterator', 'async-iterator']);
/** These name no class, so the value may be of any. */
const UNNAMED = new Set(['object', 'getter']);

export function weighOpaque(base: Snapshot, head: Snapshot): Unknown | 'equal' | 'different' {
  const [old, now] = [base, head].map((value) => (hasTag(value, 'opaque') ? value : undefined));
  if (old?.digest !== undefined && now?.digest !== undefined) {
    if (old.digest === now.digest) return 'equal';
    return old.exact && now.exact ? 'different' : 'unresolved';
  }
  const types = [old, now].flatMap((value) => value?.type ?? []);
  // Getters that make objects with getters only show the same state again.
  if (types.includes('nested getter')) return 'equal';
  if (types.some((type) => CUT.has(type))) return 'cut';
  // A promise that was not waited for is no plain value, whatever it would give.
  if (types.includes('promise') && [base, head].some(isPlainData)) return 'different';
  if (types.some((type) => PENDING.has(type))) return 'pending';
  return types.some((type) => UNNAMED.has(type)) || classOf(base) === classOf(head) ? 'sealed' : 'different';
}

function isPlainData(value: Snapshot): boolean {
  return value === null || typeof value !== 'object' || Array.isArray(value) || hasTag(value, 'object');
}

function classOf(value: Snapshot): string | undefined {
  if (hasTag(value, 'error')) return value.classes[0];
  return hasTag(value, 'opaque') ? value.type : hasTag(value, 'instance') ? value.class : undefined;
}

/** The last item of a list that is not shown whole, which stands for the rest. */
export function restOf(items: readonly Snapshot[]): Tagged<'opaque'> | undefined {
  const last = items.at(-1);
  return hasTag(last, 'opaque') && (last.type === 'more items' || last.type === 'unread items') ? last : undefined;
}
