import type { Input, Language } from '@confidence-scorer/input-generation';
import { type Outcome, statusIn } from '@confidence-scorer/executor-api';
import { dialectOf } from '../languages.js';
import type { Sides } from '../sides.js';

/** This many plain items cost as much to write, send and compare as one object. */
const ITEMS_PER_VALUE = 4;
/** And so do this many characters of a text that is sent by its digest. */
const CHARACTERS_PER_VALUE = 1000;
/** The cost of a call covers an input of this many values. Each further one has to be drawn, checked, sent and built. */
const INPUT = { covered: 100, value: 5 };
/** What a framework does for one request, none of which counts as steps. */
const REQUEST = 900;
/** Loading the rows and rolling them back, and what a driver and the server do for each query. */
const DATABASE = { input: 1000, query: 500 };

/** Below `least` steps, a built-in that was spelt out as a loop would get a notice. */
const SLOWER = { factor: 10, least: 200 };

export function takesFarMoreSteps({ base, head }: Sides<Outcome>): boolean {
  return (head.steps ?? 0) >= Math.max(SLOWER.least, (base.steps ?? 0) * SLOWER.factor);
}

export function costOfTrial(
  { input, base, head }: Sides<Outcome> & { readonly input: Input },
  language: Language,
): number {
  return costOfInput(input) + costOf(base, language) + costOf(head, language);
}

export function costOfInput(input: Input): number {
  return Math.max(0, sizeOf(input) - INPUT.covered) * INPUT.value;
}

export function costOf(outcome: Outcome, language: Language): number {
  const { result, steps = 0, args, before, later, onResult, calls, effects, state, comparisons } = outcome;
  const { call, part, value, step } = dialectOf(language).costs;
  const lists = [args, before, later, onResult, calls, effects];
  const parts = lists.reduce((sum, list) => sum + (list?.length ?? 0), state === undefined ? 0 : 2);
  const values = sizeOf(result) - 1 + (parts > 0 ? sizeOf(lists) + sizeOf(state) : 0);
  const queries = outcome.database ? DATABASE.input + outcome.database.queries.length * DATABASE.query : 0;
  return (
    queries +
    (statusIn(result) ? REQUEST : 0) +
    call +
    parts * part +
    values * value +
    steps * step +
    (comparisons?.length ?? 0)
  );
}

/** The part of its cost that a glance saves. */
export function costOfLooking({ args, later, state }: Outcome, language: Language): number {
  return (sizeOf(args) + sizeOf(later) + sizeOf(state)) * dialectOf(language).costs.value;
}

/** How many lists, fields and objects it holds. Plain items count only in a long list, as `range(10_000)` gives. */
function sizeOf(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  let size = 1;
  if (Array.isArray(value)) {
    size += Math.floor(value.length / ITEMS_PER_VALUE);
    for (const item of value) if (typeof item === 'object') size += sizeOf(item);
  } else if ('digest' in value && 'length' in value) size += Math.floor(Number(value.length) / CHARACTERS_PER_VALUE);
  else for (const key in value) size += sizeOf((value as Record<string, unknown>)[key]);
  return size;
}
