import { expect, test } from '@jest/globals';
import type { RunSettings } from '../sessions/session.js';
import { targetOf } from '../testing/examinations.js';
import { Bench } from './bench.js';

test.each([
  ['with a slip is given up early, and leaves no mark', { slip: 1 }, 0.25, false],
  ['without one is struck by the clock', {}, undefined, true],
])('a run that stalls %s', async (_title, given, patience, struckByClock) => {
  const pair = {
    interruptions: 0,
    struckByClock: false,
    run: async (_inputs: unknown, settings: RunSettings) => {
      Object.assign(pair, { struckByClock: true, patience: settings.patience });
      return [];
    },
  };
  const trials = { pair, target: targetOf('f') } as unknown as ConstructorParameters<typeof Bench>[0];
  await new Bench(trials, new Map(), 1000, Infinity).run([{ args: [] }], given);
  expect(pair).toMatchObject({ patience, struckByClock });
});
