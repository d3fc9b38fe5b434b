/**
 * How hard an input is to read. Shrinking offers only inputs for which this is lower, and every part adds a positive
 * amount, so shrinking ends.
 */
import { isTagged, numberOf, partsOf, partsOfInput } from '../model/recipes.js';
import type { Input, Recipe, TaggedRecipe } from '../recipe.js';

const PART = 4;
const STEP = 12;
const FAILURE = 40;
/** More than any ordinary number, so that an exotic one gives way to an ordinary one. */
const NOT_FINITE = 2000;

export function complexity(input: Input): number {
  const { earlier = [], later = [], onResult = [], reply } = input;
  const steps = earlier.length + later.length + onResult.length;
  return total(partsOfInput(input)) + steps * STEP + (reply && reply.status !== 200 ? 1 : 0);
}

function total(parts: readonly Recipe[]): number {
  return parts.reduce<number>((sum, part) => sum + PART + weight(part), 0);
}

function weight(recipe: Recipe): number {
  const number = numberOf(recipe);
  if (number !== undefined) return numberWeight(number);
  if (typeof recipe === 'string') return textWeight(recipe);
  if (typeof recipe !== 'object') return Number(recipe);
  if (recipe === null) return 0;
  return 1 + total(partsOf(recipe)) + (isTagged(recipe) ? ownWeight(recipe) : 0);
}

function ownWeight(recipe: TaggedRecipe): number {
  switch (recipe.$) {
    case 'scalar':
      return recipe.value.length + recipe.value.replace(/[^1-9]/g, '').length;
    case 'binary':
      return recipe.values.reduce((sum, value) => sum + 1 + Math.abs(value) / 256, 0);
    case 'error':
      return textWeight(recipe.message);
    case 'instance':
      return recipe.steps.length * STEP;
    case 'callback':
      return recipe.answers.reduce((sum, answer) => sum + ('throws' in answer ? FAILURE : 1), 0);
    default:
      return 0;
  }
}

function numberWeight(value: number): number {
  if (!Number.isFinite(value)) return NOT_FINITE;
  const decimals = Number.isInteger(value) ? 0 : Math.min(20, String(value).replace(/^.*\./, '').length);
  return Math.log2(1 + Math.abs(value)) + (value < 0 || Object.is(value, -0) ? 0.5 : 0) + 4 * decimals;
}

const CHARACTER_RANKS = [/[a0]/, /[b1]/, /[a-z\d]/, /A/, /[ -~]/, /[^]/];

const rankOf = (character: string) => CHARACTER_RANKS.findIndex((rank) => rank.test(character));
const ASCII_RANKS = Array.from({ length: 128 }, (_, code) => rankOf(String.fromCharCode(code)));

function textWeight(text: string): number {
  let sum = 0;
  for (const character of text) sum += 2 + (ASCII_RANKS[character.charCodeAt(0)] ?? rankOf(character)) / 8;
  return sum;
}
