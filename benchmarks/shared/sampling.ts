import { digest } from './install.js';

/** An order that follows from the seed and each item's id alone. */
export function shuffle<Item>(items: readonly Item[], seed: number, idOf: (item: Item) => string): Item[] {
  const keyed = items.map((item) => ({ item, key: digest([seed, idOf(item)]) }));
  return keyed.sort((one, other) => (one.key < other.key ? -1 : 1)).map(({ item }) => item);
}

/** Takes one from each list in turn until `size` are taken, so a smaller sample is the start of a larger one. */
export function inRounds<Item>(lists: readonly (readonly Item[])[], size: number): Item[][] {
  const rounds: Item[][] = [];
  for (let left = size; left > 0;) {
    const round = lists.flatMap((list) => list.slice(rounds.length, rounds.length + 1)).slice(0, left);
    if (round.length === 0) break;
    rounds.push(round);
    left -= round.length;
  }
  return rounds;
}
