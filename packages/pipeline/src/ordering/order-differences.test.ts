import { expect, test } from '@jest/globals';
import { scoreChange } from '../score-change.js';
import { mergeReports } from '../shards/merge-reports.js';
import { Repository } from '../testing/repository.js';
import { states } from './stated-results.js';

test.each([
  ['expect(price(3, "eur")).toBe(30);', 'price(3, "eur")', '30', true],
  ['expect(price(3, "eur")).toBe(31);', 'price(3, "eur")', '30', false],
  ['expect(price(3)).toBe(4);', 'price(3)', '3', false],
  ['>>> valid("a")\nTrue', "valid('a')", 'True', true],
  ['>>> valid("a")\nFalse\n>>> valid("b")\nTrue', "valid('a')", 'True', false],
  ['with raises(ValueError):\n    price(-1)', 'price(-1)', 'raises ValueError: negative', true],
])('%j states that %s gives %s: %s', (text, call, result, expected) => {
  expect(states(text, call, result)).toBe(expected);
});

const source = (edited: boolean) => ({
  'shop.ts': `
    export function postage(grams: number): number { return grams > 500 ? ${edited ? 7 : 6} : 4; }
    export function voucher(points: number): number { return points > 50 ? ${edited ? 9 : 8} : 0; }
    export function deposit(crates: number): number { return crates > 0 ? ${edited ? 2 : 3} : 0; }`,
  'baskets.ts': `import { voucher } from './shop';
    export const label = (points: number): string => \`\${voucher(points)} off\`;
    export const isLarge = (points: number): boolean => voucher(points) > 8;`,
  'shop.test.ts': `import { deposit } from './shop';\ntest('deposit', () => expect(deposit(24)).toBe(3));\n`,
});

test('a stated result comes first and an announced edit last, with callers folded, in one run or in shards', async () => {
  const { last } = new Repository(source(false)).commit(source(true), 'Raise the postage of heavy parcels');
  const { differences = [] } = await scoreChange(last);
  expect(differences.map((one) => [one.function, one.folded, one.why])).toEqual([
    ['shop.ts::deposit', [], 'the tests state the old result'],
    ['shop.ts::voucher', ['baskets.ts::isLarge', 'baskets.ts::label'], 'not mentioned'],
    ['shop.ts::postage', [], 'the message speaks of it'],
  ]);
  const shards = [];
  for (const index of [1, 2]) shards.push(await scoreChange({ ...last, shard: { index, count: 2 } }));
  expect(mergeReports(shards).differences).toEqual(differences);
});
