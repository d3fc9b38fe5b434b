/** How each language writes the collections and numbers of the spec as recipes. */
import type { Language, Recipe } from '../recipe.js';
import type { Bounds, RecordSpec, Sizes, Spec } from '../spec.js';
import type { Definitions, ShapeOf } from './definitions.js';
import { distinct } from './lists.js';
import { floatRecipe, is, isHashable, type Pair } from './recipes.js';

/** Long enough to pass the page and batch sizes that code names, and short enough to send thousands of times. */
export const MAX_ITEMS = 1100;
export const MAX_TEXT = 5000;

export function isSet({ as }: ShapeOf<'lists'>): boolean {
  return as === 'set' || as === 'frozenset';
}

/** A set loses what it cannot hold. */
export function listRecipe(shape: ShapeOf<'lists'>, items: readonly Recipe[], language: Language): Recipe {
  if (isSet(shape)) {
    const members = distinct(language === 'python' ? items.filter(isHashable) : items);
    return shape.as === 'frozenset' ? { $: 'set', items: members, frozen: true } : { $: 'set', items: members };
  }
  if (shape.as === 'iterator') return { $: 'iterator', items };
  if (shape.as === 'async-iterator') return { $: 'iterator', items, async: true };
  return shape.as === 'tuple' ? tupleRecipe(items, language) : items;
}

export function tupleRecipe(items: readonly Recipe[], language: Language): Recipe {
  return language === 'python' ? { $: 'tuple', items } : items;
}

export function dictionaryRecipe(shape: ShapeOf<'dictionaries'>, pairs: readonly Pair[], language: Language): Recipe {
  const python = language === 'python';
  if (python ? pairs.some(([key]) => typeof key !== 'string') : shape.as === 'map') {
    return { $: 'map', entries: distinct(python ? pairs.filter(([key]) => isHashable(key)) : pairs, ([key]) => key) };
  }
  const entries = pairs.flatMap(([key, value]) => (typeof key === 'object' ? [] : [[String(key), value] as const]));
  return { $: 'object', entries: distinct(entries, ([key]) => key) };
}

/** A dictionary's entries. The keys of a JavaScript object are read back as numbers where the spec has no text. */
export function pairsOf(definitions: Definitions, shape: ShapeOf<'dictionaries'>, value: Recipe): readonly Pair[] {
  if (is('map', value)) return value.entries;
  if (!is('object', value)) return [];
  const keys = definitions.shapes(shape.keys);
  if (definitions.language === 'python' || keys.some(({ kind }) => kind === 'text')) return value.entries;
  const listed = (key: string) => keys.some((option) => option.kind === 'sampled_from' && option.values.includes(key));
  return value.entries.map(([key, item]) => [String(Number(key)) === key && !listed(key) ? Number(key) : key, item]);
}

export function fieldSpec({ fields, rest }: Pick<RecordSpec, 'fields' | 'rest'>, key: string): Spec | undefined {
  return Object.hasOwn(fields, key) ? fields[key] : rest;
}

export function numberRecipe(shape: ShapeOf<'integers' | 'floats'>, value: number, language: Language): Recipe {
  // Adding zero turns the -0 that rounding can give into 0.
  if (shape.kind === 'floats') return floatRecipe(value + 0, language);
  const whole = Math.round(value) + 0;
  const big = language === 'javascript' ? shape.big : !Number.isSafeInteger(whole);
  return big && Number.isFinite(whole) ? { $: 'bigint', value: BigInt(whole).toString() } : whole;
}

export function binaryForm({ as }: ShapeOf<'binary'>, language: Language): string {
  return as ?? (language === 'python' ? 'bytes' : 'Uint8Array');
}

export function withinBounds({ min_value, max_value }: Bounds, value: number): boolean {
  return (min_value === undefined || value >= min_value) && (max_value === undefined || value <= max_value);
}

export function withinSizes({ min_size = 0, max_size = Infinity }: Sizes, size: number): boolean {
  return size >= min_size && size <= max_size;
}

export function clampSize({ min_size = 0, max_size = Infinity }: Sizes, size: number): number {
  return Math.max(min_size, Math.min(max_size, size));
}
