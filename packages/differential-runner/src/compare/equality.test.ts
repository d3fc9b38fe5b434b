import { describe, expect, test } from '@jest/globals';
import type { Snapshot } from '@confidence-scorer/executor-api';
import { dialectOf } from '../languages.js';
import { anySnapshot, error, object, SEEDED } from '../testing/snapshots.js';
import { contrast, sameValue } from './equality.js';
import fc from 'fast-check';

const float = (value: number | 'NaN' | '-0' | 'Infinity'): Snapshot => ({ $: 'float', value });
const instance = (name: string, total: number): Snapshot => ({
  $: 'instance',
  class: name,
  entries: [['total', total]],
});

test.each<[string, Snapshot, Snapshot, boolean]>([
  ['NaN equals NaN', float('NaN'), float('NaN'), true],
  ['0 equals -0', 0, float('-0'), true],
  ['rounding drift is no difference', 0.1 + 0.2, 0.3, true],
  ['drift beside a whole number is none either', 1, 1 + 1e-15, true],
  ['timestamps one apart differ', 1_700_000_000_000, 1_700_000_000_001, false],
  ['infinity differs from the largest float', float('Infinity'), Number.MAX_VALUE, false],
  ['null is not undefined', null, { $: 'undefined' }, false],
  ['a missing key is not an undefined one', object({}), object({ a: { $: 'undefined' } }), false],
  ['a set has no order', { $: 'set', items: [1, 2] }, { $: 'set', items: [2, 1] }, true],
  ['a list has one', [1, 2], [2, 1], false],
  ['instances compare by public state', instance('Cart', 1), instance('Cart', 2), false],
  ['and by class name', instance('Cart', 1), instance('Order', 1), false],
  ['a subclass of the old error will do', error('x', 'Error'), error('y', 'RangeError', 'Error'), true],
  ['a wider error will not', error('x', 'RangeError', 'Error'), error('x', 'Error'), false],
])('JavaScript: %s', (_title, base, head, expected) => {
  expect(sameValue(base, head, dialectOf('javascript'))).toBe(expected);
});

test.each<[string, Snapshot, Snapshot, boolean]>([
  ['True is not 1', true, 1, false],
  ['1 is not 1.0', 1, float(1), false],
  ['a whole float has the tolerance', float(1), 1 + 1e-15, true],
  ['a tuple is not a list', { $: 'tuple', items: [1] }, [1], false],
  [
    'big integers are exact',
    { $: 'bigint', value: '10000000000000000000000' },
    { $: 'bigint', value: '10000000000000000000001' },
    false,
  ],
])('Python: %s', (_title, base, head, expected) => {
  expect(sameValue(base, head, dialectOf('python'))).toBe(expected);
});

test('a mismatch names its place', () => {
  const order = (total: number) => object({ id: 1, lines: [object({ total: 1 }), object({ total })] });
  expect(contrast(order(2), order(3), dialectOf('javascript')).mismatches).toEqual([
    { path: '.lines[1].total', base: 2, head: 3 },
  ]);
});

test('the order of keys is a nuance', () => {
  const { mismatches, nuances } = contrast(object({ a: 1, b: 2 }), object({ b: 2, a: 1 }), dialectOf('javascript'));
  expect([mismatches, [...nuances]]).toEqual([[], ['key-order']]);
});

describe.each(['javascript', 'python'] as const)('laws in %s', (language) => {
  const copy = (value: Snapshot): Snapshot => JSON.parse(JSON.stringify(value));

  test('a value equals its copy', () => {
    fc.assert(
      fc.property(anySnapshot, (value) => sameValue(value, copy(value), dialectOf(language))),
      SEEDED,
    );
  });

  test('the sides can be swapped', () => {
    const symmetric = (one: Snapshot, other: Snapshot) =>
      sameValue(one, other, dialectOf(language)) === sameValue(other, one, dialectOf(language));
    fc.assert(fc.property(anySnapshot, anySnapshot, symmetric), SEEDED);
  });

  test('one changed part shows, whatever lies around it', () => {
    const around = (part: Snapshot, rest: Snapshot): Snapshot => [
      rest,
      object({ part: { $: 'set', items: [rest, [part]] } }),
    ];
    const shows = (rest: Snapshot, part: number) =>
      !sameValue(around(part, rest), around(part + 1, copy(rest)), dialectOf(language));
    fc.assert(fc.property(anySnapshot, fc.integer(), shows), SEEDED);
  });
});
