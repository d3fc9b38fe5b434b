import {
  type Dialect,
  hasTag,
  keysOf,
  type Result,
  type Snapshot,
  type TaggedSnapshot,
} from '@confidence-scorer/executor-api';
import { contrast } from '../compare/equality.js';
import type { Mismatch } from '../compare/mismatch.js';
import type { Assertion, Claim, Hop } from '../expected.js';
import { classOf, isFloat, isPlainKey, isSubtle, literalOf } from './literals.js';
import { partsOf } from './parts.js';

/** As JSON. Of a larger value, only the part that differs is asserted. */
const WHOLE_VALUE_CHARACTERS = 400;
const MAX_LITERAL_CHARACTERS = 4000;

export interface Setting {
  readonly dialect: Dialect;
  /** The mismatch that was confirmed; absent where any will do. */
  readonly at?: Mismatch;
  /** Whether the parts around it can be relied on too. */
  readonly steady: boolean;
}

function claiming(...claims: Claim[]): Assertion {
  return { path: [], claims };
}

export function after(hop: Hop, inner: Assertion | undefined): Assertion | undefined {
  return inner && { ...inner, path: [hop, ...inner.path] };
}

/** What holds of `base` and not of `head`. Without a head, anything that holds of the base. */
export function tellApart(base: Snapshot, head: Snapshot | undefined, setting: Setting): Assertion | undefined {
  const { dialect, at, steady } = setting;
  if (hasTag(base, 'iterator')) return tellIteratorsApart(base, head, setting);
  if (hasTag(base, 'result'))
    return tellResultsApart(base.result, hasTag(head, 'result') ? head.result : undefined, setting);
  if (hasTag(base, 'instance') && hasTag(head, 'instance') && base.ordered && head.ordered && at?.base === base) {
    const keys = base.class === head.class ? literalOf(keysOf(base.content), dialect) : undefined;
    if (keys !== undefined) return after({ to: 'list' }, claiming({ is: 'equal', value: keys }));
  }
  // A field that only the head has.
  if (at && at.base === undefined && hasTag(base, 'instance') && hasTag(head, 'instance')) {
    const name = head.entries.find(([key, value]) => value === at.head && base.entries.every(([old]) => old !== key));
    if (name && isPlainKey(name[0])) return claiming({ is: 'lacking', name: name[0] });
  }
  const whole = steady && !(at && isSubtle(at.base, at.head, dialect)) ? literalOf(base, dialect) : undefined;
  if (whole !== undefined && JSON.stringify(whole).length <= WHOLE_VALUE_CHARACTERS) {
    return claiming({ is: 'equal', value: whole });
  }
  const part = partsOf(base, head, dialect).find((one) => holdsMismatch(one.base, one.head, setting));
  return part ? after(part.hop, tellApart(part.base, part.head, setting)) : tellWholesApart(base, head, setting);
}

/** Of a call or a promise. `head` is absent where it is sure to end in another way. */
export function tellResultsApart(base: Result, head: Result | undefined, setting: Setting): Assertion | undefined {
  let inner: Assertion | undefined;
  if (base.kind === 'threw' && head?.kind === 'threw' && hasSameClass(base.error, head.error))
    inner = after({ to: 'error' }, tellApart(base.error, head.error, setting));
  else if (base.kind === 'threw') inner = thrown(base.error, head);
  else if (base.kind !== 'returned') return undefined;
  else if (head?.kind === 'returned') inner = tellApart(base.value, head.value, setting);
  else inner = tellApart(base.value, undefined, { ...setting, at: undefined }) ?? (head && claiming());
  return base.promise ? after({ to: 'awaited' }, inner) : inner;
}

function hasSameClass(base: Snapshot, head: Snapshot): boolean {
  return hasTag(base, 'error') && hasTag(head, 'error') && head.classes.includes(base.classes[0] ?? '');
}

function thrown(error: Snapshot, head: Result | undefined): Assertion | undefined {
  if (!hasTag(error, 'error')) return head?.kind === 'threw' ? undefined : claiming({ is: 'thrown' });
  const foreign = error.entries.some(([key]) => key === 'code');
  return claiming({ is: 'thrown', name: error.classes[0], ...(foreign && { foreign }) });
}

function holdsMismatch(base: Snapshot, head: Snapshot | undefined, { at, dialect }: Setting): boolean {
  if (!at) return false;
  if (head === undefined) return at.base === base && at.head === undefined;
  return contrast(base, head, dialect).mismatches.some((one) => one.base === at.base && one.head === at.head);
}

type IteratorSnapshot = Extract<TaggedSnapshot, { $: 'iterator' }>;

