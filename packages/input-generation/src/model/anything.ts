/** `anything` stands for a choice of ordinary specs, so that no other part has to treat it apart. */
import type { Language, Recipe } from '../recipe.js';
import type { ListForm, Spec } from '../spec.js';
import { distinct } from './lists.js';
import { is, isList, isTagged, itemsOf, type Tagged } from './recipes.js';

export const ANYTHING: Spec = { kind: 'anything' };
export const TEXT: Spec = { kind: 'text' };
export const INTEGERS: Spec = { kind: 'integers' };
export const FLOATS: Spec = { kind: 'floats' };
export const ANY_LIST: Spec = { kind: 'lists', elements: ANYTHING };
export const ANY_DICTIONARY: Spec = { kind: 'dictionaries', keys: TEXT, values: ANYTHING };
export const ANY_INSTANCE: Spec = { kind: 'records', fields: {}, rest: ANYTHING, as: 'instance' };
export const DATES: Spec = { kind: 'scalars', type: 'datetime' };

const SHARED: readonly (readonly [number, Spec])[] = [
  [10, TEXT],
  [2, { kind: 'booleans' }],
  [2, { kind: 'none' }],
  [6, ANY_LIST],
  [6, ANY_DICTIONARY],
];

/** The kinds of a value of which nothing is known, each with its share of the draws. */
export const MIX: Readonly<Record<Language, readonly (readonly [number, Spec])[]>> = {
  javascript: [
    [10, FLOATS],
    ...SHARED,
    [2, { kind: 'undefined' }],
    [1, DATES],
    [1, ANY_INSTANCE],
    [0.4, { kind: 'dictionaries', keys: TEXT, values: ANYTHING, as: 'map' }],
    [0.4, { kind: 'lists', elements: ANYTHING, as: 'set' }],
    [0.2, { kind: 'scalars', type: 'regexp' }],
  ],
  python: [[8, INTEGERS], [2, FLOATS], ...SHARED, [1, { kind: 'lists', elements: ANYTHING, as: 'tuple' }]],
};

export function isUnknown(spec: Spec): boolean {
  return spec.kind === 'anything' && !spec.examples?.length;
}

/** One spec for each kind of value among the examples. */
export function kindsShown(examples: readonly Recipe[], language: Language): Spec[] {
  const groups = new Map<string, Recipe[]>();
  for (const example of distinct(examples)) {
    const kind = kindOf(example, language);
    groups.set(kind, [...(groups.get(kind) ?? []), example]);
  }
  return [...groups.values()].map((group) => ({ ...specOf(group, language), examples: group }));
}

export function listFormOf(recipe: Recipe): ListForm | undefined {
  if (is('tuple', recipe)) return 'tuple';
  if (is('set', recipe)) return recipe.frozen ? 'frozenset' : 'set';
  if (is('iterator', recipe)) return recipe.async ? 'async-iterator' : 'iterator';
  return undefined;
}

function kindOf(recipe: Recipe, language: Language): string {
  if (typeof recipe === 'number') return language === 'python' && Number.isInteger(recipe) ? 'bigint' : 'float';
  if (!isTagged(recipe)) return recipe === null ? 'none' : typeof recipe;
  if (recipe.$ === 'tuple') return `tuple of ${recipe.items.length}`;
  if (recipe.$ === 'scalar') return recipe.type;
  return listFormOf(recipe) ?? ('as' in recipe ? `${recipe.$} as ${recipe.as}` : recipe.$);
}

function like(examples: readonly Recipe[]): Spec {
  return { kind: 'anything', examples };
}

function specOf(group: readonly Recipe[], language: Language): Spec {
  const [first = null] = group;
  const kind = kindOf(first, language);
  if (kind === 'float') return FLOATS;
  if (kind === 'bigint') return { kind: 'integers', big: language === 'javascript' };
  if (typeof first === 'string') return TEXT;
  if (typeof first === 'boolean') return { kind: 'booleans' };
  const rows = group.map((example) => itemsOf(example) ?? []);
  if (is('tuple', first)) {
    return { kind: 'tuples', elements: first.items.map((_, index) => like(rows.map((row) => row[index] ?? null))) };
  }
  if (isList(first) || listFormOf(first)) return { kind: 'lists', elements: like(rows.flat()), as: listFormOf(first) };
  if (is('scalar', first)) return { kind: 'scalars', type: first.type };
  if (is('binary', first)) return { kind: 'binary', as: first.as };
  if (is('object', first) && first.as !== 'bare') return objectSpec(group.filter((example) => is('object', example)));
  if (is('map', first)) {
    const entries = group.flatMap((example) => (is('map', example) ? example.entries : []));
    const [keys, values] = [like(entries.map(([key]) => key)), like(entries.map(([, value]) => value))];
    return { kind: 'dictionaries', keys, values, as: language === 'javascript' ? 'map' : undefined };
  }
  return { kind: 'sampled_from', values: group };
}

/** Objects that all have a key in common are taken for records, and others for dictionaries. */
function objectSpec(objects: readonly Tagged<'object'>[]): Spec {
  const entries = objects.flatMap((object) => object.entries);
  const keys = distinct(entries.map(([key]) => key));
  const valuesAt = (key: string) => entries.filter(([other]) => other === key).map(([, value]) => value);
  const optional = keys.filter((key) => valuesAt(key).length < objects.length);
  const as = objects[0]?.as === 'instance' ? 'instance' : undefined;
  if (optional.length === keys.length && !as) {
    return { kind: 'dictionaries', keys: { kind: 'text', examples: keys }, values: like(keys.flatMap(valuesAt)) };
  }
  return { kind: 'records', fields: Object.fromEntries(keys.map((key) => [key, like(valuesAt(key))])), optional, as };
}
