import { createHash } from 'node:crypto';

export function digest(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 12);
}

/** A seeded order in which an item's place does not depend on what else is in the list. */
export function shuffled<T>(items: readonly T[], seed: number | string, keyOf: (item: T) => unknown): T[] {
  return items
    .map((item) => ({ item, rank: parseInt(digest(seed, keyOf(item)), 16) }))
    .sort((one, other) => one.rank - other.rank)
    .map(({ item }) => item);
}
