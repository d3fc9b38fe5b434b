/** Digests of what is too large to send. Equal values have one digest, but for rounding and an object's new fields. */
import type { Fields, Snapshot, TaggedSnapshot } from '@confidence-scorer/executor-api';
import { digest } from './text.js';

export type Opaque = Extract<TaggedSnapshot, { $: 'opaque' }>;

const SIGNIFICANT_DIGITS = 10;

export function foldOnce(value: Snapshot): Opaque {
  return typeof value === 'object' && value !== null && '$' in value && value.$ === 'opaque' ? value : fold(value);
}

/** Its parts are digests already. There is none where a part is unknown. */
function fold(value: Snapshot): Opaque {
  let exact = true;
  let known = true;
  let hasMethods = false;
  const unordered = (items: readonly Snapshot[]): string => items.map(write).sort().join();
  const entries = (fields: Fields): string => `{${unordered(fields)}}`;

  function write(part: Snapshot): string {
    if (typeof part === 'number' && !Number.isSafeInteger(part)) {
      exact = false;
      return String(Number(part.toPrecision(SIGNIFICANT_DIGITS)));
    }
    if (typeof part !== 'object' || part === null) return JSON.stringify(part);
    if (!('$' in part)) return `[${part.map(write).join()}]`;
    switch (part.$) {
      case 'opaque':
        exact &&= part.exact === true;
        known &&=
          part.digest !== undefined || (hasMethods && part.type !== 'too large') || part.type === 'nested getter';
        return `#${part.digest ?? part.type}`;
      case 'float':
        return part.value === '-0' ? '0' : String(part.value);
      case 'function':
        return part.$;
      case 'object':
        return entries(part.entries);
      case 'map':
        return `map(${unordered(part.entries)})`;
      case 'set':
        return `set(${unordered(part.items)})`;
      case 'instance':
        hasMethods = !part.data;
        exact &&= !hasMethods;
        return `${part.class}(${entries(part.entries)},${write(part.content ?? null)})`;
      case 'error':
        exact = false;
        return `${part.classes[0]}(${entries(part.entries)})`;
      default:
        exact &&= part.$ !== 'element' && part.$ !== 'result' && part.$ !== 'cycle' && part.$ !== 'binary';
        return JSON.stringify(part);
    }
  }

  const text = write(value);
  return { $: 'opaque', type: 'too large', ...(known && { digest: digest(text), exact }) };
}
