/** Makes one call, waits for it, and looks at what came of it. */
import type { Result, Snapshot } from '@confidence-scorer/executor-api';
import { borrow, budget, reading } from '../instrument/counting/budget.js';
import { failure } from '../observe/endings.js';
import { type Deferred, freshRoom, snapshot, Walk } from '../observe/snapshot.js';
import type { Pending } from '../observe/walker.js';
import { asCode } from '../realm/intrinsics.js';
import { isGeneratorObject, isObject } from '../realm/kinds.js';
import { drain, isThenable, settle, type Task } from './event-loop.js';

const MAX_ITEMS = 1000;
/** Where the values are large, or there are many iterators, reading stops early but not before this many. */
const LEAST_ITEMS = 64;
const FULLY_READ_ITERATORS = 8;
const SPARE_ROOM = 750_000;
/** Iterators may hold iterators without end. */
const MAX_PENDING = { iterators: 256, all: 10_000 };
const NEVER_SETTLES: Result = { kind: 'hung', why: 'never-settles' };

type Ended = { readonly value: unknown; readonly promise: boolean } | { readonly result: Result };

function* perform(action: () => unknown, owner?: unknown): Task<Ended> {
  try {
    const value = asCode(action);
    // A method that returns its own object does so for chaining, even where that object has a `then`.
    if (value === owner || !isThenable(value)) {
      drain();
      return budget.ending ? { result: budget.ending } : { value, promise: false };
    }
    const settled = yield* settle(value);
    if (budget.ending || !settled) return { result: budget.ending ?? NEVER_SETTLES };
    if ('value' in settled) return { value: settled.value, promise: true };
    const result = failure(settled.error, snapshot);
    return { result: result.kind === 'threw' ? { ...result, promise: true } : result };
  } catch (error) {
    drain();
    return { result: failure(error, snapshot) };
  }
}

function returned(value: Snapshot, promise: boolean): Result {
  return promise ? { kind: 'returned', value, promise } : { kind: 'returned', value };
}

/** The snapshots of one value and of all that it yields or resolves to, which share their limits. */
interface Reader {
  look(value: unknown): Snapshot;
  hasRoom(): boolean;
}

function* takeItems(iterator: Iterator<unknown>, async: boolean, { look, hasRoom }: Reader): Task<Snapshot> {
  const items: Snapshot[] = [];
  const taken = { $: 'iterator', items, ...(async && { async }) } as const;
  while (items.length < (hasRoom() ? MAX_ITEMS : LEAST_ITEMS)) {
    const ended = yield* perform(() => iterator.next());
    if ('result' in ended) return { ...taken, end: ended.result };
    const { done, value } = Object(ended.value) as IteratorResult<unknown>;
    if (done) return { ...taken, end: returned(look(value), false) };
    items.push(look(value));
  }
  return taken;
}

function* resolve({ kind, source }: Pending, reader: Reader): Task<Snapshot> {
  if (kind !== 'promise') return yield* takeItems(source as Iterator<unknown>, kind === 'async-iterator', reader);
  const ended = yield* perform(() => source);
  return { $: 'result', result: 'result' in ended ? ended.result : returned(reader.look(ended.value), true) };
}

/** A snapshot in which promises are waited for and iterators are run, but for `spared`, which is still to be used. */
export function* observe(value: unknown, spared?: unknown, silent?: Deferred['silent']): Task<Snapshot> {
  const deferred: Deferred = { pending: [], spared, silent };
  const room = freshRoom();
  const look = (part: unknown): Snapshot => new Walk(deferred, room).value(part);
  const seen = look(value);
  let iterators = 0;
  const hasRoom = (): boolean => room.digested > SPARE_ROOM && iterators <= FULLY_READ_ITERATORS;
  for (let index = 0; index < deferred.pending.length && index < MAX_PENDING.all; index++) {
    const pending = deferred.pending[index] as Pending;
    if (pending.kind !== 'promise' && ++iterators > MAX_PENDING.iterators) continue;
    const { left } = budget;
    const giveBack = borrow(left);
    const found = yield* resolve(pending, { look, hasRoom });
    reading.steps += Math.max(left - Math.max(budget.left, 0), 0);
    giveBack();
    delete pending.place.type;
    Object.assign(pending.place, found);
  }
  return seen;
}

/** With `keep`, steps on the value follow, so an object that is its own iterator is not used up. */
export function* attempt(
  action: () => unknown,
  owner: unknown,
  keep = false,
  silent?: Deferred['silent'],
): Task<{ result: Result; value?: unknown }> {
  const ended = yield* perform(action, owner);
  if ('result' in ended) return ended;
  const { value, promise } = ended;
  const seen = isObject(value)
    ? yield* observe(value, keep && !isGeneratorObject(value) ? value : owner, silent)
    : snapshot(value);
  return { result: returned(seen, promise), value };
}
