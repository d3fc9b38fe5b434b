/** A clock that moves only when the code waits. */
import { PINNED_TIME } from '@confidence-scorer/executor-api';
import { end } from '../instrument/counting/budget.js';
import { builtin, patchOnce, provide, replace, wrap } from '../realm/patching.js';
import { spoilOnCall } from './lasting.js';

const START = Date.parse(PINNED_TIME);
/** As far as the code can tell, the process started this long before the input. */
const UPTIME_MS = 1000;
/** Code that reads the clock more often than this is waiting for it to move. */
const FREE_READS = 1000;

export const clock = { elapsed: 0, reads: 0 };

function elapsed(): number {
  if (++clock.reads > FREE_READS) clock.elapsed++;
  return clock.elapsed;
}

const now = (): number => START + elapsed();
const uptime = (): number => UPTIME_MS + elapsed();
const nanoseconds = (): bigint => BigInt(uptime()) * 1_000_000n;

function hrtime([seconds, nanos]: [number, number] = [0, 0]): [number, number] {
  const passed = uptime() * 1e6 - seconds * 1e9 - nanos;
  return [Math.floor(passed / 1e9), passed % 1e9];
}

export const pinPerformance = patchOnce(() => {
  const { performance } = builtin('perf_hooks');
  replace(performance, { now: uptime, timeOrigin: START - UPTIME_MS });
  spoilOnCall(performance, 'mark measure');
  return performance;
});

function pinDate(): void {
  const RealDate = Date;
  const PinnedDate: DateConstructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_date, args, made) =>
      Reflect.construct(RealDate, args.length === 0 ? [now()] : args, made === PinnedDate ? RealDate : made) as object,
  });
  replace(RealDate, { now });
  replace(RealDate.prototype, { constructor: PinnedDate });
  replace(globalThis, { Date: PinnedDate });

  const formats = Intl.DateTimeFormat.prototype;
  const formatOf = Object.getOwnPropertyDescriptor(formats, 'format')?.get as () => (date: unknown) => string;
  Object.defineProperty(formats, 'format', {
    get(this: Intl.DateTimeFormat) {
      const format = formatOf.call(this);
      return (date: unknown = now()) => format(date);
    },
  });
  wrap(formats, 'formatToParts', (proceed, [date = now()]) => proceed([date]));
}

export function pinClock(): void {
  pinDate();
  replace(process, { hrtime: Object.assign(hrtime, { bigint: nanoseconds }), uptime: () => uptime() / 1000 });
  provide(globalThis, 'performance', pinPerformance);
  wrap(Atomics, 'wait', (proceed, [array, index, value, timeout]) => {
    const answer = proceed([array, index, value, 0]);
    if (answer !== 'timed-out') return answer;
    // There is no other thread to wake it.
    if (!(Number(timeout) < Infinity)) end({ kind: 'hung', why: 'never-settles' });
    clock.elapsed += Math.ceil(Math.max(Number(timeout), 0));
    return answer;
  });
}
