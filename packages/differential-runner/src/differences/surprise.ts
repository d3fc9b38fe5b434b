import type { Input } from '@confidence-scorer/input-generation';
import type { Origin } from '../confirm/finding.js';
import { oddnessOf } from '../confirm/plainness.js';
import type { Difference } from '../contract.js';

type Place = Pick<Difference, 'surprise' | 'why'>;

const TURNS = {
  breaks: { surprise: 60, why: 'what worked now breaks' },
  throws: { surprise: 40, why: 'what worked now throws' },
  refuses: { surprise: 20, why: 'what worked is now turned down' },
  admits: { surprise: 0, why: 'what was turned down now passes' },
};
/** Someone wrote that `throw`, so it is no more of a surprise than any refusal. */
const NEW_CHECK = { surprise: 20, why: 'what worked now throws' };
const BOUNDARY = { surprise: 20, why: 'only at a boundary' };
const OTHER_CLOCK = { surprise: 25, why: 'only in another zone or on another date' };
const ODD_INPUT = { surprise: -12, why: 'only on odd inputs' };
const INSIDE = { surprise: -25, why: 'no public function showed it' };

/** How little a difference looks meant, from the runs alone. The reason is the one that weighs most. */
export function surpriseOf({ way, edits, isAtBoundary, needsClock }: Origin, input: Input, isPublic: boolean): Place {
  const isChecked = way.turn === 'throws' && edits.some(({ exits }) => exits.length > 0);
  const reasons = [
    ...(way.turn ? [isChecked ? NEW_CHECK : TURNS[way.turn]] : []),
    ...(isAtBoundary ? [BOUNDARY] : []),
    ...(needsClock && way.turn !== 'admits' ? [OTHER_CLOCK] : []),
    ...(oddnessOf(input) > 0 && way.turn !== 'admits' ? [ODD_INPUT] : []),
    ...(isPublic ? [] : [INSIDE]),
  ];
  const [main] = reasons.toSorted((one, other) => Math.abs(other.surprise) - Math.abs(one.surprise));
  return { surprise: reasons.reduce((sum, { surprise }) => sum + surprise, 0), why: main?.why ?? '' };
}
