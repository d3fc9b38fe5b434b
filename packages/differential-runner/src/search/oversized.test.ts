import { expect, test } from '@jest/globals';
import type { Outcome } from '@confidence-scorer/executor-api';
import { Oversized } from './oversized.js';

const huge: Outcome = {
  result: { kind: 'returned', value: { $: 'long-text', length: 2e8, start: '', digest: '' } },
  path: 0,
};
const small: Outcome = { result: { kind: 'returned', value: '1.5' }, path: 0 };

test('only the argument that sized a huge result is held below that size', () => {
  const oversized = new Oversized();
  oversized.add({ input: { args: [1.5, 2e8] }, seed: 1, base: huge, head: huge });
  const inputs = [{ args: [7, 3e8] }, { args: [7, 1000] }, { args: [3e8, 2] }];
  expect(inputs.map((input) => oversized.has(input))).toEqual([true, false, false]);
});

test('a size at which only one version blows up is still tried', () => {
  const oversized = new Oversized();
  oversized.add({ input: { args: [2e8] }, seed: 1, base: small, head: huge });
  expect(oversized.has({ args: [2e8] })).toBe(false);
});
