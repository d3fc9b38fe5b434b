/** What a call leaves in its arguments, and what objects with private state answer. */
import type { Snapshot } from '@confidence-scorer/executor-api';
import { type Callable, isObject } from '../realm/kinds.js';
import { layoutOf } from './classes.js';
import { snapshot, Walk } from './snapshot.js';
import type { Instance } from './walker.js';

const MAX_ASKED = 8;

export function lookAt(args: readonly unknown[]): Snapshot[] | undefined {
  return args.some(isObject) ? args.map((argument) => snapshot(argument)) : undefined;
}

/** A builder or a cart may show what was put into it only through its methods. */
export function hasReaders(seen: Snapshot, argument: unknown): seen is Instance {
  const isHidden = isObject(seen) && '$' in seen && seen.$ === 'instance' && seen.hidden === true;
  return isHidden && layoutOf(argument as object).readers.length > 0;
}

export function withAnswers(seen: Snapshot, argument: unknown): Snapshot {
  if (!hasReaders(seen, argument)) return seen;
  const owner = argument as Record<string, Callable>;
  const walk = new Walk(undefined);
  return { ...seen, answers: layoutOf(owner).readers.map((name) => [name, walk.computed(() => owner[name]?.())]) };
}

/** Adds their readers' answers to the snapshots of a result's objects that show nothing else. */
export function askSilent(silent: ReadonlyMap<object, Instance>): void {
  if (silent.size === 0) return;
  for (const [instance, seen] of [...silent].slice(0, MAX_ASKED)) Object.assign(seen, withAnswers(seen, instance));
}
