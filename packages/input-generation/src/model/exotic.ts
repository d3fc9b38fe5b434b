import type { Input, Language, Recipe } from '../recipe.js';
import type { Constants } from '../spec.js';
import { contains, is, numberOf, partsOfInput } from './recipes.js';

export const LARGEST_ORDINARY = 1e15;
const SMALLEST_ORDINARY = 1e-9;
const LONE_SURROGATE = /\p{Surrogate}/u;

/** What every JavaScript object seems to hold, so that a plain object used as a table answers for them. */
const INHERITED_KEYS = new Set([...Object.getOwnPropertyNames(Object.prototype), 'prototype']);

/** The test for exotic inputs. A constant that the code names is never exotic. */
export function exoticTest(constants: Constants, language: Language): (input: Input) => boolean {
  const named = new Set<Recipe>([...constants.numbers, ...constants.strings]);

  function isExoticNumber(value: number): boolean {
    if (!Number.isFinite(value) || Object.is(value, -0)) return true;
    const size = Math.abs(value);
    return (size > LARGEST_ORDINARY || (size > 0 && size < SMALLEST_ORDINARY)) && !named.has(value);
  }

  function isExoticText(text: string): boolean {
    const inherited = language === 'javascript' && INHERITED_KEYS.has(text);
    const hidesKey = language === 'javascript' && text.includes('__proto__') && !named.has('__proto__');
    return (inherited || hidesKey || LONE_SURROGATE.test(text)) && !named.has(text);
  }

  function isExoticPart(part: Recipe): boolean {
    if (typeof part === 'string') return isExoticText(part);
    const number = numberOf(part);
    if (number !== undefined) return isExoticNumber(number);
    if (!is('scalar', part)) return is('hole', part);
    if (part.type === 'decimal') return isExoticNumber(Number(part.value));
    return (part.type === 'datetime' || part.type === 'date') && Number.isNaN(Date.parse(part.value));
  }

  return (input) => partsOfInput(input).some((part) => contains(part, isExoticPart));
}
