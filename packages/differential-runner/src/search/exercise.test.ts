import { expect, test } from '@jest/globals';
import { goalAt } from '../testing/examinations.js';
import { returns, trialOf } from '../testing/outcomes.js';
import { Exercise } from './exercise.js';

const running = (site: number) => trialOf(returns(1), returns(1, { features: [site * 8] }));

test('a line that every input runs does not make up for one in a rare branch', () => {
  const exercise = new Exercise({
    goals: [goalAt(2), goalAt(5)],
    helperGoals: [],
    changedSites: [2, 5],
    priority: () => 1,
  });
  for (let count = 0; count < 1000; count++) exercise.add(running(2));
  for (let count = 0; count < 99; count++) exercise.add(running(5));
  expect(exercise.isEnough).toBe(false);
  exercise.add(running(5));
  expect(exercise.isEnough).toBe(true);
});
