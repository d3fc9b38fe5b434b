import type { Logger } from '../contract.js';
import { type DoubtName, DOUBTS } from './table.js';

/** How often each doubt arose for one function, for `--debug`. */
export class Ledger {
  readonly counts = new Map<DoubtName, number>();

  note(name: DoubtName, count = 1): void {
    if (count > 0) this.counts.set(name, (this.counts.get(name) ?? 0) + count);
  }

  log(id: string, logger: Logger | undefined): void {
    for (const [name, count] of this.counts) logDoubt(logger, id, name, count);
  }
}

export function logDoubt(logger: Logger | undefined, id: string, rule: DoubtName, count = 1): void {
  const { effect, reason, remedy } = DOUBTS[rule];
  // The message names it too, since a run that reads ignored files logs only ids and numbers beside it.
  logger?.debug({ id, rule, effect, reason, remedy, count }, `doubt: ${rule}`);
}
