import { mean, sum } from '../collections.js';

const Z_95 = 1.959964;

/** A share from 0 to 1, or a difference of two, with its 95% interval. */
export interface Estimate {
  readonly value: number;
  readonly low: number;
  readonly high: number;
  /** The number of cases behind it. */
  readonly cases: number;
}

/**
 * Wilson's interval for the mean of one share a case. Repeats of a case are not independent, so they sharpen its share
 * and never narrow the interval.
 */
export function estimate(shares: readonly number[]): Estimate | null {
  const value = mean(shares, Number);
  if (value === null) return null;
  const cases = shares.length;
  const pull = Z_95 ** 2 / cases;
  const centre = (value + pull / 2) / (1 + pull);
  const half = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  return { value, low: value === 0 ? 0 : centre - half, high: value === 1 ? 1 : centre + half, cases };
}

/** Newcombe's interval for a difference. It leaves out that the cases are paired, which usually makes it wider. */
export function difference(one: Estimate, other: Estimate): Estimate {
  const value = one.value - other.value;
  const low = value - Math.hypot(one.value - one.low, other.high - other.value);
  const high = value + Math.hypot(one.high - one.value, other.value - other.low);
  return { value, low, high, cases: one.cases };
}

export interface Agreement {
  readonly share: Estimate | null;
  /** Cohen's: 0 is chance and 1 is perfect. Null where both always say the same thing. */
  readonly kappa: number | null;
  /** How often only the first says no, and how often only the second. */
  readonly onlyFirstRejects: number;
  readonly onlySecondRejects: number;
}

export function agreement(pairs: readonly (readonly [boolean, boolean])[]): Agreement {
  const share = estimate(pairs.map(([one, other]) => Number(one === other)));
  const [first, second] = [mean(pairs, ([one]) => one) ?? 0, mean(pairs, ([, other]) => other) ?? 0];
  const chance = first * second + (1 - first) * (1 - second);
  return {
    share,
    kappa: share && chance < 1 ? (share.value - chance) / (1 - chance) : null,
    onlyFirstRejects: sum(pairs, ([one, other]) => !one && other),
    onlySecondRejects: sum(pairs, ([one, other]) => one && !other),
  };
}
