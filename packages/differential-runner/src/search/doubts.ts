/** What an outcome may lack because the world around the code is not a real one. */
import { BROWSER_GAP, HAS_OWN, MAX_RECORDS, type Outcome, type Result } from '@confidence-scorer/executor-api';
import { hasTag } from '../compare/equality.js';
import type { Judgement } from '../compare/judge.js';
import type { Trial } from '../sessions/session-pair.js';

/** A name that only browsers have is no excuse for the head where the base had a thing of its own by that name. */
export function withoutFalseGaps(trial: Trial): Trial {
  const { base, head } = trial;
  if (!base.calls) return trial;
  const own = base.calls.flatMap(({ name, args: [what] }) =>
    name === HAS_OWN && typeof what === 'string' ? [what] : [],
  );
  if (own.length === 0) return trial;
  const gaps = head.gaps?.filter((gap) => !own.some((name) => gap === BROWSER_GAP + name));
  return { ...trial, head: { ...head, result: explained(head.result, own), gaps: gaps?.length ? gaps : undefined } };
}

function explained(result: Result, own: readonly string[]): Result {
  if (result.kind !== 'threw' || !hasTag(result.error, 'error')) return result;
  const { message } = result.error;
  if (!own.some((name) => message === `${name} is not defined`)) return result;
  return { ...result, error: { ...result.error, message: `${message} (the old version had its own)` } };
}

export function doubtTheWorld({ base, head }: Trial, judgement: Judgement): Judgement {
  if (judgement.dismissal) return judgement;
  if (lacksBrowser(base) || lacksBrowser(head)) return { dismissal: 'gap', differences: [], notices: [] };
  if (judgement.differences.length > 0) return judgement;
  if (wasRefused(base) || wasRefused(head)) return { ...judgement, dismissal: 'gap' };
  return isCut(base) || isCut(head) ? { ...judgement, dismissal: 'gap' } : judgement;
}

/** Also where the code caught the error. */
function lacksBrowser({ gaps }: Outcome): boolean {
  return gaps?.some((gap) => gap.startsWith(BROWSER_GAP)) === true;
}

/** Two versions that are refused alike have not shown what they would have sent or written. */
function wasRefused({ effects }: Outcome): boolean {
  return effects?.some(({ kind }) => kind === 'refused') === true;
}

function isCut({ calls, effects }: Outcome): boolean {
  return (effects?.length ?? 0) >= MAX_RECORDS || (calls?.length ?? 0) >= MAX_RECORDS;
}
