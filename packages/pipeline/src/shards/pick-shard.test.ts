import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { pickShard } from './pick-shard.js';

test('each function is in one shard, together with its causes and callers', () => {
  const ids = fc.array(fc.nat(40).map(String), { maxLength: 1 });
  const graphs = fc.array(fc.tuple(ids, ids), { maxLength: 30 }).map((links) =>
    links.map(([causes, callers], index) => ({
      id: String(index),
      causes,
      callers: callers.map((id) => ({ id, edited: false })),
    })),
  );
  const law = fc.property(graphs, fc.integer({ min: 1, max: 5 }), (functions, count) => {
    const shards = Array.from({ length: count }, (_, index) => pickShard(functions, { index: index + 1, count }));
    expect(shards.flat().sort((one, other) => Number(one.id) - Number(other.id))).toEqual(functions);
    const named = shards.flatMap((shard) => [
      ...new Set(shard.flatMap(({ id, causes, callers }) => [id, ...causes, ...callers.map((caller) => caller.id)])),
    ]);
    expect(new Set(named).size).toBe(named.length);
  });
  fc.assert(law, { seed: 1 });
});

test('unrelated functions are shared evenly', () => {
  const functions = [...'abcdefg'].map((id) => ({ id, causes: [id], callers: [] }));
  expect([1, 2, 3].map((index) => pickShard(functions, { index, count: 3 }).length)).toEqual([3, 2, 2]);
});

test('an edited method stays with the functions that may be handed its object', () => {
  const entry = (id: string, mentionedIn: string[] = []) => ({
    id,
    edited: true,
    causes: [id],
    callers: [],
    mentionedIn,
  });
  const functions = [
    entry('cart.ts::Cart.add', ['checkout.ts']),
    entry('cart.ts::price'),
    entry('checkout.ts::pay'),
    entry('text.ts::slug'),
  ];
  expect(pickShard(functions, { index: 1, count: 4 })).toEqual(functions.slice(0, 3));
});
