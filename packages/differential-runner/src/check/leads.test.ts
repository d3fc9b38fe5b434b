import { expect, test } from '@jest/globals';
import type { Finding } from '../confirm/finding.js';
import type { Target } from '../contract.js';
import { editsOf } from '../differences/identity.js';
import { examinationOf, findingOf, goalAt, targetOf } from '../testing/examinations.js';
import type { Checked, Examination } from './examination.js';
import { leadFor, withFollowed } from './leads.js';
import { Relations } from './relations.js';

const calledBy = (id: string) => ({ public: false, callers: [{ id, edited: false }] });
const [helper, middle, top, other] = [
  targetOf('helper', calledBy('middle')),
  targetOf('middle', calledBy('top')),
  targetOf('top'),
  targetOf('other'),
];
const relations = new Relations([helper, middle, top, other]);

test('callers and helpers reach through other functions, and the rest are bystanders', () => {
  expect(relations.callers(helper)).toEqual([middle, top]);
  expect(relations.helpers(top)).toEqual([helper, middle]);
  expect(relations.bystanders(top)).toEqual([other]);
});

function leadOf(ofHelper: Partial<Examination>, ofTop: Partial<Examination> = {}) {
  const approaches = [
    { input: { args: [0] }, sites: [2], returned: false },
    { input: { args: ['longer'] }, sites: [2], returned: true },
    { input: { args: ['short'] }, sites: [2], returned: true },
    { input: { args: [1] }, sites: [7], returned: true },
  ];
  const checks = new Map<Target, Checked>([
    [helper, examinationOf(helper, ofHelper)],
    [top, examinationOf(top, { goals: new Map([['helper', [goalAt(2)]]]), approaches, ...ofTop })],
  ]);
  return leadFor(top, relations, checks);
}

test("a helper's counterexample is led into the caller's smallest inputs that ran it and returned", () => {
  expect(leadOf({ findings: [findingOf()] })).toEqual({
    hosts: [{ args: ['short'] }, { args: ['longer'] }],
    donors: [{ args: [1] }],
  });
});

test('the counterexample of a caller that is not public is led into the public function beneath it', () => {
  const [engine, wrapper] = [
    targetOf('engine', { callers: [{ id: 'wrapper', edited: false }] }),
    targetOf('wrapper', { public: false, edited: false }),
  ];
  const approaches = [{ input: { args: ['text'] }, sites: [2], returned: true }];
  const checks = new Map<Target, Checked>([
    [engine, examinationOf(engine, { approaches })],
    [wrapper, examinationOf(wrapper, { findings: [findingOf()] })],
  ]);
  expect(leadFor(engine, new Relations([engine, wrapper]), checks)).toEqual({
    hosts: [{ args: ['text'] }],
    donors: [{ args: [1] }],
  });
});

test("there is no lead where the helper agrees, or the caller's difference was not told apart", () => {
  const findings = [findingOf()];
  expect([leadOf({}), leadOf({ findings }, { findings })]).toEqual([undefined, undefined]);
});

test('following a lead can add a finding, and takes no evidence away', () => {
  const second = examinationOf(top, { findings: [findingOf()], agreedOn: new Set(), inputs: 3 });
  expect(withFollowed(examinationOf(top), second)).toMatchObject({
    findings: second.findings,
    agreedOn: new Set(['2']),
    inputs: 13,
  });
});

const [ofHelper, ofTop] = [helper, top].map((target) =>
  findingOf({ origin: { edits: editsOf(target), way: { key: 'value', words: '' } } }),
) as [Finding, Finding];

test("a caller that differs gets a lead unless it shows the helper's edit already", () => {
  expect(leadOf({ findings: [ofHelper] }, { findings: [ofTop] })?.donors).toEqual([{ args: [1] }]);
  expect(leadOf({ findings: [ofHelper] }, { findings: [ofTop, ofHelper] })).toBeUndefined();
});

test('a second search adds only the differences that the first has not met', () => {
  const [first, second] = [[ofTop], [ofHelper, { ...ofTop }]].map((findings) => examinationOf(top, { findings }));
  expect(withFollowed(first!, second!).findings).toEqual([ofTop, ofHelper]);
});
