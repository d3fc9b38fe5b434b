import type { RunnerOptions } from '@confidence-scorer/differential-runner';
import { UsageError } from '../errors.js';
import type { Stage } from './in-checkouts.js';
import { WITHHELD } from './reword.js';

/**
 * For work on real git-ignored files. Once any was lent, the log gets no details but ids and numbers, and an error is
 * not passed on: `onMasked` does the work again, and so meets a fault of the machine in words that are safe.
 */
export async function guardSecrets<Result>(
  { options, lent }: Stage,
  work: (options: RunnerOptions) => Promise<Result>,
  onMasked: () => Promise<unknown>,
): Promise<Result> {
  const { logger, signal } = options;
  const debug = (details: object, message: string): void => {
    const harmless = Object.entries(details).filter(([key, value]) => key === 'id' || typeof value === 'number');
    logger?.debug(lent().length > 0 ? Object.fromEntries(harmless) : details, message);
  };
  const [outcome] = await Promise.allSettled([work({ ...options, logger: logger && { debug } })]);
  if (outcome.status === 'fulfilled') return outcome.value;
  signal?.throwIfAborted();
  if (lent().length === 0) throw outcome.reason;
  await onMasked();
  throw new UsageError(`The check itself failed, and the cause is ${WITHHELD}. Check the disk's space, and run again.`);
}
