import { expect, test } from '@jest/globals';
import { Dice } from '../generate/dice.js';
import { sparseSamples } from './sample.js';

test('sparse samples have each optional part alone', () => {
  expect(sparseSamples(new Dice(1), String.raw`^\s*v?1(\.0)*(-rc)?(\+x+)?$`)).toEqual([
    '1.0',
    'v1.0',
    '1.0-rc',
    '1.0+x',
  ]);
});
