import { expect, test } from '@jest/globals';
import type { Target } from '../contract.js';
import { attentionFor, nearestCallers, origins } from './attention.js';
import { Relations } from './relations.js';

function target(id: string, calledBy: string[], rest: Partial<Target> = {}): Target {
  const callers = calledBy.map((caller) => ({ id: caller, edited: false }));
  return { id, language: 'javascript', public: true, edited: false, causes: ['edit'], callers, ...rest };
}

const ONE_EDIT = new Relations([target('edit', [], { edited: true })]);
const ids = (targets: readonly Target[]): string[] => targets.map(({ id }) => id);

test('an origin is edited, or is the first to meet one of its causes', () => {
  const targets = [
    target('edit', ['caller', 'also-reads-limit'], { edited: true }),
    target('caller', []),
    target('also-reads-limit', [], { causes: ['edit', 'LIMIT'] }),
    target('reads-rate', ['passes-rate-on'], { causes: ['RATE'] }),
    target('passes-rate-on', [], { causes: ['RATE'] }),
  ];
  expect(ids(origins(new Relations(targets)))).toEqual(['edit', 'also-reads-limit', 'reads-rate']);
});

test('functions that meet a constant in a circle of calls are all origins', () => {
  const targets = [target('even', ['odd'], { causes: ['ZERO'] }), target('odd', ['even'], { causes: ['ZERO'] })];
  expect(ids(origins(new Relations(targets)))).toEqual(['even', 'odd']);
});

test('the nearest callers are public, and the same in any order of functions', () => {
  const edit = target('edit', ['z', 'hidden'], { edited: true });
  const targets = [
    ...[edit, target('z', []), target('hidden', ['c', 'b', 'a'], { public: false })],
    ...[target('c', ['0-far']), target('b', []), target('a', []), target('0-far', [])],
  ];
  for (const order of [targets, targets.toReversed()]) {
    expect(ids(nearestCallers(edit, new Relations(order)))).toEqual(['z', 'a', 'b', 'c']);
  }
});

test.each([
  [true, ['exposed', 'quiet'], 'little'],
  [true, ['quiet', 'suspect'], 'full'],
  [false, ['suspect'], 'little'],
] as const)('a caller that is public: %s, of origins %j, gets %s attention', (isPublic, standings, attention) => {
  expect(attentionFor(target('caller', [], { public: isPublic }), standings, ONE_EDIT)).toBe(attention);
});

test('a caller that may read a changed constant itself is searched in full, until the gate has failed', () => {
  const caller = target('caller', [], { causes: ['LIMIT'] });
  expect([attentionFor(caller, ['quiet'], ONE_EDIT), attentionFor(caller, ['exposed'], ONE_EDIT)]).toEqual([
    'full',
    'little',
  ]);
});
