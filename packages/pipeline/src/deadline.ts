import { UsageError } from './errors.js';

const MAX_SECONDS = 2_000_000;
const GRACE_SECONDS = 30;

export interface Deadline {
  /** Fires when time is up. */
  readonly passed: AbortSignal;
  /** Fires when time is up, the caller aborts, or the run ends. */
  readonly stop: AbortSignal;
  /** The work's result, or undefined where it was cut short by the time limit. */
  within<Result>(work: (stop: AbortSignal) => Promise<Result>): Promise<Result | undefined>;
  /** For work without which there is no report. It may run a little over, and is then an error. */
  prepare<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result>;
  /** `Promise.all`, but where one part fails it stops the others, and waits for them to clean up. */
  all<Parts extends readonly unknown[] | []>(
    parts: Parts,
  ): Promise<{ -readonly [At in keyof Parts]: Awaited<Parts[At]> }>;
  end(): void;
}

export function startDeadline(seconds: number | undefined, signal: AbortSignal | undefined): Deadline {
  if (seconds !== undefined && !(seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new UsageError(`The timeout must be above 0 and at most ${MAX_SECONDS} seconds, but is ${seconds}.`);
  }
  const clock = new AbortController();
  const ended = new AbortController();
  const strike = (): void => clock.abort(new Error('the time limit was reached'));
  const timer = seconds === undefined ? undefined : setTimeout(strike, seconds * 1000);
  const stop = AbortSignal.any([clock.signal, ended.signal, ...(signal ? [signal] : [])]);
  return {
    passed: clock.signal,
    stop,
    async within(work) {
      try {
        stop.throwIfAborted();
        return await work(stop);
      } catch (error) {
        signal?.throwIfAborted();
        if (clock.signal.aborted) return undefined;
        throw error;
      }
    },
    async prepare(work) {
      const overdue = new AbortController();
      const reason = new UsageError(
        'The run reached its --timeout before git had read the change. Raise it; in a partial clone, check the remote.',
      );
      const giveUp = (): void => overdue.abort(reason);
      const grace = seconds === undefined ? undefined : setTimeout(giveUp, (seconds + GRACE_SECONDS) * 1000);
      try {
        return await work(AbortSignal.any([overdue.signal, ...(signal ? [signal] : [])]));
      } finally {
        clearTimeout(grace);
      }
    },
    all: (parts) =>
      Promise.all(parts).catch(async (error: unknown) => {
        ended.abort();
        await Promise.allSettled(parts);
        throw error;
      }),
    end() {
      clearTimeout(timer);
      ended.abort();
    },
  };
}
