import type { Call, Input, Language, Recipe, TaggedRecipe } from '../recipe.js';

export const UNDEFINED: Recipe = { $: 'undefined' };

export type Tagged<Tag extends TaggedRecipe['$']> = Extract<TaggedRecipe, { $: Tag }>;
export type Pair = readonly [key: Recipe, value: Recipe];

export function isList(recipe: Recipe): recipe is readonly Recipe[] {
  return Array.isArray(recipe);
}

export function isTagged(recipe: Recipe): recipe is TaggedRecipe {
  return typeof recipe === 'object' && recipe !== null && !isList(recipe);
}

export function is<Tag extends TaggedRecipe['$']>(tag: Tag, recipe: Recipe): recipe is Tagged<Tag> {
  return isTagged(recipe) && recipe.$ === tag;
}

/** What a function that returns nothing gives. */
export function nothing(language: Language): Recipe {
  return language === 'python' ? null : UNDEFINED;
}

export function numberOf(recipe: Recipe): number | undefined {
  if (typeof recipe === 'number') return recipe;
  return is('float', recipe) || is('bigint', recipe) ? Number(recipe.value) : undefined;
}

export function floatRecipe(value: number, language: Language): Recipe {
  if (Number.isNaN(value)) return { $: 'float', value: 'NaN' };
  if (!Number.isFinite(value)) return { $: 'float', value: value > 0 ? 'Infinity' : '-Infinity' };
  if (Object.is(value, -0)) return { $: 'float', value: '-0' };
  return language === 'python' && Number.isInteger(value) ? { $: 'float', value } : value;
}

/** The members of a list, tuple, set or iterator. */
export function itemsOf(recipe: Recipe): readonly Recipe[] | undefined {
  if (isList(recipe)) return recipe;
  return isTagged(recipe) && 'items' in recipe ? recipe.items : undefined;
}

export function withItems(recipe: Recipe, items: readonly Recipe[]): Recipe {
  return isTagged(recipe) && 'items' in recipe ? { ...recipe, items } : items;
}

export function argumentsOf(call: Call): readonly Recipe[] {
  return call.kwargs ? [...call.args, ...call.kwargs.map(([, value]) => value)] : call.args;
}

/** The recipes directly inside one, keys included. */
export function partsOf(recipe: Recipe): readonly Recipe[] {
  if (isList(recipe)) return recipe;
  if (!isTagged(recipe)) return [];
  switch (recipe.$) {
    case 'tuple':
    case 'set':
    case 'iterator':
      return recipe.items;
    case 'object':
    case 'map': {
      const parts: Recipe[] = [];
      for (const [key, value] of recipe.entries) parts.push(key, value);
      return parts;
    }
    case 'promise':
    case 'only':
      return [recipe.value];
    case 'instance':
      return recipe.steps.length > 0 ? [recipe, ...recipe.steps].flatMap(argumentsOf) : argumentsOf(recipe);
    case 'callback':
      return recipe.answers.flatMap((answer) => ('returns' in answer ? [answer.returns] : []));
    case 'collaborator':
      return recipe.members.map(([, member]) => member);
    default:
      return [];
  }
}

export function partsOfInput(input: Input): readonly Recipe[] {
  const { receiver, earlier, later, onResult, reply, surroundings } = input;
  if (!receiver && !earlier && !later && !onResult && !reply && !surroundings) return argumentsOf(input);
  const parts = [input, ...(earlier ?? []), ...(later ?? []), ...(onResult ?? [])].flatMap(argumentsOf);
  if (receiver) parts.push(receiver);
  if (reply) parts.push(reply.body);
  for (const { kind, value } of surroundings ?? []) if (kind === 'file') parts.push(value);
  return parts;
}

/** Whether the recipe, or anything inside it, passes the test. */
export function contains(recipe: Recipe, test: (part: Recipe) => boolean): boolean {
  return test(recipe) || (typeof recipe === 'object' && partsOf(recipe).some((part) => contains(part, test)));
}

export function sameRecipe(left: Recipe, right: Recipe): boolean {
  if (left === right) return true;
  return typeof left === 'object' && typeof right === 'object' && JSON.stringify(left) === JSON.stringify(right);
}

/** Whether Python takes it as a key or as a member of a set. */
export function isHashable(recipe: Recipe): boolean {
  if (isList(recipe) || is('object', recipe) || is('map', recipe)) return false;
  if (is('set', recipe)) return recipe.frozen === true;
  return !is('tuple', recipe) || recipe.items.every(isHashable);
}
