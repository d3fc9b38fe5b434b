import { expect, test } from '@jest/globals';
import { costOf, costOfInput } from './cost.js';

test.each(['javascript', 'python'] as const)('in %s a long list of numbers is dear', (language) => {
  const costOfList = (length: number): number =>
    costOf({ result: { kind: 'returned', value: Array<number>(length).fill(0) }, path: 0 }, language);
  expect(costOfList(3)).toBe(costOfList(0));
  expect(costOfList(10_000)).toBeGreaterThan(100 * costOfList(3));
});

test('only a large input costs more than its call', () => {
  const costOfRows = (length: number): number => costOfInput({ args: [Array.from({ length }, () => [1, 2])] });
  expect(costOfRows(20)).toBe(0);
  expect(costOfRows(400)).toBeGreaterThan(1000);
});

test('a text that is sent by its digest costs by its length', () => {
  const costOfText = (length: number): number =>
    costOf(
      { result: { kind: 'returned', value: { $: 'long-text', length, start: '', digest: '' } }, path: 0 },
      'python',
    );
  expect(costOfText(100_000_000)).toBeGreaterThan(1000 * costOfText(20_000));
});
