import { expect, test } from '@jest/globals';
import type { Snapshot } from './protocol/outcome.js';
import { hasTag, snapshotHolds } from './snapshots.js';

const wanted: Snapshot = { $: 'named', name: 'wanted' };
const holdsName = (value: Snapshot): boolean => snapshotHolds(value, (part) => hasTag(part, 'named'));

test.each<[Snapshot]>([
  [[1, [wanted]]],
  [{ $: 'set', items: [wanted] }],
  [{ $: 'map', entries: [[[wanted], 1]] }],
  [{ $: 'instance', class: 'A', entries: [], content: wanted }],
  [{ $: 'instance', class: 'A', entries: [], answers: [['peek', wanted]] }],
  [
    {
      $: 'iterator',
      items: [],
      end: { kind: 'threw', error: { $: 'error', classes: [], message: '', entries: [['code', wanted]] } },
    },
  ],
  [{ $: 'result', result: { kind: 'returned', value: null, args: [wanted] } }],
  [{ $: 'element', type: 'p', entries: [], children: [wanted] }],
])('the walk reaches inside %j', (value) => {
  expect(holdsName(value)).toBe(true);
});

test('data that reads like a tag is none', () => {
  expect(
    holdsName({
      $: 'object',
      entries: [
        ['$', 'named'],
        ['text', '"$":"named"'],
      ],
    }),
  ).toBe(false);
});
