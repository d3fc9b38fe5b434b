/** Makes the process what it was before its function loaded. */
import { OUT_OF_STEPS, stop } from '../instrument/counting/budget.js';
import { restoreAll } from '../realm/census.js';
import { isSpoiled, runResets } from '../realm/reuse.js';
import { drain, type Task } from './event-loop.js';

/** Of the memory limit. An idle process should hold little, and what one has leaked must not end a later input. */
const MOST_KEPT = 1 / 4;
const { memoryUsage } = process;

/** False where that cannot be promised. */
export function* release(memoryMegabytes: number): Task<boolean> {
  if (isSpoiled() || memoryUsage().heapUsed > memoryMegabytes * 2 ** 20 * MOST_KEPT) return false;
  // Work that the code has left under way ends here, and not in the next function.
  stop(OUT_OF_STEPS);
  drain();
  yield;
  try {
    if (!restoreAll()) return false;
    runResets();
  } catch {
    // The code has broken something that putting back needs.
    return false;
  }
  return !isSpoiled();
}
