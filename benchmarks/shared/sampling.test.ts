import { expect, test } from '@jest/globals';
import { inRounds, shuffle } from './sampling.js';

const letters = [...'abcdefghij'];

test('the order follows from the seed, and not from the order given', () => {
  expect(shuffle(letters.toReversed(), 1, String)).toEqual(shuffle(letters, 1, String));
  expect(shuffle(letters, 2, String)).not.toEqual(shuffle(letters, 1, String));
  expect(shuffle(letters, 1, String).sort()).toEqual(letters);
});

test.each([
  [3, [['a', 'x'], ['b']]],
  [1, [['a']]],
  [9, [['a', 'x'], ['b'], ['c']]],
])('%i items in rounds, where one list runs out', (size, expected) => {
  expect(inRounds([['a', 'b', 'c'], ['x']], size)).toEqual(expected);
});
