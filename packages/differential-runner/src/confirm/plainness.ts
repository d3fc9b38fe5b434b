/** A difference is best shown on an input that someone would really give. */
import { contains, type Input, partsOfInput, type Recipe } from '@confidence-scorer/input-generation';
import type { Judged } from '../search/trials.js';

const ODDITIES: readonly ((part: Recipe) => boolean)[] = [
  (part) => numberIn(part) < 0,
  (part) => Math.abs(numberIn(part)) % 1 > 0,
  (part) => typeof part === 'string' && /[^\n -~]|^\s|\s$/.test(part),
  (part) => typeof part === 'string' && /^\W+$|[^\w\s"'()[\]{}<>,.:;=+\-*/@#%!?&$]/.test(part),
];

function numberIn(part: Recipe): number {
  if (typeof part === 'number') return part;
  return typeof part === 'object' && part !== null && '$' in part && part.$ === 'float' ? Number(part.value) : NaN;
}

const measured = new WeakMap<Input, { readonly oddness: number; readonly size: number }>();

function measure(input: Input): { readonly oddness: number; readonly size: number } {
  let measures = measured.get(input);
  if (!measures) {
    const parts = partsOfInput(input);
    const oddness = ODDITIES.filter((isOdd) => parts.some((part) => contains(part, isOdd))).length;
    measured.set(input, (measures = { oddness, size: JSON.stringify(input).length }));
  }
  return measures;
}

/** How many kinds of odd value it holds: negatives, fractions, stray spaces and signs. */
export const oddnessOf = (input: Input): number => measure(input).oddness;

export function byPlainness(one: Pick<Judged, 'trial'>, other: Pick<Judged, 'trial'>): number {
  const [left, right] = [measure(one.trial.input), measure(other.trial.input)];
  return left.oddness - right.oddness || left.size - right.size;
}
