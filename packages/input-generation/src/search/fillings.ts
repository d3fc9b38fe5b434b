import { Draw, type Kit } from '../generate/draw.js';
import { times } from '../model/lists.js';
import { is, itemsOf, withItems } from '../model/recipes.js';
import type { Input, Recipe } from '../recipe.js';
import { layoutOf, type Place } from './layout.js';

const MAX_COLLECTIONS = 4;
const WAYS_TO_FILL = 24;

/** For each of the input's lists and dictionaries, the input with more items in it. */
export function fillings(kit: Kit, input: Input): Input[][] {
  const sizeOf = ({ value }: Place): number => itemsOf(value)?.length ?? 0;
  const places = layoutOf(kit, input).places.toSorted((one, other) => sizeOf(one) - sizeOf(other));
  const filled = places.flatMap(({ shape, slot, value, put }) => {
    if ((shape?.kind !== 'lists' && shape?.kind !== 'dictionaries') || shape.max_size === 0) return [];
    const sized = { ...shape, min_size: shape.min_size || 1, max_size: Math.max(shape.min_size ?? 0, 2) };
    const more = (index: number): Recipe => kit.makeShape(new Draw(kit, index === 0 ? 'plain' : 'random'), sized, slot);
    return [(index: number) => put(joined(value, more(index)))];
  });
  return filled.slice(0, MAX_COLLECTIONS).map((fill) => times(WAYS_TO_FILL, fill));
}

/** What it held stays, since that may be why the base did not throw. */
function joined(held: Recipe, more: Recipe): Recipe {
  if (is('object', held) && is('object', more)) return { ...more, entries: [...more.entries, ...held.entries] };
  if (is('map', held) && is('map', more)) return { ...more, entries: [...more.entries, ...held.entries] };
  const [old, added] = [itemsOf(held), itemsOf(more)];
  return old && added ? withItems(more, [...old, ...added]) : more;
}
