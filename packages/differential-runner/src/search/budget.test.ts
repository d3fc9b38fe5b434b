import { expect, test } from '@jest/globals';
import type { Outcome } from '../protocol/outcome.js';
import { Budget } from './budget.js';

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
