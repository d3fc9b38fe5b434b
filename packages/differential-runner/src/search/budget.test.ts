import { expect, test } from '@jest/globals';
import type { Outcome } from '@confidence-scorer/executor-api';
import { Budget, type SearchState } from './budget.js';

function spentOn(steps: number): Budget {
  const outcome: Outcome = { result: { kind: 'returned', value: 1 }, steps, path: 0 };
  const budget = new Budget('python');
  while (budget.left > 0 && !budget.isSpent('covered')) {
    budget.spend({ input: { args: [] }, seed: 1, base: outcome, head: outcome });
  }
  return budget;
}

test('dear inputs do not end the search after a handful', () => {
  const { inputs, starved } = spentOn(50_000);
  expect({ inputs, starved }).toEqual({ inputs: 64, starved: false });
});

test('where even a few are too dear, the budget ends and says so', () => {
  const { inputs, starved } = spentOn(1_000_000);
  expect({ inputs, starved }).toEqual({ inputs: 5, starved: true });
});

/** How many cheap inputs run, where the last to reach new code is the given one. */
function quietAfter(lastProgress: number, exercised: boolean, state: SearchState = 'covered'): number {
  const outcome: Outcome = { result: { kind: 'returned', value: 1 }, steps: 1, path: 0 };
  const budget = new Budget('python');
  while (budget.inputs <= lastProgress || !budget.isQuiet(state, exercised)) {
    budget.spend({ input: { args: [] }, seed: 1, base: outcome, head: outcome });
    if (budget.inputs <= lastProgress) budget.progressed();
  }
  return budget.inputs;
}

test.each([
  ['the first inputs covered it', 10, true, 'covered', 610],
  ['it took long to explore', 2000, true, 'covered', 3000],
  ['few inputs ran the change', 10, false, 'covered', 3010],
  ['a changed line has not run', 10, false, 'uncovered', 7510],
] as const)('the search ends by its evidence where %s', (_what, lastProgress, exercised, state, inputs) => {
  expect(quietAfter(lastProgress, exercised, state)).toBe(inputs);
});

test.each([
  ['an edit', 'normal', 'full', 99],
  ['an edit at deep effort', 'deep', 'full', 99],
  ['an edit at quick effort', 'quick', 'full', 25],
  ['a far caller', 'normal', 'little', 20],
] as const)('a turn of dear inputs is in proportion to the budget of %s', (_what, effort, attention, turn) => {
  const outcome: Outcome = { result: { kind: 'returned', value: 1 }, steps: 1000, path: 0 };
  const budget = new Budget('python', effort, undefined, undefined, attention);
  budget.spend({ input: { args: [] }, seed: 1, base: outcome, head: outcome });
  expect(budget.turn).toBe(turn);
});

test('nothing is left once the wall-clock backstop has passed', () => {
  const { left, isOverdue } = new Budget('python', 'normal', undefined, 0);
  expect({ left, isOverdue }).toEqual({ left: 0, isOverdue: true });
});

test.each([
  [true, Array.from({ length: 200 }, () => [1])],
  [false, []],
])('whether glances are favoured (%s) follows from the size of the objects', (favoured, state) => {
  const outcome: Outcome = { result: { kind: 'returned', value: 1 }, state, steps: 100, path: 0 };
  const budget = new Budget('python');
  while (budget.inputs < 64) budget.spend({ input: { args: [] }, seed: 1, base: outcome, head: outcome });
  expect(budget.favoursGlances).toBe(favoured);
});
