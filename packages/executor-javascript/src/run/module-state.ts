/** What the exports of the function's module show of its state, before the call and after it. */
import type { ModuleView, Snapshot } from '@confidence-scorer/executor-api';
import { borrow } from '../instrument/counting/budget.js';
import { uncounted } from '../instrument/counting/counters.js';
import { failure } from '../observe/endings.js';
import { scene } from '../observe/scene.js';
import { Walk } from '../observe/snapshot.js';
import { asCode } from '../realm/intrinsics.js';
import { isMap, isObject, isSet, type Members } from '../realm/kinds.js';
import { onRelease } from '../realm/reuse.js';
import { type Export, findExports } from './module-exports.js';

const MAX_VIEWS = 12;
const VIEW_STEPS = 2000;
const VIEW_VALUES = 200;
/** State piles up from input to input, so a longer collection is seen by its size and its newest items. */
const WHOLE_ITEMS = 24;
const NEWEST_ITEMS = 4;
/** This version may be the one that lost its only write, so an export that seems constant is watched for a while. */
const INPUTS_ON_TRIAL = 16;

let watched: Export[] | undefined;
const changed = new Set<Export>();
let inputs = 0;

onRelease(() => {
  watched = undefined;
  changed.clear();
  inputs = 0;
});

function abridged(value: unknown): unknown {
  if (!isObject(value)) return value;
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  const items = Array.isArray(value)
    ? value
    : isMap(value) || isSet(value)
      ? [...value]
      : isPlain
        ? Object.keys(value)
        : [];
  if (items.length <= WHOLE_ITEMS) return value;
  const newest = items.slice(-NEWEST_ITEMS) as string[];
  const entry = (key: string): unknown => [key, Object.getOwnPropertyDescriptor(value, key)?.value];
  return { size: items.length, newest: isPlain ? newest.map(entry) : newest };
}

/** Undefined where it does not end, or the key is of the wrong type. */
export function look({ read }: Pick<Export, 'read'>, key?: unknown): Snapshot | undefined {
  const walk = new Walk(undefined, { values: VIEW_VALUES, digested: -1, passive: true });
  const giveBack = borrow(VIEW_STEPS);
  scene.muted++;
  try {
    return walk.value(abridged(uncounted(() => asCode(() => read(key)))));
  } catch (error) {
    const result = failure(error, (thrown) => walk.value(thrown));
    return result.kind === 'threw' && !result.native ? { $: 'result', result } : undefined;
  } finally {
    scene.muted--;
    giveBack();
  }
}

/** Of two snapshots. Most views are unchanged, and writing both out to learn that costs more than the call. */
export function isSame(before: unknown, after: unknown): boolean {
  if (before === after) return true;
  if (!isObject(before) || !isObject(after) || Array.isArray(before) !== Array.isArray(after)) return false;
  if (Array.isArray(before) && Array.isArray(after))
    return before.length === after.length && before.every((item, index) => isSame(item, after[index]));
  const keys = Object.keys(before);
  return (
    keys.length === Object.keys(after).length &&
    keys.every((key) => isSame((before as Members)[key], (after as Members)[key]))
  );
}

/** Looks now, and gives the function that looks again. A reader that takes a key gets the call's first argument. */
export function watchModule([key]: readonly unknown[]): (() => ModuleView[]) | undefined {
  watched ??= findExports()
    .sort((a, b) => Number(b.written) - Number(a.written))
    .slice(0, MAX_VIEWS);
  if (inputs++ === INPUTS_ON_TRIAL) watched = watched.filter((one) => one.written || changed.has(one));
  if (watched.length === 0) return undefined;
  const isKey = typeof key === 'string' || typeof key === 'number';
  const seen = watched.filter(({ arity }) => !arity || isKey).map((one) => [one, look(one, key)] as const);
  return () =>
    seen.flatMap(([one, before]) => {
      const after = look(one, key);
      if (before === undefined || after === undefined) return [];
      const name = one.arity === undefined ? one.name : `${one.name}(${one.arity ? JSON.stringify(key) : ''})`;
      if (isSame(before, after)) return { name, before };
      changed.add(one);
      return { name, before, after };
    });
}
