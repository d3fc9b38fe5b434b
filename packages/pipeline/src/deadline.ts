import { UsageError } from './errors.js';

const MAX_SECONDS = 2_000_000;

export interface Deadline {
  /** Fires when time is up. */
  readonly passed: AbortSignal;
  /** Fires when time is up, the caller aborts, or the run ends. */
  readonly stop: AbortSignal;
  /** The work's result, or undefined where it was cut short by the time limit. */
  within<Result>(work: (stop: AbortSignal) => Promise<Result>): Promise<Result | undefined>;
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
    end() {
      clearTimeout(timer);
      ended.abort();
    },
  };
}