function tellIteratorsApart(
  base: IteratorSnapshot,
  head: Snapshot | undefined,
  setting: Setting,
): Assertion | undefined {
  const { items, end, async = false } = base;
  const first = (count: number): Hop => ({ to: 'first', count, async });
  const other = hasTag(head, 'iterator') && Boolean(head.async) === async ? head : undefined;
  const ends = end?.kind === 'returned';
  const count = items.length + Number(ends);
  // Reading anything else as an iterator fails, and so does reading one that throws too early.
  const headFails = !other || (other.end?.kind === 'threw' && other.items.length < count);
  if (headFails && count > 0) return after(first(count), tellApart(items, undefined, { ...setting, at: undefined }));
  const seen = other?.items.slice(0, count) ?? [];
  if (holdsMismatch(items, seen, setting)) return after(first(count), tellApart(items, seen, setting));
  if (end?.kind !== 'threw') return undefined;
  const otherEnd = other?.items.length === count ? other.end : undefined;
  return after(first(count + 1), tellResultsApart({ kind: 'threw', error: end.error }, otherEnd, setting));
}

function tellWholesApart(base: Snapshot, head: Snapshot | undefined, setting: Setting): Assertion | undefined {
  const { dialect, at, steady } = setting;
  const name = classOf(base, dialect);
  const subtle = head !== undefined && isSubtle(base, head, dialect);
  const otherClass: Claim[] = name !== undefined && name !== classOf(head, dialect) ? [{ is: 'class', name }] : [];
  const hasParts = Array.isArray(base) || hasTag(base, 'object');
  const isReliable = steady || (at?.base === base && !hasParts);

  if (hasTag(base, 'error')) {
    const [own] = base.classes;
    return own && !(hasTag(head, 'error') && head.classes.includes(own))
      ? claiming({ is: 'error', name: own })
      : undefined;
  }
  if (hasTag(base, 'named')) return memberName(base.name, head, dialect);
  if (isReliable && isFloat(base)) return claiming(...(subtle ? otherClass : []), { is: 'close', value: base });
  if (isReliable && subtle && otherClass.length === 0 && hasTag(base, 'scalar') && base.type.endsWith('time')) {
    return after({ to: 'iso' }, claiming({ is: 'equal', value: base.value }));
  }
  const shape = shapeOf(base, head, dialect);
  const literal = isReliable && !(hasParts && shape) ? literalOf(base, dialect) : undefined;
  const isUsable = literal !== undefined && JSON.stringify(literal).length <= MAX_LITERAL_CHARACTERS;
  // A subtle mismatch further in would get past the equality.
  const isPlain = !subtle && !(at && at.base !== base && isSubtle(at.base, at.head, dialect));
  if (isUsable && !hasTag(head, 'hole') && (isPlain || otherClass.length > 0)) {
    return claiming(...(subtle ? otherClass : []), { is: 'equal', value: literal });
  }
  if (shape && (otherClass.length === 0 || hasTag(base, 'object'))) return claiming(shape);
  return otherClass.length > 0 ? claiming(...otherClass) : undefined;
}

/** Its length or its keys, where the head's are others. */
function shapeOf(base: Snapshot, head: Snapshot | undefined, dialect: Dialect): Claim | undefined {
  const namesOf = (value?: Snapshot): string[] | undefined =>
    hasTag(value, 'object') || hasTag(value, 'instance') ? value.entries.map(([key]) => key).sort() : undefined;
  if (hasTag(base, 'object')) {
    const keys = namesOf(base) ?? [];
    const differ = JSON.stringify(keys) !== JSON.stringify(namesOf(head) ?? []);
    return differ && keys.every(isPlainKey) ? { is: 'keys', keys } : undefined;
  }
  const count = countOf(base);
  if (count === undefined || count === countOf(head)) return undefined;
  return { is: Array.isArray(base) ? 'length' : dialect.testing.count, count };
}

function countOf(value: Snapshot | undefined): number | undefined {
  if (hasTag(value, 'map')) return value.entries.length;
  const items = hasTag(value, 'set') || hasTag(value, 'tuple') ? value.items : value;
  return Array.isArray(items) && !hasTag(items.at(-1) as Snapshot, 'opaque') ? items.length : undefined;
}

/** An enum's member or a class is told by its `name`. */
function memberName(name: string, head: Snapshot | undefined, dialect: Dialect): Assertion | undefined {
  const own = dialect.testing.ownName.exec(name)?.[1];
  if (own === undefined || (hasTag(head, 'named') && head.name.endsWith(`.${own}`))) return undefined;
  return after({ to: 'field', name: 'name' }, claiming({ is: 'equal', value: own }));
}
