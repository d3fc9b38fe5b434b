import type { Side } from '@confidence-scorer/input-generation';
import { Obstacle } from '@confidence-scorer/executor-api';

export type Sides<T> = Readonly<Record<Side, T>>;

export const SIDES = ['base', 'head'] as const;

export function forSides<T>(make: (side: Side) => T): Sides<T> {
  return { base: make('base'), head: make('head') };
}

/** Waits for both even if one fails, so that nothing is left running; the base's failure wins, if it is as early. */
export async function onBothSides<T>(work: (side: Side) => Promise<T>): Promise<Sides<T>> {
  const [base, head] = await Promise.allSettled([work('base'), work('head')]);
  if (head.status === 'rejected' && stageOf(head) === 'load' && stageOf(base) === 'reach') throw head.reason;
  if (base.status === 'rejected') throw base.reason;
  if (head.status === 'rejected') throw head.reason;
  return { base: base.value, head: head.value };
}

function stageOf(result: PromiseSettledResult<unknown>): Obstacle['stage'] | undefined {
  return result.status === 'rejected' && result.reason instanceof Obstacle ? result.reason.stage : undefined;
}
