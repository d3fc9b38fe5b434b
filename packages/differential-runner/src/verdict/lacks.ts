import { type Dialect, MAX_RECORDS } from '@confidence-scorer/executor-api';
import type { Trial } from '../sessions/session-pair.js';
import { sentence } from './refusals.js';

/** The reason for no verdict, where the trial counted for nothing because the world around the code is not real. */
export function whatTheWorldLacked({ base, head }: Trial, { imitation }: Dialect): string | undefined {
  const absent = imitation?.explainAbsentName(base) ?? imitation?.explainAbsentName(head);
  if (absent) return absent;
  const refused = [...(base.effects ?? []), ...(head.effects ?? [])].find((effect) => effect.kind === 'refused');
  if (refused)
    return `an outside access is refused, so what it would do there is unknown: ${sentence(refused.what)} Replace that client or path under \`setup:\` or \`env:\`.`;
  const lists = [base.effects, head.effects, base.calls, head.calls];
  if (!lists.some((list) => list && list.length >= MAX_RECORDS)) return undefined;
  return `only its first ${MAX_RECORDS} calls and effects are compared. Give smaller arguments under \`inputs:\`.`;
}
