import { expect, test } from '@jest/globals';
import type { Outcome, Snapshot } from '@confidence-scorer/executor-api';
import { dialectOf } from '../languages.js';
import { returns, throws } from '../testing/outcomes.js';
import { error } from '../testing/snapshots.js';
import { contrast } from './equality.js';
import { type Reshaping, ResultShapes } from './result-shapes.js';

const record = (fields: Record<string, Snapshot>): Snapshot => ({ $: 'object', entries: Object.entries(fields) });
const row: Snapshot = { $: 'instance', class: 'Row', entries: [['id', 1]] };
const gives = (base: Snapshot, head: Snapshot): [Outcome, Outcome] => [returns(base), returns(head)];
const refuses = throws(error('no', 'RangeError'));

test.each<[string, [Outcome, Outcome][], Reshaping | undefined]>([
  ['a record became a class', [gives(null, null), gives(record({ id: 1 }), row)], 'value'],
  ["a list's items did", [gives([], []), gives([record({ id: 1 })], [row])], 'value'],
  ['a field has a new name', [gives(record({ qty: 1 }), record({ count: 1 }))], 'value'],
  ['an error took the place of null', [gives(1, 1), [returns(null), refuses]], 'ending'],
  ['a value is wrong', [gives(record({ id: 1 }), record({ id: 2 }))], undefined],
  ['only some lists became null', [gives([1], [1]), gives([], null)], undefined],
  ['a guard is gone', [gives(1, 1), [refuses, returns(2)]], undefined],
  ['keys are data', [gives(record({ a: 1 }), record({ a: 1 })), gives(record({ B: 1 }), record({ b: 1 }))], undefined],
  ['the head crashes', [[returns(1), throws(error('no', 'TypeError'), true)]], undefined],
])('where %s', (_title, trials, expected) => {
  const shapes = new ResultShapes();
  for (const [base, head] of trials) shapes.add({ base, head }, true);
  expect(shapes.reshaping).toBe(expected);
});

test.each<[string, Snapshot, Snapshot | undefined, boolean]>([
  ['is gone', 1, undefined, true],
  ['is a set for a list', [1], { $: 'set', items: [1] }, true],
  ['holds a class for a record', [record({ id: 1 })], [row], true],
  ['starts empty, and no longer as null', null, [], true],
  ['has another value', 1, 2, false],
  ['has lost an item', [1, 2], [1], false],
  ['is not set', 1, null, false],
])('an internal field that %s', (_title, base, head, isNotice) => {
  const holding = (value?: Snapshot) =>
    ({ $: 'instance', class: 'Cart', entries: value === undefined ? [] : [['items', value]] }) as const;
  const mismatchesWith = (internal: string[]): number =>
    contrast({ ...holding(base), internal }, holding(head), dialectOf('javascript')).mismatches.length;
  expect([mismatchesWith(['items']) === 0, mismatchesWith([]) === 0]).toEqual([isNotice, false]);
});
