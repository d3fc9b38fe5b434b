import { expect, test } from '@jest/globals';
import type { Checked } from '../check/examination.js';
import { Relations } from '../check/relations.js';
import type { Way } from '../compare/way.js';
import type { Finding } from '../confirm/finding.js';
import type { Target } from '../contract.js';
import { editsOf } from '../differences/identity.js';
import { examinationOf, findingOf, targetOf } from '../testing/examinations.js';
import { decide } from './decide.js';
import { listDifferences } from './list-differences.js';

const edits = editsOf(targetOf('find'));
const helper = targetOf('find', { edits, callers: [{ id: 'name', edited: false }] });
const caller = targetOf('name', { edits, edited: false, causes: ['find'] });

const way = (key: string, turn?: Way['turn']): Way => ({ key, words: key, turn });
const [VALUE, CHECK, CRASH] = [way('gives another result'), way('RangeError', 'throws'), way('TypeError', 'breaks')];
const told = (way: Way): Finding => findingOf({ origin: { edits, way } });

function listed(ofHelper: Finding, ofCaller: Finding) {
  const relations = new Relations([helper, caller]);
  const checks = new Map<Target, Checked>([
    [helper, examinationOf(helper, { findings: [ofHelper] })],
    [caller, examinationOf(caller, { findings: [ofCaller] })],
  ]);
  return listDifferences(decide(relations, checks), relations, checks).differences;
}

test.each([
  ['a throw is folded under a crash', CRASH, CHECK, 1],
  ['a crash is folded under the same crash', CRASH, { ...CRASH, key: 'afterwards TypeError' }, 1],
  ['a crash is not folded under a deliberate throw', CHECK, CRASH, 2],
])("a caller's %s", (_title, ofHelper, ofCaller, count) => {
  expect(listed(told(ofHelper), told(ofCaller))).toHaveLength(count);
});

test('a check that was cut short is not accepted with the difference that it met first', () => {
  const summaries = listed(told(VALUE), findingOf({ isCutShort: true })).map(({ summary }) => summary);
  expect(summaries.sort()).toEqual([VALUE.words, `${VALUE.words}, and perhaps more: the check was cut short`]);
});
