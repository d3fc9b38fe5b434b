import type { Snapshot } from '@confidence-scorer/executor-api';

/** For each of the base's items, the place of an equal one among the head's; undefined unless all have one. */
export function pairOff(
  base: readonly Snapshot[],
  head: readonly Snapshot[],
  same: (base: Snapshot, head: Snapshot) => boolean,
): number[] | undefined {
  if (base.length !== head.length) return undefined;
  // Most have a twin with the same text, which spares comparing each with each.
  const byText = new Map<string, number[]>();
  for (let place = head.length - 1; place >= 0; place--) {
    const text = JSON.stringify(head[place]);
    if (!byText.get(text)?.push(place)) byText.set(text, [place]);
  }
  const places = base.map((item) => byText.get(JSON.stringify(item))?.pop() ?? -1);
  const free = [...byText.values()].flat();
  for (const [index, item] of base.entries()) {
    if (places[index] !== -1) continue;
    const found = free.findIndex((place) => same(item, head[place] as Snapshot));
    if (found === -1) return undefined;
    places[index] = free.splice(found, 1)[0] as number;
  }
  return places;
}
