import { Draw, type Kit } from '../generate/draw.js';
import { times } from '../model/lists.js';
import { itemsOf } from '../model/recipes.js';
import type { Input } from '../recipe.js';
import { layoutOf, type Place } from './layout.js';

const MAX_COLLECTIONS = 4;
const WAYS_TO_FILL = 24;

/** For each of the input's lists and dictionaries, the input with other items in it. Each has at least one. */
export function fillings(kit: Kit, input: Input): Input[][] {
  const sizeOf = ({ value }: Place): number => itemsOf(value)?.length ?? 0;
  const places = layoutOf(kit, input).places.toSorted((one, other) => sizeOf(one) - sizeOf(other));
  const filled = places.flatMap(({ shape, slot, put }) => {
    if ((shape?.kind !== 'lists' && shape?.kind !== 'dictionaries') || shape.max_size === 0) return [];
    const sized = { ...shape, min_size: shape.min_size || 1, max_size: Math.max(shape.min_size ?? 0, 2) };
    return [(index: number) => put(kit.makeShape(new Draw(kit, index === 0 ? 'plain' : 'random'), sized, slot))];
  });
  return filled.slice(0, MAX_COLLECTIONS).map((fill) => times(WAYS_TO_FILL, fill));
}
