/** Timers on the virtual clock. They fire only when the executor has nothing else to wait for. */
import { step } from '../instrument/counting/budget.js';
import { remember } from '../realm/census.js';
import { asCode } from '../realm/intrinsics.js';
import type { Callable } from '../realm/kinds.js';
import { builtin, patchOnce, replace, wrap } from '../realm/patching.js';
import { clock } from './clock.js';
import { printUncaught } from './output.js';

const MAX_DELAY = 2 ** 31 - 1;

/** With the time at which each is due, in the order in which they were set. */
const waiting = new Map<Timeout, number>();
let lastId = 0;

class Timeout {
  readonly #id = ++lastId;
  #referenced = true;

  constructor(
    readonly _fire: () => void,
    readonly _delay: number,
    readonly _repeats: boolean,
  ) {
    this.refresh();
  }

  refresh(): this {
    waiting.delete(this);
    waiting.set(this, clock.elapsed + this._delay);
    return this;
  }

  close(): this {
    waiting.delete(this);
    return this;
  }

  ref(): this {
    this.#referenced = true;
    return this;
  }

  unref(): this {
    this.#referenced = false;
    return this;
  }

  hasRef(): boolean {
    return this.#referenced;
  }

  [Symbol.toPrimitive](): number {
    return this.#id;
  }
}

function schedule(callback: unknown, args: unknown[], delay: number, repeats = false): Timeout {
  if (typeof callback !== 'function') throw new TypeError('The "callback" argument must be of type function');
  const timer: Timeout = new Timeout(() => Reflect.apply(callback, timer, args), delay, repeats);
  return timer;
}

const delayOf = (given: unknown): number =>
  Number(given) >= 1 && Number(given) <= MAX_DELAY ? Math.trunc(Number(given)) : 1;

function clear(timer: unknown): void {
  if (timer instanceof Timeout) timer.close();
  else if (timer) for (const other of waiting.keys()) if (Number(other) === Number(timer)) other.close();
}

function nextDue(): [Timeout, number] | undefined {
  let next: [Timeout, number] | undefined;
  for (const entry of waiting) if (!next || entry[1] < next[1]) next = entry;
  return next;
}

export function hasTimers(dueBy = Infinity): boolean {
  return waiting.size > 0 && (dueBy === Infinity || (nextDue()?.[1] ?? Infinity) <= dueBy);
}

function guarded(callback: () => unknown): void {
  try {
    callback();
  } catch (error) {
    printUncaught(error);
  }
}

export function fireNextTimer(): void {
  const [timer, due = 0] = nextDue() ?? [];
  if (!timer) return;
  clock.elapsed = Math.max(clock.elapsed, due);
  if (timer._repeats) timer.refresh();
  else timer.close();
  guarded(() => {
    step();
    asCode(timer._fire);
  });
}

export function dropTimers(): void {
  if (waiting.size > 0) waiting.clear();
  lastId = 0;
}

function sleep(delay: number, value?: unknown, { signal }: { signal?: AbortSignal } = {}): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const timer = schedule(resolve, [value], delay);
    const abort = (): void => {
      timer.close();
      const error = new Error('The operation was aborted', { cause: signal?.reason });
      reject(Object.assign(error, { name: 'AbortError', code: 'ABORT_ERR' }));
    };
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

const promised = {
  setTimeout: (delay: unknown, value?: unknown, options?: object) => sleep(delayOf(delay), value, options),
  setImmediate: (value?: unknown, options?: object) => sleep(0, value, options),
  async *setInterval(delay: unknown, value?: unknown, options?: object) {
    for (;;) yield await sleep(delayOf(delay), value, options);
  },
};

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const timers = {
  setTimeout: Object.assign((run: unknown, delay: unknown, ...args: unknown[]) => schedule(run, args, delayOf(delay)), {
    [PROMISIFIED]: promised.setTimeout,
  }),
  setImmediate: Object.assign((run: unknown, ...args: unknown[]) => schedule(run, args, 0), {
    [PROMISIFIED]: promised.setImmediate,
  }),
  setInterval: (run: unknown, delay: unknown, ...args: unknown[]) => schedule(run, args, delayOf(delay), true),
  clearTimeout: clear,
  clearInterval: clear,
  clearImmediate: clear,
};

export const pinTimerModules = patchOnce(() => {
  replace(builtin('timers'), timers);
  replace(builtin('timers/promises'), promised);
  replace(builtin('timers/promises').scheduler, {
    wait: (delay: unknown) => sleep(delayOf(delay)),
    yield: () => sleep(0),
  });
});

export function pinTimers(): void {
  remember(Timeout);
  replace(globalThis, timers);
  replace(AbortSignal, {
    timeout(delay: number): AbortSignal {
      const controller = new AbortController();
      const reason = new DOMException('The operation was aborted due to timeout', 'TimeoutError');
      schedule(() => controller.abort(reason), [], delayOf(delay));
      return controller.signal;
    },
  });
  // An error that left the queue by itself would corrupt Node's account of which callback is running.
  wrap(process, 'nextTick', (proceed, [callback, ...args]) =>
    proceed([typeof callback === 'function' ? () => guarded(() => (callback as Callable)(...args)) : callback]),
  );
}
