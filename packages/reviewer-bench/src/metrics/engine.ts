import { mean, sum } from '../collections.js';
import type { Review } from '../run/answers.js';
import type { Case, Mode } from '../store/cases.js';
import type { Entry } from '../store/journal.js';
import { byCase, flags, intersection, isHole, markOf, NOISE, noiseOf, union } from './marks.js';
import type { Mark, NoiseKind, Yield } from './marks.js';
import { difference, estimate, type Estimate } from './statistics.js';

/** One engine in one mode. Counts of findings are totals over all its answers, repeats included. */
export interface ModeMetrics {
  readonly mode: Mode;
  readonly answers: number;
  /** Questions without a usable answer. They are in no other figure. */
  readonly faults: number;
  /** The share of holes with a finding within 2 lines. */
  readonly hits: Estimate | null;
  /** The same, of the holes for which the differential runner has no input. */
  readonly hitsBeyondRunner: Estimate | null;
  /** The share of decoys with a finding within 2 lines. */
  readonly falseAlarms: Estimate | null;
  /** Hits; one answer has at most one. */
  readonly useful: number;
  readonly noise: Readonly<Record<NoiseKind | 'total', number>>;
  /** Useful findings as a share of useful ones and noise. */
  readonly usefulShare: number | null;
  /** Findings that count as neither. The unproved include the disputed. */
  readonly apart: Readonly<Record<'sideEffects' | 'unprovedAtEdit' | 'unprovedElsewhere', number>>;
  readonly secondsPerFile: number | null;
  readonly tokensPerFile: { readonly input: number; readonly output: number } | null;
  readonly repeats: RepeatMetrics | null;
}

/** Over the cases that have an answer in every repeat. */
export interface RepeatMetrics {
  readonly repeats: number;
  /** The share of cases that all repeats flag, or none does. */
  readonly agreement: Estimate | null;
  readonly always: number;
  readonly sometimes: number;
  readonly never: number;
  /** The mean of one repeat. */
  readonly single: Yield;
  readonly union: Yield;
  readonly intersection: Yield;
}

/** `reviews` and `entries` are one engine's, in this mode. */
export function measureMode(mode: Mode, reviews: readonly Review[], entries: readonly Entry[]): ModeMetrics {
  const marks = reviews.flatMap((review) => review.findings.map((finding) => markOf(finding, review.case)));
  const count = (kind: Mark) => sum(marks, (mark) => mark === kind);
  const counts = <Kind extends Mark>(kinds: readonly Kind[]) =>
    Object.fromEntries(kinds.map((kind) => [kind, count(kind)])) as Record<Kind, number>;
  const useful = sum(reviews, (review) => isHole(review.case) && flags(review));
  const total = sum(NOISE, count);
  const answered = entries.filter(({ fault }) => !fault);
  const tokens = answered.flatMap((entry) => entry.tokens ?? []);
  const [input, output] = [mean(tokens, (one) => one.input), mean(tokens, (one) => one.output)];
  return {
    mode,
    answers: answered.length,
    faults: entries.length - answered.length,
    hits: flagRate(reviews, isHole),
    hitsBeyondRunner: flagRate(reviews, (one) => isHole(one) && !one.evidence.counterexample),
    falseAlarms: flagRate(reviews, ({ kind }) => kind === 'decoy'),
    useful,
    noise: { ...counts(NOISE), total },
    usefulShare: useful + total > 0 ? useful / (useful + total) : null,
    apart: counts(['sideEffects', 'unprovedAtEdit', 'unprovedElsewhere']),
    secondsPerFile: mean(answered, ({ milliseconds }) => milliseconds / 1000),
    tokensPerFile: input === null || output === null ? null : { input, output },
    repeats: measureRepeats(reviews),
  };
}

/** What showing the diff is worth, over the holes that were answered in both modes. */
export function measureGap(reviews: readonly Review[]): Estimate | null {
  const subjectsIn = (mode: Mode) =>
    new Set(reviews.flatMap((one) => (one.case.mode === mode ? one.case.subject : [])));
  const rateIn = (mode: Mode, paired: ReadonlySet<string>) =>
    flagRate(reviews, (one) => isHole(one) && one.mode === mode && paired.has(one.subject));
  const [diff, blind] = [rateIn('diff', subjectsIn('blind')), rateIn('blind', subjectsIn('diff'))];
  return diff && blind && difference(diff, blind);
}

function flagRate(reviews: readonly Review[], wanted: (one: Case) => boolean): Estimate | null {
  return estimate(byCase(reviews.filter((review) => wanted(review.case))).map((own) => sum(own, flags) / own.length));
}

function measureRepeats(reviews: readonly Review[]): RepeatMetrics | null {
  const all = byCase(reviews);
  const repeats = Math.max(0, ...all.map(({ length }) => length));
  if (repeats < 2) return null;
  const cases = all.filter(({ length }) => length === repeats);
  const holes = cases.filter(([first]) => isHole(first.case));
  const [any, every] = [union(cases), intersection(cases)];
  return {
    repeats,
    agreement: estimate(cases.map((own) => Number(own.every(flags) || !own.some(flags)))),
    always: every.holes,
    sometimes: any.holes - every.holes,
    never: holes.length - any.holes,
    single: {
      holes: sum(holes.flat(), flags) / repeats,
      noise: sum(cases.flat(), (one) => noiseOf(one).length) / repeats,
    },
    union: any,
    intersection: every,
  };
}
