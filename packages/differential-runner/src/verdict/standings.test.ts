import { expect, test } from '@jest/globals';
import type { Examination } from '../check/examination.js';
import { Relations } from '../check/relations.js';
import type { RunnerOptions } from '../contract.js';
import { examinationOf, findingOf, goalAt, targetOf } from '../testing/examinations.js';
import { standingsOf } from './standings.js';

function standingOfFirst(examinations: Examination[], specs?: RunnerOptions['inputs']) {
  const targets = examinations.map(({ target }) => target);
  const checks = new Map(examinations.map((one) => [one.target, one]));
  return standingsOf(targets, new Relations(targets), checks, specs).get(targets[0]!);
}

test('only a pass on all that the declared types allow clears a function', () => {
  const target = targetOf('f');
  expect(standingOfFirst([examinationOf(target)])).toBe('cleared');
  expect(standingOfFirst([examinationOf(target)], { f: {} })).toBe('quiet');
  expect(standingOfFirst([examinationOf(target, { doubted: new Map([['exotic', findingOf()]]) })])).toBe('quiet');
});

test.each([
  ['ran its changed line', ['helper', 'caller'], 2, 'exposed'],
  ['has no other cause', ['helper'], 7, 'exposed'],
  ['differs for an edit of its own', ['helper', 'caller'], 7, 'suspect'],
])('a helper whose failed caller %s', (_what, causes, site, standing) => {
  const helper = targetOf('helper', { public: false, callers: [{ id: 'caller', edited: true }] });
  const goals = new Map([['helper', [goalAt(2)]]]);
  const caller = examinationOf(targetOf('caller', { causes }), {
    goals,
    findings: [findingOf({ sites: new Set([site]) })],
  });
  expect(standingOfFirst([examinationOf(helper, { findings: [findingOf()] }), caller])).toBe(standing);
});
