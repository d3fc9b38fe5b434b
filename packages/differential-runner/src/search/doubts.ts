/** What an outcome may lack because the world around the code is not a real one. */
import { type Dialect, MAX_RECORDS, type Outcome } from '@confidence-scorer/executor-api';
import type { Judgement } from '../compare/judge.js';
import type { Trial } from '../sessions/session-pair.js';

export function doubtTheWorld({ base, head }: Trial, judgement: Judgement, { imitation }: Dialect): Judgement {
  if (judgement.dismissal) return judgement;
  if (imitation?.explainAbsentName(base) ?? imitation?.explainAbsentName(head)) return { dismissal: 'gap', differences: [], notices: [] };
  if (judgement.differences.length > 0) return judgement;
  if (wasRefused(base) || wasRefused(head)) return { ...judgement, dismissal: 'gap' };
  return isCut(base) || isCut(head) ? { ...judgement, dismissal: 'gap' } : judgement;
}

/** Two versions that are refused alike have not shown what they would have sent or written. */
function wasRefused({ effects }: Outcome): boolean {
  return effects?.some(({ kind }) => kind === 'refused') === true;
}

function isCut({ calls, effects }: Outcome): boolean {
  return (effects?.length ?? 0) >= MAX_RECORDS || (calls?.length ?? 0) >= MAX_RECORDS;
}
