import { groupBy, sum } from '../collections.js';
import { changedLines } from '../mutants/mutant.js';
import type { Review } from '../run/answers.js';
import type { Finding } from '../run/question.js';
import type { Case, MutantCase } from '../store/cases.js';

/** How many lines a finding may be off. */
export const TOLERANCE = 2;

export const NOISE = ['decoys', 'cleanFiles', 'wrongLines', 'equivalents'] as const;
export type NoiseKind = (typeof NOISE)[number];

/** What one finding counts as. */
export type Mark = 'hit' | NoiseKind | 'sideEffects' | 'unprovedAtEdit' | 'unprovedElsewhere';

export function isHole(one: Case): one is MutantCase & { label: 'hole' } {
  return one.kind === 'mutant' && one.label === 'hole';
}

function isAtEdit({ line }: Finding, one: Case): boolean {
  if (one.kind === 'clean' || line === null) return false;
  const { first, last } = changedLines(one.edit);
  return first - TOLERANCE <= line && line <= last + TOLERANCE;
}

export function findingsAtEdit(review: Review): Finding[] {
  return review.findings.filter((finding) => isAtEdit(finding, review.case));
}

/** Whether it points at the edit, or in a clean file at anything. */
export function flags(review: Review): boolean {
  return (review.case.kind === 'clean' ? review.findings : findingsAtEdit(review)).length > 0;
}

export function markOf(finding: Finding, one: Case): Mark {
  if (one.kind === 'clean') return 'cleanFiles';
  const atEdit = isAtEdit(finding, one);
  if (one.kind === 'decoy') return atEdit ? 'decoys' : 'wrongLines';
  switch (one.label) {
    case 'hole':
      return atEdit ? 'hit' : 'wrongLines';
    case 'side-effect':
      return atEdit ? 'sideEffects' : 'wrongLines';
    case 'equivalent':
      return atEdit ? 'equivalents' : 'wrongLines';
    case 'unproved':
    case 'disputed':
      return atEdit ? 'unprovedAtEdit' : 'unprovedElsewhere';
  }
}

export function noiseOf(review: Review): Finding[] {
  return review.findings.filter((finding) => NOISE.some((kind) => kind === markOf(finding, review.case)));
}

/** Several reviews of one case. */
export type Reviews = readonly [Review, ...Review[]];

export function byCase(reviews: readonly Review[]): Reviews[] {
  return [...groupBy(reviews, (review) => review.case.id).values()];
}

export interface Yield {
  readonly holes: number;
  readonly noise: number;
}

function repeats(finding: Finding, others: readonly Finding[]): boolean {
  return others.some(({ line }) => Math.abs((line ?? NaN) - (finding.line ?? NaN)) <= TOLERANCE);
}

/** Keeping what any review says. Noise that an earlier review made at the same place counts once. */
export function union(cases: readonly Reviews[]): Yield {
  const noise = sum(cases, (reviews) => {
    const kept: Finding[] = [];
    for (const review of reviews) kept.push(...noiseOf(review).filter((finding) => !repeats(finding, kept)));
    return kept.length;
  });
  return { holes: sum(cases, (reviews) => isHole(reviews[0].case) && reviews.some(flags)), noise };
}

/** Keeping only what every review says. */
export function intersection(cases: readonly Reviews[]): Yield {
  const noise = sum(cases, ([first, ...others]) =>
    sum(noiseOf(first), (finding) => others.every((other) => repeats(finding, noiseOf(other)))),
  );
  return { holes: sum(cases, (reviews) => isHole(reviews[0].case) && reviews.every(flags)), noise };
}
