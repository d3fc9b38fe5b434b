import { Obstacle, type Outcome } from '@confidence-scorer/executor-api';
import { describe, expect, test } from '@jest/globals';
import { type Checked, type Examination, unbuildable } from '../check/examination.js';
import { Relations } from '../check/relations.js';
import type { Target } from '../contract.js';
import type { DoubtName } from '../doubts/table.js';
import { examinationOf, findingOf, goalAt, targetOf } from '../testing/examinations.js';
import { crashes, DECLARED, ends, hangs, returns, throws, trialOf } from '../testing/outcomes.js';
import { error } from '../testing/snapshots.js';
import { decide } from './decide.js';
import { incomparable, refusalOf } from './refusals.js';

/** The first function's result, with the doubts that the log names for it. */
function rule(...all: (Examination | [Target, Checked])[]) {
  const checks = new Map<Target, Checked>(all.map((one) => (Array.isArray(one) ? one : [one.target, one])));
  const lines: { id?: string; rule?: string }[] = [];
  const result = decide(new Relations([...checks.keys()]), checks, { debug: (details) => lines.push(details) })[0]!;
  return { ...result, doubts: lines.filter(({ id }) => id === result.id).map((line) => line.rule) };
}

const f = targetOf('f');
const { evidence } = examinationOf(f);
const saying = (text: string) => expect.stringContaining(text);
const doubting = (name: DoubtName, finding = findingOf()) => ({ doubted: new Map([[name, finding]]) });
const tally = (name: DoubtName, outcome: Outcome) => new Map([[name, { count: 10, first: trialOf(outcome, outcome) }]]);

describe('one function', () => {
  test('passes where its changed lines ran and the versions agreed', () => {
    expect(rule(examinationOf(f))).toMatchObject({ status: 'passed', inputs: 10, notices: [], doubts: [] });
  });

  test('does not pass where a changed line never ran', () => {
    const goals = new Map([['f', [goalAt(2), goalAt(5)]]]);
    expect(rule(examinationOf(f, { goals }))).toMatchObject({ status: 'inconclusive', unreached: { head: [5] } });
  });

  test('passes with a notice where only a new option runs that line', () => {
    const goals = new Map([['f', [goalAt(2), goalAt(5)]]]);
    const newOptions = [{ goals: [goalAt(5)], input: { args: [1, true] } }];
    expect(rule(examinationOf(f, { goals, newOptions }))).toMatchObject({
      status: 'passed',
      notices: [saying('f(1, true)')],
    });
  });

  test('fails on a finding, with the call and both answers', () => {
    const counterexamples = [{ call: 'f(1)', before: '1', after: '2', reason: 'the results differ' }];
    expect(rule(examinationOf(f, { findings: [findingOf()] }))).toMatchObject({ status: 'failed', counterexamples });
  });

  test('that always throws passes only if throwing is all that it does', () => {
    const rejects = throws(error('no', 'RangeError'));
    const throwing = { evidence: { ...evidence, returned: 0, thrown: trialOf(rejects, rejects) } };
    expect(rule(examinationOf(f, throwing))).toMatchObject({
      status: 'inconclusive',
      reason: saying('throws RangeError: no'),
    });
    expect(rule(examinationOf(f, { ...throwing, onlyThrows: true })).status).toBe('passed');
  });

  test.each<[string, Partial<Examination>, string, string]>([
    ['moving', doubting('moving'), 'skipped', 'from run to run, as in f(1): before 1, after 2. Pass the source'],
    ['unexamined', doubting('unexamined'), 'inconclusive', 'more inputs than could be confirmed'],
    [
      'unrelated-reads',
      { unrelatedReads: { base: ['db.one'], head: [] } },
      'inconclusive',
      'db.one and the new one through no stand-in',
    ],
    ['lopsided', { lopsided: { args: [3] } }, 'inconclusive', 'for want of a real page, in f(3)'],
    [
      'unresolved',
      { evidence: { ...evidence, doubts: tally('unresolved', returns(1)) } },
      'inconclusive',
      'from rounding or a new field, in f(1).',
    ],
  ])('is kept from a pass by %s', (_name, rest, status, reason) => {
    expect(rule(examinationOf(f, rest))).toMatchObject({ status, reason: saying(reason) });
  });

  test.each<[DoubtName, Outcome, string]>([
    ['exotic', returns(2), 'Differs on an exotic input'],
    ['guessed-type', crashes, 'a value that it may never be given'],
    ['slow', hangs, 'The new version needs far more steps or stack on f(1)'],
    ['not-when-fresh', returns(2), 'not in a fresh process'],
  ])('passes with one notice of %s', (name, head, notice) => {
    const doubted = doubting(name, findingOf({}, returns(1), head));
    expect(rule(examinationOf(f, doubted))).toMatchObject({ status: 'passed', notices: [saying(notice)] });
  });

  test.each<[DoubtName, Outcome, string, string]>([
    ['both-hang', hangs, 'error', 'both versions hang on every input'],
    ['unbuilt', ends({ kind: 'unbuilt', reason: 'no class' }), 'skipped', 'no way to build an input: no class.'],
    ['unbuilt', ends({ kind: 'unbuilt', reason: 'the executor died' }), 'error', 'limits.memory_megabytes'],
    ['crash', crashes, 'inconclusive', 'the old version throws TypeError'],
    ['stand-in-gap', crashes, 'inconclusive', 'more of a collaborator'],
    ['stand-in-gap', { ...crashes, gaps: ['context'] }, 'inconclusive', 'a React context'],
    ['stand-in-gap', returns(1, { gaps: ['browser Worker'] }), 'inconclusive', 'it uses Worker'],
    [
      'stand-in-gap',
      returns(1, { effects: [{ kind: 'refused', what: 'a socket' }] }),
      'inconclusive',
      'unknown: a socket.',
    ],
  ])('without a valid input is told by its commonest doubt, %s', (name, outcome, status, reason) => {
    const doubts = tally(name, outcome);
    expect(rule(examinationOf(f, { evidence: { ...evidence, doubts } })).status).toBe('passed');
    const none = { ...evidence, agreed: 0, returned: 0, doubts };
    expect(rule(examinationOf(f, { evidence: none }))).toMatchObject({ status, reason: saying(reason) });
  });

  test('whose head has a type error on every input fails if it is public, whatever the types', () => {
    const broken = {
      ...doubting('guessed-type', findingOf({}, returns(1), crashes)),
      typing: { ...DECLARED, guessed: true, unknown: true },
      evidence: { ...evidence, agreed: 0, returned: 0 },
    };
    expect(rule(examinationOf(f, broken)).status).toBe('failed');
    expect(rule(examinationOf(targetOf('f', { public: false }), broken)).status).toBe('inconclusive');
  });

  test('is broken only if the head alone does not load', () => {
    const failing = (side: 'base' | 'head') => rule([f, refusalOf(new Obstacle('load', side, 'no module named a'))]);
    expect(failing('head')).toMatchObject({ status: 'error', brokenOnHead: true });
    expect(failing('base')).toMatchObject({ status: 'error', reason: saying("Install the project's dependencies") });
    expect(failing('base').brokenOnHead).toBeUndefined();
  });

  test('that was removed is skipped, with a notice', () => {
    const removed = { ...f, head: undefined };
    expect(rule([removed, incomparable(removed)])).toMatchObject({ status: 'skipped', notices: [saying('removed')] });
  });
});

