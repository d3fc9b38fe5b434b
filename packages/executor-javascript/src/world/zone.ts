/** Notices when the code uses the time zone. */
import type { Callable, Members } from '../realm/kinds.js';
import { replace, wrap } from '../realm/patching.js';
import { noteAsk } from './asks.js';

const { apply } = Reflect;
const LOCAL = /^([gs]et(FullYear|Year|Month|Date|Day|Hours|Minutes)|getTimezoneOffset|to(Locale)?(Date|Time)?String)$/;
/** An ISO day is in UTC, and an ISO time may say its offset. */
const ABSOLUTE = /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/;

/** Of the arguments of `new Date`. */
export function isLocalTime(args: readonly unknown[]): boolean {
  return args.length > 1 || (typeof args[0] === 'string' && !ABSOLUTE.test(args[0]));
}

export function watchZone(): void {
  const prototype = Date.prototype as unknown as Members;
  for (const name of Object.getOwnPropertyNames(prototype).filter((one) => LOCAL.test(one))) {
    const original = prototype[name] as Callable;
    // Lighter than `wrap`, since code that works with dates calls these all the time.
    const watched = {
      [name](this: Date, ...args: unknown[]): unknown {
        noteAsk('zone');
        return apply(original, this, args);
      },
    };
    replace(prototype, watched);
  }
  wrap(Date, 'parse', (proceed, args) => {
    if (isLocalTime(args.slice(0, 1))) noteAsk('zone');
    return proceed(args);
  });
  // A format keeps the zone in which it was made.
  const DateTimeFormat = new Proxy(Intl.DateTimeFormat, {
    apply: (real, self, args) => (noteAsk('zone'), apply(real, self, args)),
    construct: (real, args, made): object => (noteAsk('zone'), Reflect.construct(real, args, made)),
  });
  replace(Intl.DateTimeFormat.prototype, { constructor: DateTimeFormat });
  replace(Intl, { DateTimeFormat });
}
