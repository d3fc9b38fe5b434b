/** The first of each group of items that are the same as JSON. */
export function distinct<T>(items: Iterable<T>, keyOf: (item: T) => unknown = (item) => item): T[] {
  return [...unseen(items, keyOf)];
}

/** As `distinct`, but lazy. */
export function* unseen<T>(items: Iterable<T>, keyOf: (item: T) => unknown = (item) => item): Generator<T> {
  const seen = new Set<string>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (seen.has(key)) continue;
    seen.add(key);
    yield item;
  }
}

/** One item from each lane in turn, so that a long lane starves no other. */
export function* interleave<T>(lanes: readonly Iterable<T>[]): Generator<T> {
  let running = lanes.map((lane) => lane[Symbol.iterator]());
  while (running.length > 0) {
    const unfinished: Iterator<T>[] = [];
    for (const lane of running) {
      const next = lane.next();
      if (next.done) continue;
      unfinished.push(lane);
      yield next.value;
    }
    running = unfinished;
  }
}

export function* take<T>(items: Iterable<T>, count: number): Generator<T> {
  let left = count;
  if (left <= 0) return;
  for (const item of items) {
    yield item;
    if (--left <= 0) return;
  }
}

export function* mapped<T, U>(items: Iterable<T>, change: (item: T) => U): Generator<U> {
  for (const item of items) yield change(item);
}

export function* filtered<T>(items: Iterable<T>, keep: (item: T) => boolean): Generator<T> {
  for (const item of items) if (keep(item)) yield item;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  const made: T[] = [];
  for (let index = 0; index < count; index++) made.push(make(index));
  return made;
}

/** A cache's value for the key, computed on first use. */
export function cached<Key, Value>(
  cache: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  compute: () => Value,
): Value {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = compute()));
  return value;
}
