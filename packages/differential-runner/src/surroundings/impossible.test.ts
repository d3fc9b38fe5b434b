import type { Ask, Outcome } from '@confidence-scorer/executor-api';
import type { Circumstance } from '@confidence-scorer/input-generation';
import { expect, test } from '@jest/globals';
import { crashes, DECLARED, returns, throws, trialOf } from '../testing/outcomes.js';
import { error } from '../testing/snapshots.js';
import { isImpossible } from './impossible.js';

const FACTS = {
  committed: (path: string) => (path === 'shipped.txt' ? ('file' as const) : undefined),
  baseRequires: (name: string) => name === 'OLD_KEY',
  baseTestsKind: () => false,
};
const [works, fails] = [returns(1), throws(error('no', 'Error'))];
const variable = (name: string): Ask => ({ kind: 'variable', name });
const file = (use: Ask['use'], name: string): Ask => ({ kind: 'file', name, use });
const asking = (outcome: Outcome, ...asked: Ask[]): Outcome => ({ ...outcome, asked });
const given = (name: string, value: string | null = 'a'): Circumstance[] => [{ kind: 'file', name, value }];
const [shipped, local] = [file('read', 'shipped.txt'), file('read', 'a.txt')];

// prettier-ignore
test.each<[string, Circumstance[], Outcome, Outcome, boolean]>([
  ['a variable that the base needs on another path', [], works, asking(fails, variable('OLD_KEY')), true],
  ['a variable that only the head needs', [], works, asking(fails, variable('NEW_KEY')), false],
  ['a failure although that variable is set', [{ kind: 'variable', name: 'OLD_KEY', value: 'a' }], works, asking(fails, variable('OLD_KEY')), false],
  ['a variable that the base does without', [], asking(works, variable('OLD_KEY')), asking(fails, variable('OLD_KEY')), false],
  ['a committed file that the base needs', given('shipped.txt', null), asking(fails, shipped), asking(works, shipped), true],
  ['a committed file that only the head reads', given('shipped.txt', null), works, asking(fails, shipped), true],
  ['a committed file that the base does without', given('shipped.txt', null), asking(works, shipped), asking(fails, shipped), false],
  ['text of a shape that the base cannot use', given('a.txt'), asking(crashes, local), asking(works, local), true],
  ['text that only the head cannot use', given('a.txt'), asking(works, local), asking(crashes, local), false],
  ['JSON of a kind that the head cannot use', given('a.txt', '7'), asking(works, local), asking(crashes, local), true],
  ['a list that lacks what only the head needs', given('a.txt', '[]'), asking(works, local), asking(crashes, local), false],
  ['JSON that lacks what only the head needs', given('a.txt', '{}'), asking(works, local), asking(crashes, local), false],
  ['a folder that may as well be a file', given('out/a.txt'), asking(works, file('look', 'out')), asking(fails, file('look', 'out')), true],
  ['a folder that is listed', given('out/a.txt'), asking(works, file('list', 'out')), asking(fails, file('look', 'out')), false],
  ['a file where a folder is made', given('a.d'), asking(works, file('look', 'a.d')), asking(fails, file('folder', 'a.d')), true],
  ['a file that may as well be a folder', given('out'), asking(works, file('look', 'out')), asking(fails, file('look', 'out')), true],
  ['a lock file', given('a.lock'), asking(works, file('look', 'a.lock')), asking(fails, file('look', 'a.lock')), false],
])('%s', (_title, surroundings, base, head, expected) => {
  expect(isImpossible(trialOf(base, head, { args: [], surroundings }), FACTS, DECLARED.dialect)).toBe(expected);
});

test('any JSON is possible where the base tests its kind', () => {
  const trial = trialOf(asking(works, local), asking(crashes, local), { args: [], surroundings: given('a.txt', '7') });
  expect(isImpossible(trial, { ...FACTS, baseTestsKind: () => true }, DECLARED.dialect)).toBe(false);
});
