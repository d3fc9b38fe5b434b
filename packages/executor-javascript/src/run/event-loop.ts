/**
 * The executor is one long generator, which runs promise jobs and virtual timers itself. It yields only to let real
 * work finish, such as a file being read, and goes on when Node has nothing left to do.
 */
import { crash } from '../channel.js';
import { budget } from '../instrument/counting/budget.js';
import { asCode, usePatched } from '../realm/intrinsics.js';
import { clock } from '../world/clock.js';
import { printUncaught } from '../world/output.js';
import { fireNextTimer, hasTimers } from '../world/timers.js';

export type Task<T> = Generator<void, T, void>;
export type Settled = { readonly value: unknown } | { readonly error: unknown };

interface ProcessInternals {
  _tickCallback(): void;
  _getActiveHandles(): { unref?(): void }[];
}

const HANDLE_CHECK_MS = 25;
/** A timer costs about as much time as this many steps, so a budget ends endless polling as soon as an endless loop. */
const STEPS_PER_TIMER = 100;

const { setImmediate, setInterval } = globalThis;
const { _tickCallback: runQueuedJobs, _getActiveHandles: activeHandles } = process as unknown as ProcessInternals;

export function drive(task: Task<void>): void {
  const resume = (): void => {
    usePatched(false);
    try {
      task.next();
    } catch (fault) {
      crash(fault);
    }
    usePatched(true);
    // Node says `beforeExit` again only after another turn of its loop.
    setImmediate(() => undefined);
  };
  const emit = process.emit.bind(process) as (...args: unknown[]) => boolean;
  process.emit = ((event: string, ...args: unknown[]): boolean => {
    if (event === 'beforeExit') setImmediate(resume);
    else if (event === 'uncaughtException' || event === 'unhandledRejection') printUncaught(args[0]);
    else return emit(event, ...args);
    return true;
  }) as typeof process.emit;
  // An open message port would keep the loop from ever falling idle.
  setInterval(() => activeHandles().forEach((handle) => handle.unref?.()), HANDLE_CHECK_MS).unref();
  setImmediate(resume);
}

/** Runs every promise job and `nextTick` callback, and those that they add. */
export function drain(): void {
  asCode(runQueuedJobs);
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === 'object' && value !== null && typeof (value as PromiseLike<unknown>).then === 'function';
}

/** Undefined where nothing is left that could settle it, or the input has ended. */
export function* settle(promise: unknown): Task<Settled | undefined> {
  let settled: Settled | undefined;
  void (async () => {
    try {
      settled = { value: await promise };
    } catch (error) {
      settled = { error };
    }
  })();
  drain();
  while (!settled && !budget.ending) {
    yield;
    if (settled || !hasTimers()) break;
    budget.left -= STEPS_PER_TIMER;
    fireNextTimer();
    drain();
  }
  return settled;
}

/** Lets work that nobody waits for have its effects: at most `timers` of them, due within `milliseconds`. */
export function* runOut(timers: number, milliseconds: number): Task<void> {
  const dueBy = clock.elapsed + milliseconds;
  yield;
  for (let fired = 0; fired < timers && !budget.ending && hasTimers(dueBy); fired++) {
    fireNextTimer();
    drain();
    yield;
  }
}
