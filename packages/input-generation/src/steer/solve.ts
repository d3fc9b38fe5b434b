/** Finds where a computed operand meets the other, by turning one knob at a time and watching the gap between them. */
import { tidy } from '../generate/numbers.js';
import type { Input } from '../recipe.js';
import type { Comparison } from '../spec.js';
import type { Bench, Trial } from './bench.js';
import type { Knob } from './knobs.js';

const MAX_ROUNDS = 20;
const MAX_SETBACKS = 3;
const MAX_MODULUS = 100_000;
const KNOBS_FOR_A_GOAL = 3;

interface Point {
  readonly at: number;
  readonly gap: number;
}

export function operandsOf(comparison: Comparison | undefined): [number, number] | undefined {
  if (!comparison) return undefined;
  const [, , left, right] = comparison;
  return typeof left === 'number' && typeof right === 'number' ? [left, right] : undefined;
}

function gapIn(trial: Trial | undefined, goal: string): number | undefined {
  const operands = operandsOf(trial?.comparisons.get(goal));
  return operands && operands[0] - operands[1];
}

/** The knob on a value, and just either side of it. */
export function* around(knob: Knob, value: number): Generator<Input> {
  const steps = knob.whole ? [0, 1, -1] : [0, 1, -1, knob.unit === 1 ? 0.01 : 1, knob.unit === 1 ? -0.01 : -1];
  for (const [index, step] of steps.entries()) {
    const input = knob.set(step === 0 ? value : tidy(value + step * (index < 3 ? knob.unit : 1)));
    if (input) yield input;
  }
}

/** One knob being turned to close one gap: secant steps, kept inside the nearest bracket once there is one. */
class Pursuit {
  readonly #points: Point[];
  #setbacks = 0;
  #lostAt: number | undefined;

  constructor(
    readonly goal: string,
    readonly knob: Knob,
    ...points: [Point, Point]
  ) {
    this.#points = points;
  }

  get best(): Point {
    return this.#points.reduce((best, point) => (Math.abs(point.gap) < Math.abs(best.gap) ? point : best));
  }

