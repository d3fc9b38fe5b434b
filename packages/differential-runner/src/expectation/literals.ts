import type { Snapshot } from '@confidence-scorer/executor-api';
import type { Language, Recipe } from '@confidence-scorer/input-generation';
import { hasTag, isTagged } from '../compare/equality.js';

const SCRUBBED = /<root>|<scratch>/;
// prettier-ignore
const CLASSES: Readonly<Record<Language, Readonly<Record<string, string>>>> = {
  javascript: {
    string: 'String', 'long-text': 'String', boolean: 'Boolean', number: 'Number', float: 'Number', bigint: 'BigInt',
    list: 'Array', object: 'Object', map: 'Map', set: 'Set', datetime: 'Date', regexp: 'RegExp', url: 'URL',
  },
  python: {
    string: 'str', boolean: 'bool', number: 'int', float: 'float', bigint: 'int', list: 'list', tuple: 'tuple',
    object: 'dict', map: 'dict', date: 'date', datetime: 'datetime', time: 'time', timedelta: 'timedelta',
    decimal: 'Decimal', fraction: 'Fraction', complex: 'complex', uuid: 'UUID',
  },
};

export function isFloat(value: Snapshot): value is number | Extract<Snapshot, { $: 'float' }> {
  return typeof value === 'number' ? !Number.isSafeInteger(value) : hasTag(value, 'float');
}

export function isPlainKey(key: string): boolean {
  return !key.startsWith('[Symbol(') && !SCRUBBED.test(key);
}

/** The name of its class, where the snapshot tells it. */
export function classOf(value: Snapshot | undefined, language: Language): string | undefined {
  if (value === undefined || value === null) return undefined;
  if (hasTag(value, 'instance')) return ['Instance', 'contextmanager'].includes(value.class) ? undefined : value.class;
  if (hasTag(value, 'binary')) return value.as;
  const tag = hasTag(value, 'scalar') ? value.type : isTagged(value) ? value.$ : undefined;
  return CLASSES[language][isFloat(value) ? 'float' : (tag ?? (Array.isArray(value) ? 'list' : typeof value))];
}

/** A value that a framework's own deep equality finds equal to this one. Floats have none: they need a tolerance. */
export function literalOf(value: Snapshot, language: Language): Recipe | undefined {
  const all = (items: readonly Snapshot[]): Recipe[] | undefined => {
    const literals = items.map((item) => literalOf(item, language));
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
      const isComparable = classOf(value, language) !== undefined && !/NaN|Invalid/i.test(value.value);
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

/** Whether a framework's deep equality may overlook the mismatch, as Python's does that of `1` and `True`. */
export function isSubtle(base: Snapshot | undefined, head: Snapshot | undefined, language: Language): boolean {
  const isBlank = (value?: Snapshot): boolean =>
    value === undefined || hasTag(value, 'undefined') || hasTag(value, 'hole');
  if (isBlank(base) || isBlank(head)) return isBlank(base) && isBlank(head);
  if (hasTag(head, 'instance') || (hasTag(base, 'binary') && hasTag(head, 'binary') && base.as !== head.as))
    return true;
  if (language === 'javascript') return false;
  if (hasTag(head, 'named') || (hasTag(base, 'scalar') && base.type.endsWith('time'))) return true;
  if (looseText(base) === looseText(head)) return true;
  const [old, now] = [classOf(base, language), classOf(head, language)];
  return old !== now && [old, now].every((name) => /^(bool|int|float|Decimal|Fraction|complex)$/.test(name ?? ''));
}

/** Alike for sets and dicts whose keys differ only in the type of a number. */
function looseText(value: Snapshot | undefined): string {
  return JSON.stringify(value, (_key, part: Snapshot) => {
    if (hasTag(part, 'set')) return { set: part.items.map(looseText).sort() };
    if (hasTag(part, 'float')) return Number(part.value);
    return typeof part === 'boolean' ? Number(part) : part;
  });
}
