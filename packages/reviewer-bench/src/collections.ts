export function groupBy<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sum<T>(items: readonly T[], valueOf: (item: T) => number | boolean): number {
  return items.reduce((total, item) => total + Number(valueOf(item)), 0);
}

/** Null for no items: a figure that was not measured is not 0. */
export function mean<T>(items: readonly T[], valueOf: (item: T) => number | boolean): number | null {
  return items.length > 0 ? sum(items, valueOf) / items.length : null;
}

export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((one, index) => items.slice(index + 1).map((other): [T, T] => [one, other]));
}

/** The first of each list, then the second of each, and so on. */
export function interleave<T>(lists: readonly (readonly T[])[]): T[] {
  return lists
    .flatMap((list) => list.map((item, index) => ({ item, index })))
    .sort((one, other) => one.index - other.index)
    .map(({ item }) => item);
}
