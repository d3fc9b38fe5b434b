import type { Input } from '@confidence-scorer/input-generation';
import type { Judged, Trials } from '../search/trials.js';

const BATCH = 24;

export interface Shrunk {
  readonly smallest: Judged;
  /** No simpler input is left to try. */
  readonly minimal: boolean;
}

/** Takes the first simpler input that still shows the difference, again and again, within `maxInputs` runs. */
export async function shrink(
  trials: Trials,
  start: Judged,
  stillShows: (judged: Judged) => boolean,
  maxInputs: number,
): Promise<Shrunk> {
  const { interruptions } = trials.pair;
  const tried = new Set<string>();
  let smallest = start;
  let candidates = trials.source.shrink(start.trial.input)[Symbol.iterator]();
  while (tried.size < maxInputs && trials.pair.interruptions === interruptions) {
    const batch = takeUntried(candidates, tried);
    if (batch.length === 0) return { smallest, minimal: true };
    const judged = await trials.run(batch, { seed: start.trial.seed });
    const simpler = judged.find(stillShows);
    if (!simpler) continue;
    // The others that show it may be the next step's candidates.
    for (const other of judged.filter(stillShows))
      if (other !== simpler) tried.delete(JSON.stringify(other.trial.input));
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
