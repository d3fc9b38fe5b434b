import type { Snapshot } from '@confidence-scorer/executor-api';
import { hashText } from '../observe/text.js';

const SIGNIFICANT_DIGITS = 8;

const unordered = (items: readonly Snapshot[]): number =>
  items.reduce<number>((sum, it) => (sum + fingerprint(it)) | 0, 1);

/** A hash that leaves out what is no difference: the order of keys, rounding drift, an error's message. */
export function fingerprint(value: Snapshot): number {
  if (typeof value === 'number' && !Number.isSafeInteger(value)) {
    return hashText(`number${Number(value.toPrecision(SIGNIFICANT_DIGITS))}`);
  }
  if (typeof value !== 'object' || value === null) return hashText(`${typeof value}${value}`);
  if (!('$' in value)) return value.reduce<number>((hash, item) => hashText(`${fingerprint(item)}`, hash), 7);
  switch (value.$) {
    case 'float':
      return fingerprint(value.value === '-0' ? 0 : value.value);
    case 'object':
    case 'map':
      return unordered(value.entries);
    case 'set':
      return unordered(value.items);
    case 'binary':
      return fingerprint(value.values);
    case 'bigint':
    case 'scalar':
      return hashText(value.value);
    case 'instance':
      return hashText(value.class);
    case 'named':
    case 'stand-in':
      return hashText(value.name);
    default:
      return hashText(value.$);
  }
}
