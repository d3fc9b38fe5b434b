import { type Dialect, hasTag, isTagged, type Snapshot } from '@confidence-scorer/executor-api';
import type { Recipe } from '@confidence-scorer/input-generation';

const SCRUBBED = /<root>|<scratch>/;

export function isFloat(value: Snapshot): value is number | Extract<Snapshot, { $: 'float' }> {
  return typeof value === 'number' ? !Number.isSafeInteger(value) : hasTag(value, 'float');
}

export function isPlainKey(key: string): boolean {
  return !key.startsWith('[Symbol(') && !SCRUBBED.test(key);
}

/** The name of its class, where the snapshot tells it. */
export function classOf(value: Snapshot | undefined, dialect: Dialect): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (hasTag(value, 'instance')) return ['Instance', 'contextmanager'].includes(value.class) ? undefined : value.class;
  if (hasTag(value, 'binary')) return value.as;
  const tag = hasTag(value, 'scalar') ? value.type : isTagged(value) ? value.$ : undefined;
  return dialect.testing.classes[isFloat(value) ? 'float' : (tag ?? (Array.isArray(value) ? 'list' : typeof value))];
}

/** A value that a framework's own deep equality finds equal to this one. Floats have none: they need a tolerance. */
export function literalOf(value: Snapshot, dialect: Dialect): Recipe | undefined {
  const all = (items: readonly Snapshot[]): Recipe[] | undefined => {
    const literals = items.map((item) => literalOf(item, dialect));
    return literals.every((item) => item !== undefined) ? literals : undefined;
  };
  if (typeof value === 'string') return SCRUBBED.test(value) ? undefined : value;
  if (isFloat(value)) return undefined;
  if (!isTagged(value)) return typeof value === 'object' && value !== null ? all(value) : value;
  switch (value.$) {
    case 'undefined':
    case 'bigint':
      return value;
    case 'scalar': {
      const isComparable = classOf(value, dialect) !== undefined && !/NaN|Invalid/i.test(value.value);
      return (isComparable || value.type === 'path') && !SCRUBBED.test(value.value) ? value : undefined;
    }
    case 'binary': {
      const { as, values } = value;
      const isWhole = values.every((item): item is number => Number.isSafeInteger(item));
      return isWhole && /^(bytes|bytearray|Buffer|(Ui|I)nt\w+Array)$/.test(as)
        ? { $: 'binary', as, values }
        : undefined;
    }
    case 'tuple':
    case 'set': {
      const items = all(value.items);
      return items && { $: value.$, items };
    }
    case 'object': {
      const values = value.entries.every(([key]) => isPlainKey(key)) && all(value.entries.map(([, item]) => item));
      return values ? { $: 'object', entries: value.entries.map(([key], at) => [key, values[at] ?? null]) } : undefined;
    }
    case 'map': {
      const entries = all(value.entries) as [Recipe, Recipe][] | undefined;
      return entries && { $: 'map', entries };
    }
    default:
      return undefined;
  }
}

/** Whether a framework's deep equality may overlook the mismatch, as one may that of `1` and `true`. */
export function isSubtle(base: Snapshot | undefined, head: Snapshot | undefined, dialect: Dialect): boolean {
  const isBlank = (value?: Snapshot): boolean =>
    value === undefined || hasTag(value, 'undefined') || hasTag(value, 'hole');
  if (isBlank(base) || isBlank(head)) return isBlank(base) && isBlank(head);
  if (hasTag(head, 'instance') || (hasTag(base, 'binary') && hasTag(head, 'binary') && base.as !== head.as))
    return true;
  return dialect.testing.overlooks(base, head, [classOf(base, dialect), classOf(head, dialect)]);
}