describe('a helper', () => {
  const helperOf = (edited: boolean) => targetOf('helper', { public: false, callers: [{ id: 'caller', edited }] });
  const helper = helperOf(true);
  const differing = examinationOf(helper, { findings: [findingOf()] });
  const caller = (rest: Partial<Examination> = {}, causes = ['helper']) =>
    examinationOf(targetOf('caller', { causes }), { goals: new Map([['helper', [goalAt(2)]]]), ...rest });
  const elsewhere = { agreedOn: new Set<string>() };

  test('that differs passes where its public callers agree, and fails where they differ', () => {
    expect(rule(differing, caller())).toMatchObject({ status: 'passed', doubts: ['callers-agree'] });
    expect(rule(differing, caller({ findings: [findingOf()] }))).toMatchObject({ status: 'failed', doubts: [] });
  });

  test('that differs where no caller ran it is inconclusive only if they were edited with it', () => {
    expect(rule(differing, caller(elsewhere))).toMatchObject({
      status: 'inconclusive',
      doubts: ['callers-fall-short'],
    });
    expect(rule({ ...differing, target: helperOf(false) }, caller(elsewhere))).toMatchObject({
      status: 'failed',
      doubts: [],
    });
  });

  test('is not spoken for by a caller that is in doubt itself', () => {
    expect(rule(differing, caller(doubting('moving'))).status).toBe('inconclusive');
    expect(rule(differing, caller(doubting('exotic'))).status).toBe('passed');
  });

  test('that old calls no longer fit is judged through its callers', () => {
    const unfit = { ...differing, fits: false };
    expect(rule(unfit, caller())).toMatchObject({ status: 'passed', doubts: ['new-signature'] });
    expect(rule(unfit, caller(elsewhere)).status).toBe('inconclusive');
    expect(rule({ ...unfit, target: helperOf(false) }, caller(elsewhere)).status).toBe('failed');
  });

  test('without inputs of its own has the verdict of a caller with no other cause', () => {
    const unbuilt: [Target, Checked] = [helper, unbuildable('no class', [])];
    const findings = [findingOf()];
    expect(rule(unbuilt, caller()).status).toBe('passed');
    expect(rule(unbuilt, caller({ findings }))).toMatchObject({
      status: 'failed',
      counterexamples: [{ through: 'caller' }],
    });
    expect(rule(unbuilt, caller({ findings }, ['helper', 'caller'])).status).toBe('skipped');
  });
});

describe('two members that one sequence runs', () => {
  const member = (id: string, finding: Parameters<typeof findingOf>[0]) =>
    examinationOf(targetOf(id), { findings: [findingOf(finding)] });

  test('the one that differs on less is at fault', () => {
    const excused = { status: 'passed', doubts: ['another-at-fault'], notices: [saying('only together with g')] };
    expect(rule(member('f', { involved: ['g'] }), member('g', {}))).toMatchObject(excused);
    expect(rule(member('f', { involved: ['g'], alone: 'differs' }), member('g', {})).status).toBe('failed');
  });

  test('cannot excuse each other', () => {
    const both = [member('f', { involved: ['g'] }), member('g', { involved: ['f'] })];
    expect([rule(...both).status, rule(...both.toReversed()).status]).toEqual(['failed', 'failed']);
  });
});
