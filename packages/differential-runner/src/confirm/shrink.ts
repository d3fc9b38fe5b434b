import type { Input } from '@confidence-scorer/input-generation';
import { type Difference, isHang, isSharing, slotOf } from '../compare/difference.js';
import { crashesOnHead } from '../compare/endings.js';
import { isRandom } from '../doubts/rules.js';
import type { Judged, Trials } from '../search/trials.js';

const BATCH = 24;

export interface Shrunk {
  readonly smallest: Judged;
  /** No simpler input is left to try. */
  readonly minimal: boolean;
}

/** Those of a batch that still show the difference. */
export type Sieve = (batch: readonly Judged[]) => readonly Judged[] | Promise<readonly Judged[]>;

/** Whether a simpler input may stand for the one in which `lead` showed. */
export function differsAlike(start: Judged, lead: Difference, simpler: Judged): boolean {
  // With a random part beside it, any other difference may be the one that moves.
  const same = (other: Difference): boolean =>
    isHang(other) === isHang(lead) &&
    isSharing(other) === isSharing(lead) &&
    (!isRandom(start.trial) || slotOf(other) === slotOf(lead));
  // A wrong answer must not shrink into a type error on an object too bare to work.
  const crashesAnew = simpler.differences.some(crashesOnHead) && !start.differences.some(crashesOnHead);
  return !simpler.unrelatedReads && simpler.differences.some(same) && !crashesAnew;
}

/** Takes the first simpler input that still shows the difference, again and again, within `maxInputs` runs. */
export async function shrink(trials: Trials, start: Judged, sieve: Sieve, maxInputs: number): Promise<Shrunk> {
  const { interruptions } = trials.pair;
  const tried = new Set<string>();
  let smallest = start;
  let candidates = trials.source.shrink(start.trial.input)[Symbol.iterator]();
  while (tried.size < maxInputs && trials.pair.interruptions === interruptions) {
    const batch = takeUntried(candidates, tried);
    if (batch.length === 0) return { smallest, minimal: true };
    const judged = await trials.run(batch, { seed: start.trial.seed });
    const [simpler, ...others] = await sieve(judged);
    if (!simpler) continue;
    // The others that show it may be the next step's candidates.
    for (const other of others) tried.delete(JSON.stringify(other.trial.input));
    smallest = simpler;
    candidates = trials.source.shrink(simpler.trial.input)[Symbol.iterator]();
  }
  return { smallest, minimal: false };
}

function takeUntried(candidates: Iterator<Input>, tried: Set<string>): Input[] {
  const batch: Input[] = [];
  while (batch.length < BATCH) {
    const next = candidates.next();
    if (next.done) break;
    const key = JSON.stringify(next.value);
    if (!tried.has(key)) batch.push(next.value);
    tried.add(key);
  }
  return batch;
}
