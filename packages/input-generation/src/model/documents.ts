/** JSON text as the value that it holds, so that it can be changed as any value is. */
import type { Recipe } from '../recipe.js';
import { is, isTagged, itemsOf, numberOf } from './recipes.js';

const MAX_DEPTH = 12;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function textOf(value: Recipe): string | undefined {
  if (is('binary', value)) return new TextDecoder().decode(Uint8Array.from(value.values));
  return typeof value === 'string' ? value : undefined;
}

/** The text, as bytes where the old value was bytes. */
export function withText(old: Recipe, text: string): Recipe {
  return is('binary', old) ? { ...old, values: [...new TextEncoder().encode(text)] } : text;
}

/** The object or list that a text holds, if it holds one. */
export function documentIn(text: string): Recipe | undefined {
  const parsed = /^[[{]/.test(text) ? parseJson(text) : undefined;
  return parsed === undefined ? undefined : recipeOf(parsed, 0);
}

/** What JSON cannot carry is left out. */
export function jsonOf(document: Recipe): string {
  return JSON.stringify(dataOf(document) ?? null);
}

function recipeOf(data: unknown, depth: number): Recipe {
  if (typeof data !== 'object' || data === null) return data as Recipe;
  if (depth > MAX_DEPTH) return null;
  if (Array.isArray(data)) return data.map((item) => recipeOf(item, depth + 1));
  return { $: 'object', entries: Object.entries(data).map(([key, part]) => [key, recipeOf(part, depth + 1)]) };
}

function dataOf(recipe: Recipe): unknown {
  const items = itemsOf(recipe);
  if (items) return items.map(dataOf);
  if (!isTagged(recipe)) return recipe;
  if (recipe.$ === 'scalar') return recipe.value;
  if (recipe.$ !== 'object' && recipe.$ !== 'map') return numberOf(recipe);
  return Object.fromEntries(recipe.entries.map(([key, part]) => [dataOf(key), dataOf(part)]));
}
