import type { Result } from '@confidence-scorer/executor-api';

/** Once there is an `ending`, every further step and `catch` throws again, so no handler can go on past it. */
export const budget: { left: number; ending: Result | undefined } = { left: Infinity, ending: undefined };

/** The steps that reading iterators and waiting for promises took, on budgets of their own. */
export const reading = { steps: 0 };

export const OUT_OF_STEPS: Result = { kind: 'hung', why: 'steps' };
const STOP = Object.freeze(new Error('The call was stopped'));

export function allow(steps: number): void {
  budget.left = steps;
  budget.ending = undefined;
}

export function stop(ending: Result): void {
  budget.ending ??= ending;
  budget.left = -1;
}

export function end(ending: Result): never {
  stop(ending);
  throw STOP;
}

export function step(): void {
  if (--budget.left < 0) end(OUT_OF_STEPS);
}

/** For looking at a value, which must not end the input. Returns the function that goes back to the input's budget. */
export function borrow(steps: number): () => void {
  const { left, ending } = budget;
  allow(steps);
  return () => {
    budget.left = left;
    budget.ending = ending;
  };
}
