import type { Input } from '@confidence-scorer/input-generation';
import type { Imitation } from '@confidence-scorer/executor-api';
import type { Trial } from '../sessions/session-pair.js';

/**
 * Runs again, without that step and those after it, each input in which a step needed more than is imitated. What
 * came before it is still worth comparing, and the lines that only it ran must not count as run.
 */
export async function withinImitation(
  trials: readonly Trial[],
  { fellShort }: Imitation,
  run: (inputs: readonly Input[]) => Promise<Trial[]>,
): Promise<readonly Trial[]> {
  const spoilt = trials.filter(({ base, head }) => fellShort(base) || fellShort(head));
  if (spoilt.length === 0) return trials;
  const again = await run(spoilt.map((trial) => cutShort(trial, fellShort)));
  return trials.map((trial) => again[spoilt.indexOf(trial)] ?? trial);
}

function cutShort({ input: { onResult = [], ...rest }, base, head }: Trial, fellShort: Imitation['fellShort']): Input {
  const taken = Math.min(...[base, head].filter(fellShort).map((outcome) => outcome.onResult?.length ?? 0));
  return taken > 1 ? { ...rest, onResult: onResult.slice(0, taken - 1) } : rest;
}

/** That may be the imitation's fault, and so accuses nobody. But it may as well be a new fault. */
export function failsOnOneSide({ base, head }: Trial, { fellShort }: Imitation): boolean {
  // When a stand-in's error strikes follows from how often effects run.
  if ([base, head].some(({ calls }) => calls?.some(({ threw }) => threw))) return false;
  return fellShort(base) !== fellShort(head) || (fellShort(base) && base.onResult?.length !== head.onResult?.length);
}
