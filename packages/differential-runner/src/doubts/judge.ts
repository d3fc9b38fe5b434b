import type { Outcome } from '@confidence-scorer/executor-api';
import type { Difference, Notice } from '../compare/difference.js';
import type { Domain } from '../compare/findings.js';
import { AGREED, agreePlainly, compareOutcomes } from '../compare/outcomes.js';
import type { Sides } from '../sides.js';
import { doubtAt } from './consult.js';
import { type DoubtName, DOUBTS } from './table.js';

export interface Judgement {
  /** Why the trial says nothing about the function. */
  readonly dismissal?: DoubtName;
  readonly differences: readonly Difference[];
  readonly notices: readonly Notice[];
}

/** Compares the two outcomes of one input, unless a doubt stands in the way. */
export function judge(trial: Sides<Outcome>, domain: Domain): Judgement {
  const { base, head } = trial;
  // No rule applies to such a trial, and most trials are such.
  if (!base.gaps && !head.gaps && !base.before && !head.before && agreePlainly(base, head)) return AGREED;
  const early = doubtAt('beforeComparing', trial, domain);
  if (early) return { dismissal: early, differences: [], notices: [] };
  const comparison = compareOutcomes(base, head, domain);
  const dismissal = doubtAt('afterComparing', trial, { domain, comparison });
  if (!dismissal) return comparison;
  return { dismissal, differences: [], notices: DOUBTS[dismissal].voidsNotices ? [] : comparison.notices };
}
