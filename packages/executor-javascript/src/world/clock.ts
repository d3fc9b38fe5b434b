/** A clock that moves only when the code waits. */
import { PINNED_TIME } from '@confidence-scorer/executor-api';
import { end } from '../instrument/counting/budget.js';
import { builtin, patchOnce, provide, replace, wrap } from '../realm/patching.js';
import { noteAsk } from './asks.js';
import { spoilOnCall } from './lasting.js';
import { isLocalTime, watchZone } from './zone.js';

export const USUAL_START = Date.parse(PINNED_TIME);
/** As far as the code can tell, the process started this long before the input. */
const UPTIME_MS = 1000;
/** Code that reads the clock more often than this is waiting for it to move. */
const FREE_READS = 1000;

export const clock = { start: USUAL_START, elapsed: 0, reads: 0 };

function elapsed(): number {
  if (++clock.reads > FREE_READS) clock.elapsed++;
  return clock.elapsed;
}

function now(): number {
  noteAsk('instant');
  return clock.start + elapsed();
}

const uptime = (): number => UPTIME_MS + elapsed();
const nanoseconds = (): bigint => BigInt(uptime()) * 1_000_000n;

function hrtime([seconds, nanos]: [number, number] = [0, 0]): [number, number] {
  const passed = uptime() * 1e6 - seconds * 1e9 - nanos;
  return [Math.floor(passed / 1e9), passed % 1e9];
}

export const pinPerformance = patchOnce(() => {
  const { performance } = builtin('perf_hooks');
  provide(performance, 'timeOrigin', () => clock.start - UPTIME_MS);
  replace(performance, { now: uptime });
  spoilOnCall(performance, 'mark measure');
  return performance;
});

function pinDate(): void {
  const RealDate = Date;
  const PinnedDate: DateConstructor = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct(_date, args, made) {
      if (isLocalTime(args)) noteAsk('zone');
      return Reflect.construct(RealDate, args.length === 0 ? [now()] : args, made === PinnedDate ? RealDate : made);
    },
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
  watchZone();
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
