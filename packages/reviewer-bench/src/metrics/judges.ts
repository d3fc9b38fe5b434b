import { groupBy, pairsOf, sum } from '../collections.js';
import type { Explanation, Verdicts } from '../judge/explanations.js';
import type { Mode } from '../store/cases.js';
import type { Grades } from '../store/grades.js';
import { agreement, estimate, type Agreement, type Estimate } from './statistics.js';

/** Of one engine's hits on proved holes, the share that one judge holds rightly explained. */
export interface SoftMetric {
  readonly engine: string;
  readonly mode: Mode;
  readonly judge: string;
  readonly explained: Estimate | null;
}

export interface JudgeAgreement extends Agreement {
  readonly judge: string;
  /** `itself` compares its first verdict with its second. */
  readonly against: 'itself' | 'judge' | 'user';
  readonly otherJudge?: string;
  /** Which of the two rejects more, if either. */
  readonly stricter: 'first' | 'second' | null;
}

/** A judge's first verdict counts; its repeats only measure the judge. */
export function measureExplanations(explanations: readonly Explanation[], judges: readonly Verdicts[]): SoftMetric[] {
  return judges.flatMap(({ judge, byExplanation }) => {
    const judged = explanations.flatMap(({ id, reviews }) => {
      const [right] = byExplanation.get(id) ?? [];
      return right === undefined ? [] : reviews.map((review) => ({ ...review, right }));
    });
    const groups = [...groupBy(judged, (one) => `${one.engine} ${one.case.mode === 'diff' ? 0 : 1}`)];
    return groups
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([, group]) => {
        const cases = [...groupBy(group, (one) => one.case.id).values()];
        const explained = estimate(cases.map((own) => sum(own, ({ right }) => right) / own.length));
        return { engine: group[0].engine, mode: group[0].case.mode, judge, explained };
      });
  });
}

export function measureJudges(judges: readonly Verdicts[], grades: Grades): JudgeAgreement[] {
  return [
    ...judges.flatMap((one) => compare(one, { against: 'itself' }, (id) => one.byExplanation.get(id)?.[1])),
    ...pairsOf(judges).flatMap(([one, other]) =>
      compare(one, { against: 'judge', otherJudge: other.judge }, (id) => other.byExplanation.get(id)?.[0]),
    ),
    ...judges.flatMap((one) => compare(one, { against: 'user' }, (id) => grades.get(id))),
  ];
}

function compare(
  { judge, byExplanation }: Verdicts,
  whom: Pick<JudgeAgreement, 'against' | 'otherJudge'>,
  verdictOn: (id: string) => boolean | undefined,
): JudgeAgreement[] {
  const pairs = [...byExplanation].flatMap(([id, [first]]) => {
    const second = verdictOn(id);
    return first === undefined || second === undefined ? [] : [[first, second] as const];
  });
  if (pairs.length === 0) return [];
  const measured = agreement(pairs);
  const lead = whom.against === 'itself' ? 0 : measured.onlyFirstRejects - measured.onlySecondRejects;
  return [{ judge, ...whom, ...measured, stricter: lead === 0 ? null : lead > 0 ? 'first' : 'second' }];
}
