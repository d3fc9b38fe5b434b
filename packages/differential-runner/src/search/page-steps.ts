import type { Input } from '@confidence-scorer/input-generation';
import { lacksPage } from '../compare/judge.js';
import type { Trial } from '../sessions/session-pair.js';

/**
 * Runs again, without that step and those after it, each input in which a step on a component needed a real page. What
 * came before it is still worth comparing, and the lines that only it ran must not count as run.
 */
export async function withinPage(
  trials: readonly Trial[],
  run: (inputs: readonly Input[]) => Promise<Trial[]>,
): Promise<readonly Trial[]> {
  const spoilt = trials.filter(({ base, head }) => lacksPage(base) || lacksPage(head));
  if (spoilt.length === 0) return trials;
  const again = await run(spoilt.map(cutShort));
  return trials.map((trial) => again[spoilt.indexOf(trial)] ?? trial);
}

function cutShort({ input: { onResult = [], ...rest }, base, head }: Trial): Input {
  const taken = Math.min(...[base, head].filter(lacksPage).map((outcome) => outcome.onResult?.length ?? 0));
  return taken > 1 ? { ...rest, onResult: onResult.slice(0, taken - 1) } : rest;
}

/** That may be for want of a page, and so accuses nobody. But it may as well be a new fault. */
export function failsOnOneSide({ base, head }: Trial): boolean {
  // When a stand-in's error strikes follows from how often effects run.
  if ([base, head].some(({ calls }) => calls?.some(({ threw }) => threw))) return false;
  return lacksPage(base) !== lacksPage(head) || (lacksPage(base) && base.onResult?.length !== head.onResult?.length);
}
