import { double, integer } from 'fast-check';
import { withinBounds } from '../model/containers.js';
import type { Bounds } from '../spec.js';
import { lazily, type Dice } from './dice.js';
import { wordsOf, type Lexicon } from './lexicon.js';

const ROUND = [10, 12, 16, 24, 31, 32, 50, 60, 64, 100, 128, 255, 256, 365, 500, 1000, 1024, 3600, 10_000, 60_000];
const HUGE = [86_400_000, 2 ** 31, 2 ** 32, 1e9, 1_700_000_000, 1_715_768_430_400, 1e12, 1e15 - 1];
const COUNTING = new Set(['count', 'index', 'size', 'length', 'limit', 'depth', 'width', 'page', 'capacity', 'n', 'k']);

const anyInteger = lazily(() => integer());
const anyFraction = lazily(() => double({ min: 0.001, max: 1000, noNaN: true }));

type Maker = (dice: Dice, lexicon: Lexicon) => number;

// Huge values are rare because they size loops and allocations.
const MAKERS: readonly (readonly [number, Maker])[] = [
  [26, (dice) => dice.int(0, 5)],
  [10, (dice) => dice.int(-3, 12)],
  [10, (dice) => dice.int(0, 100)],
  [18, (dice, { numbers }) => dice.pickOr(numbers, dice.int(0, 30)) + dice.pick([0, 0, 0, 1, -1])],
  [3, (dice, { numbers }) => combine(dice, dice.pickOr(numbers, 10), dice.pickOr(numbers, 3))],
  [5, (dice) => dice.pick(ROUND) + dice.int(-1, 1)],
  [7, (dice) => dice.int(0, 10 ** dice.int(3, 5))],
  [5, (dice) => -dice.int(1, 10 ** dice.int(1, 4))],
  [5, (dice) => dice.int(-6, 24) / 2],
  [7, (dice) => dice.int(0, 10 ** dice.int(2, 5)) / dice.pick([10, 100, 100, 1000])],
  [1, (dice) => -dice.int(1, 2000) / 100],
  [1, (dice) => anyFraction(dice)],
  [0.7, (dice) => anyInteger(dice)],
  [0.8, (dice) => dice.pick(HUGE) + dice.int(-1, 1)],
];

/** A number that a person might pass. */
export function drawNumber(dice: Dice, lexicon: Lexicon, name: string): number {
  if (COUNTING.has(wordsOf(name).at(-1) ?? '') && dice.chance(0.5)) return dice.int(0, 6);
  return dice.weighted(MAKERS)(dice, lexicon);
}

export function nearNumber(dice: Dice, lexicon: Lexicon, value: number): number {
  const step = dice.pick([1, 1, 1, 2, 5, 10, 100, 0.5, 0.1, 0.01, 0.001]);
  if (dice.chance(0.55)) return tidy(value + (dice.chance(0.5) ? step : -step));
  if (dice.chance(0.2)) return dice.pick([-value, Math.round(value), 0]);
  return combine(dice, value, dice.chance(0.5) ? dice.pickOr(lexicon.numbers, 3) : dice.pick([2, 10]));
}

/** The value if it is within the bounds, and otherwise one that is, often at an end. */
export function intoBounds(dice: Dice, bounds: Bounds, value: number, whole: boolean): number {
  const rounded = whole ? Math.round(value) : value;
  if (withinBounds(bounds, rounded)) return rounded;
  const spread = Math.abs(rounded) + 1;
  const low = bounds.min_value ?? (bounds.max_value ?? 0) - spread;
  const high = bounds.max_value ?? low + spread;
  const inside = Number((low + dice.fraction() * (high - low)).toFixed(2));
  return clamp(bounds, dice.pick([low, high, inside, inside, inside]), whole);
}

export function clamp({ min_value = -Infinity, max_value = Infinity }: Bounds, value: number, whole: boolean): number {
  if (!whole) return Math.max(min_value, Math.min(max_value, value));
  return Math.max(Math.ceil(min_value), Math.min(Math.floor(max_value), Math.round(value)));
}

/** Drops the noise of binary arithmetic: 0.1 + 0.2 gives 0.3. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(13));
}

function combine(dice: Dice, left: number, right: number): number {
  const quotient = right === 0 ? left : Number((left / right).toFixed(3));
  return tidy(dice.pick([left + right, left - right, left * right, quotient]));
}