  record(at: number, gap: number | undefined): void {
    const isCloser = gap !== undefined && Math.abs(gap) < Math.abs(this.best.gap);
    this.#lostAt = gap === undefined ? at : undefined;
    if (gap !== undefined) this.#points.push({ at, gap });
    if (!isCloser && (gap === undefined || !this.#bracket())) this.#setbacks++;
  }

  next(): number | undefined {
    if (this.best.gap === 0 || this.#setbacks >= MAX_SETBACKS) return undefined;
    // An earlier guard turned the last step away, so half of it is tried.
    const wanted = this.#lostAt === undefined ? this.#estimate() : (this.best.at + this.#lostAt) / 2;
    const at = this.knob.whole ? Math.round(wanted) : tidy(wanted);
    return Number.isFinite(at) && at !== this.#lostAt && this.#points.every((point) => point.at !== at)
      ? at
      : undefined;
  }

  #estimate(): number {
    const [before, last] = this.#points.slice(-2) as [Point, Point];
    const secant = last.at - (last.gap * (last.at - before.at)) / (last.gap - before.gap);
    const bracket = this.#bracket();
    if (!bracket) return secant;
    const [low, high] = bracket;
    // Across orders of magnitude a curve is nothing like its secant.
    if (low >= 0 && high > 8 * (low + 1) && this.#points.length > 2) return Math.sqrt((low + 1) * high);
    const margin = this.knob.whole ? 0.5 : 0;
    return secant > low + margin && secant < high - margin ? secant : (low + high) / 2;
  }

  #bracket(): [number, number] | undefined {
    const sorted = this.#points.toSorted((left, right) => left.at - right.at);
    const index = sorted.findIndex((point, at) => point.gap * (sorted[at + 1]?.gap ?? 0) < 0);
    const [low, high] = [sorted[index], sorted[index + 1]];
    return low && high && [low.at, high.at];
  }
}

export interface Problem {
  readonly start: Trial;
  /** Keys of the start's comparisons of numbers, the most wanted first. */
  readonly goals: readonly string[];
  readonly knobs: readonly Knob[];
  /** The code's constants, any of which may be a modulus. */
  readonly numbers: readonly number[];
  /** About how many inputs to trace. */
  readonly allowance: number;
}

export async function solve(bench: Bench, problem: Problem): Promise<void> {
  const floor = bench.left - problem.allowance;
  const pursuits = (await probe(bench, problem)).slice(0, Math.max(2, problem.allowance / 6));
  let running = pursuits;
  for (let round = 0; round < MAX_ROUNDS && running.length > 0; round++) {
    // Past the allowance, only the most wanted gap is followed to its end.
    const steps = running.slice(0, round === 0 || bench.left > floor ? undefined : 1).flatMap((pursuit) => {
      const at = pursuit.next();
      return at === undefined ? [] : [{ pursuit, at }];
    });
    const trials = await bench.run(steps.map(({ pursuit, at }) => pursuit.knob.set(at)));
    steps.forEach(({ pursuit, at }, index) => pursuit.record(at, gapIn(trials[index], pursuit.goal)));
    running = running.filter((pursuit) => pursuit.next() !== undefined);
  }
  await bench.run(
    pursuits.flatMap(({ knob, best }) => (best.at === knob.value ? [] : [...around(knob, best.at)].slice(0, 3))),
  );
}

/** Learns which knobs move which gaps: by a step up, then down where that was turned away, then far for a coarse gap. */
async function probe(bench: Bench, { start, goals, knobs, numbers }: Problem): Promise<Pursuit[]> {
  const found = new Map(goals.map((goal) => [goal, [] as Pursuit[]]));
  const congruent: (Input | undefined)[] = [];
  const turn = async (chosen: readonly Knob[], to: (knob: Knob) => number): Promise<Knob[]> => {
    const trials = await bench.run(chosen.map((knob) => knob.set(to(knob))));
    return chosen.filter((knob, index) => {
      let lost = false;
      for (const [goal, pursuits] of found) {
        const [before = 0, gap] = [gapIn(start, goal), gapIn(trials[index], goal)];
        lost ||= gap === undefined;
        if (gap === undefined || gap === before || pursuits.some((pursuit) => pursuit.knob === knob)) continue;
        pursuits.push(new Pursuit(goal, knob, { at: knob.value, gap: before }, { at: to(knob), gap }));
        const comparison = start.comparisons.get(goal);
        const slope = (gap - before) / (to(knob) - knob.value);
        if (comparison?.[1] === '==')
          congruent.push(...stepsAroundModuli(comparison, slope, numbers).map((steps) => knob.set(knob.value + steps)));
      }
      return lost;
    });
  };
  const isOpen = () => [...found.values()].some((pursuits) => pursuits.length === 0);
  const turnedAway = await turn(knobs, ({ value, unit }) => value + unit);
  if (isOpen()) await turn(turnedAway, ({ value, unit }) => value - unit);
  const steady = knobs.filter((knob) => !turnedAway.includes(knob)).slice(0, 4);
  if (isOpen())
    await turn(
      steady,
      (knob) => knob.value + knob.unit * (knob.unit === 1 && knob.set(knob.value + 100_003) ? 100_003 : 37),
    );
  await bench.run(congruent.slice(0, 6));
  const lanes = [...found.values()];
  return Array.from({ length: KNOBS_FOR_A_GOAL }, (_, rank) => lanes.flatMap((lane) => lane[rank] ?? [])).flat();
}

/** For each constant that the operands could be remainders of, how many steps of this slope make them equal. */
function stepsAroundModuli(comparison: Comparison, slope: number, numbers: readonly number[]): number[] {
  const [left = 0, right = 0] = operandsOf(comparison) ?? [];
  if (![left, right, slope].every(Number.isInteger) || Math.min(left, right) < 0) return [];
  const moduli = numbers.filter(
    (size) => Number.isInteger(size) && size > Math.max(left, right, Math.abs(slope)) && size <= MAX_MODULUS,
  );
  return moduli.slice(0, 4).flatMap((modulus) => {
    for (let steps = 1; steps < modulus; steps++) if ((left - right + slope * steps) % modulus === 0) return [steps];
    return [];
  });
}
