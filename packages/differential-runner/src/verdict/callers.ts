import type { Examination } from '../check/examination.js';
import type { Finding } from '../confirm/finding.js';
import type { Target } from '../contract.js';
import { type Goal, missingGoals } from '../search/goals.js';
import { hasEvidence } from './agreement.js';
import { barToPass } from './doubted.js';

export interface Caller {
  readonly examination: Examination;
  /** The findings that the caller answers for. */
  readonly findings: readonly Finding[];
}

/** What a function's callers showed of its changed code. */
export class Testimony {
  /** A caller's finding that ran the function's changed code. */
  readonly against: { readonly finding: Finding; readonly caller: Examination } | undefined;
  /** The callers that ran some of its changed code, and on which the versions agree. */
  readonly agreeing: readonly Examination[];
  private readonly goals: readonly Goal[];

  constructor(target: Target, callers: readonly Caller[]) {
    const goalsIn = ({ goals }: Examination): readonly Goal[] => goals.get(target.id) ?? [];
    const changedIn = (examination: Examination): Goal[] => goalsIn(examination).filter(({ changed }) => changed);
    this.goals = callers.map(({ examination }) => goalsIn(examination)).find(({ length }) => length > 0) ?? [];
    this.against = callers.flatMap(({ examination, findings }) =>
      findings
        .filter(({ sites }) => changedIn(examination).some(({ site }) => sites.has(site)))
        .map((finding) => ({ finding, caller: examination })),
    )[0];
    this.agreeing = callers
      .filter(({ examination, findings }) => findings.length === 0 && isClean(examination))
      .map(({ examination }) => examination)
      .filter((examination) => changedIn(examination).some(({ key }) => examination.agreedOn.has(key)));
  }

  /** Whether the agreeing callers ran all of the changed code, but for what `alsoRan` has. */
  covers(alsoRan?: ReadonlySet<string>): boolean {
    const ran = ({ key }: Goal): boolean =>
      alsoRan?.has(key) === true || this.agreeing.some(({ agreedOn }) => agreedOn.has(key));
    return this.agreeing.length > 0 && missingGoals(this.goals, ran, false).length === 0;
  }

  get names(): string {
    const ids = this.agreeing.map(({ target }) => target.id);
    return ids.length > 3 ? `${ids.slice(0, 3).join(', ')} and ${ids.length - 3} more` : ids.join(', ');
  }
}

/** Whether nothing but this function's change affects the caller. */
export function isOnlyCause(target: Target, caller: Target): boolean {
  return caller.causes?.every((id) => target.causes?.includes(id)) === true;
}

function isClean(examination: Examination): boolean {
  return examination.fits && !barToPass(examination) && hasEvidence(examination);
}
