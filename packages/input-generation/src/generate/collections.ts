import { admits } from '../model/admits.js';
import { clampSize, dictionaryRecipe, isSet, listRecipe, MAX_ITEMS } from '../model/containers.js';
import type { ShapeOf } from '../model/definitions.js';
import { distinct, times } from '../model/lists.js';
import { isHashable, numberOf, type Pair } from '../model/recipes.js';
import type { Entries, Recipe } from '../recipe.js';
import type { Sizes, Spec } from '../spec.js';
import { Draw, fieldSlot, itemSlot, type Kit, type Slot } from './draw.js';
import { makeKey } from './leaves.js';

const SHORT_SIZES = [0, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5, 7];
const NESTED_SIZES = [0, 1, 1, 2, 2, 3];
/** The most parts that a long list may have in all. */
const MAX_PARTS = 5000;

export function makeList(draw: Draw, shape: ShapeOf<'lists'>, slot: Slot): Recipe {
  const { dice, definitions, lexicon } = draw.kit;
  const make = (index: number) => draw.value(shape.elements, itemSlot(slot, index));
  const size = sizeOf(draw, shape, shape.elements, slot);
  let items = isSet(shape) ? makeKeys(draw, size, make) : times(size, make);
  if (draw.manner === 'random' && slot.depth <= 2 && !draw.isSpent(slot)) {
    if (dice.chance(0.03)) {
      const long = dice.chance(0.6) ? dice.pickOr(lexicon.sizes, 12) + dice.int(-1, 2) : dice.int(8, 40);
      items = resizedItems(draw.kit, shape, slot, items, long);
      draw.fuel -= items.length;
    } else if (dice.chance(0.1)) items = sorted(items);
  }
  return listRecipe(shape, items, definitions.language);
}

/** The items, cut or grown to a size. New ones are plain and unlike each other, so that a lost one shows. */
export function resizedItems(
  kit: Kit,
  shape: ShapeOf<'lists'>,
  slot: Slot,
  items: readonly Recipe[],
  wanted: number,
): Recipe[] {
  const most = Math.min(MAX_ITEMS, Math.floor(MAX_PARTS / kit.definitions.cost(shape.elements)));
  const size = clampSize(shape, Math.min(wanted, Math.max(most, items.length)));
  const draw = new Draw(kit, 'plain');
  const added = times(size - items.length, (offset) => {
    draw.fuel = offset < 10 ? 10 : 0;
    return draw.value(shape.elements, itemSlot(slot, items.length + offset));
  });
  return [...items.slice(0, size), ...added];
}

export function sorted(items: readonly Recipe[]): Recipe[] {
  return items.toSorted((left, right) => {
    if (typeof left === 'string' && typeof right === 'string') return Number(left > right) - Number(left < right);
    return (numberOf(left) ?? 0) - (numberOf(right) ?? 0);
  });
}

export function makeDictionary(draw: Draw, shape: ShapeOf<'dictionaries'>, slot: Slot): Recipe {
  const keys = makeKeys(draw, sizeOf(draw, shape, shape.values, slot), () => makeKeyOf(draw, shape.keys, slot));
  const pairs = keys.map((key): Pair => [key, draw.value(shape.values, entrySlot(slot, key))]);
  return dictionaryRecipe(shape, pairs, draw.kit.definitions.language);
}

export function entrySlot(slot: Slot, key: Recipe): Slot {
  return typeof key === 'string' ? fieldSlot(slot, key) : itemSlot(slot, numberOf(key) ?? 0);
}

export function makeKeyOf(draw: Draw, spec: Spec, slot: Slot): Recipe {
  const { dice, definitions } = draw.kit;
  if (draw.manner !== 'random' || dice.chance(spec.examples ? 0.3 : 0.7)) {
    const key = makeKey(draw);
    if (admits(definitions, spec, key)) {
      draw.used.push({ name: 'key', value: key });
      return key;
    }
  }
  return draw.value(spec, { ...slot, name: 'key', depth: slot.depth + 2 });
}

export function makeRecord(draw: Draw, shape: ShapeOf<'records'>, slot: Slot): Recipe {
  const entries = [...makeFields(draw, shape.fields, shape.optional, slot)];
  const { rest } = shape;
  if (rest && draw.manner === 'random' && !draw.isSpent(slot)) {
    const count = draw.kit.dice.pick(entries.length > 0 ? [0, 0, 1] : NESTED_SIZES);
    for (const key of distinct(times(count, () => makeKey(draw)))) {
      if (!Object.hasOwn(shape.fields, key)) entries.push([key, draw.value(rest, fieldSlot(slot, key))]);
    }
  }
  return shape.as ? { $: 'object', entries, as: shape.as } : { $: 'object', entries };
}

export function makeFields(
  draw: Draw,
  fields: Readonly<Record<string, Spec>>,
  optional: readonly string[] = [],
  slot: Slot,
): Entries {
  const given = draw.someOf(optional, slot);
  return Object.entries(fields)
    .filter(([name]) => given.includes(name) || !optional.includes(name))
    .map(([name, spec]) => [name, draw.value(spec, fieldSlot(slot, name))]);
}

function sizeOf(draw: Draw, sizes: Sizes, element: Spec, slot: Slot): number {
  if (draw.isSpent(slot) || (slot.depth > 2 && draw.kit.definitions.isEndless(element))) return clampSize(sizes, 0);
  if (draw.manner === 'plain') return clampSize(sizes, [3, 3, 2][slot.depth] ?? 1);
  return clampSize(sizes, draw.kit.dice.pick(slot.depth > 1 ? NESTED_SIZES : SHORT_SIZES));
}

/** Distinct values, or fewer where the spec has too few. */
function makeKeys(draw: Draw, size: number, make: (index: number) => Recipe): Recipe[] {
  const keys = new Map<string, Recipe>();
  for (let tries = 0; keys.size < size && tries < size * 4; tries++) {
    const key = make(keys.size);
    if (draw.kit.definitions.language !== 'python' || isHashable(key)) keys.set(JSON.stringify(key), key);
  }
  return [...keys.values()];
}
