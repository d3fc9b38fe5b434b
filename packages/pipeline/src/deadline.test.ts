import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { startDeadline } from './deadline.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

test('preparation that hangs ends a little after the timeout', async () => {
  const hanging = startDeadline(10, undefined).prepare(async (signal) => {
    await once(signal, 'abort');
    signal.throwIfAborted();
  });
  jest.advanceTimersByTime(40_000);
  await expect(hanging).rejects.toThrow('before git had read the change');
});

test('preparation that has ended leaves git usable for the report', async () => {
  const signal = await startDeadline(10, undefined).prepare(async (given) => given);
  jest.advanceTimersByTime(40_000);
  expect(signal.aborted).toBe(false);
});

test('a part that fails stops the others, and the failure waits for their clean-up', async () => {
  const deadline = startDeadline(undefined, undefined);
  let isClean = false;
  const tidy = once(deadline.stop, 'abort').then(async () => {
    await stat('.');
    isClean = true;
  });
  await expect(deadline.all([Promise.reject(new Error('enough')), tidy])).rejects.toThrow('enough');
  expect(isClean).toBe(true);
});
