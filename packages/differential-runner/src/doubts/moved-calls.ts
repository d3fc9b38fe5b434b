import type { StandInCall } from '@confidence-scorer/executor-api';
import type { Target, TargetVersion } from '../contract.js';
import { type Hides, methodOf } from './reads.js';

/**
 * Tells the head's calls of a method that the change adds, where that method now makes a call which the base made itself:
 * `repository.setName(…)` for `connection.execute(…)`. A stand-in for the method makes none.
 */
export function movedCalls(targets: readonly Target[], textOf: (added: TargetVersion) => string): Hides {
  const added = targets.flatMap(({ base, head }) => (!base && head?.kind === 'method' ? [head] : []));
  const texts = new Map<TargetVersion, string>();
  const makes = (method: TargetVersion, { name }: StandInCall): boolean => {
    if (!texts.has(method)) texts.set(method, textOf(method));
    return texts.get(method)?.includes(`.${methodOf(name)}(`) === true;
  };
  return (call, { base, head }) => {
    const methods = added.filter(({ name }) => methodOf(name) === methodOf(call.name));
    if (methods.length === 0) return false;
    const dropped = base.calls?.filter(({ name }) => !head.calls?.some((other) => other.name === name)) ?? [];
    return dropped.some((old) => old.role !== 'log' && methods.some((method) => makes(method, old)));
  };
}
