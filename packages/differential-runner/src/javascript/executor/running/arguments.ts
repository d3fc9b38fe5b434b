/** What a call leaves in its arguments. */
import type { Snapshot } from '../../../protocol/outcome.js';
import { layoutOf } from '../values/classes.js';
import { type Callable, isObject } from '../values/kinds.js';
import { snapshot, Walk } from '../values/snapshot.js';

export function lookAt(args: readonly unknown[]): Snapshot[] | undefined {
  return args.some(isObject) ? args.map((argument) => snapshot(argument)) : undefined;
}

/** A builder or a cart may show what was put into it only through its methods. They may use it up, so this comes last. */
export function withAnswers(seen: Snapshot, argument: unknown): Snapshot {
  if (!isObject(seen) || !('$' in seen) || seen.$ !== 'instance' || !seen.hidden) return seen;
  const owner = argument as Record<string, Callable>;
  const walk = new Walk(undefined);
  const answers = layoutOf(owner).readers.map((name) => [name, walk.computed(() => owner[name]?.())] as const);
  return answers.length > 0 ? { ...seen, answers } : seen;
}
