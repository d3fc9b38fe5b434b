import fc from 'fast-check';
import type { Snapshot } from '@confidence-scorer/executor-api';

export const SEEDED = { seed: 1, numRuns: 300 };

const key = fc.constantFrom('a', 'b', 'total', '__proto__', 'two words');

/** Snapshots of every kind that compares by content. */
export const anySnapshot = fc.letrec<{ value: Snapshot }>((tie) => {
  const items = fc.array(tie('value'), { maxLength: 3 });
  const entries = fc.uniqueArray(fc.tuple(key, tie('value')), { maxLength: 3, selector: ([name]) => name });
  return {
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom<Snapshot>(null, true, false, { $: 'undefined' }, { $: 'float', value: 'NaN' }),
      fc.integer(),
      fc.string({ maxLength: 4 }),
      fc.bigInt().map((value): Snapshot => ({ $: 'bigint', value: String(value) })),
      items,
      items.map((list): Snapshot => ({ $: 'tuple', items: list })),
      items.map((list): Snapshot => ({ $: 'set', items: list })),
      entries.map((list): Snapshot => ({ $: 'object', entries: list })),
      entries.map((list): Snapshot => ({ $: 'map', entries: list })),
    ),
  };
}).value;

export function object(fields: Readonly<Record<string, Snapshot>>): Snapshot {
  return { $: 'object', entries: Object.entries(fields) };
}

export function error(message: string, ...classes: string[]): Snapshot {
  return { $: 'error', classes, message, entries: [] };
}
