import { BROWSER_GAP, HAS_OWN, type Outcome, PAGE_GAP } from '@confidence-scorer/executor-api';
import type { Input, Parameter, Recipe, Signature, Spec } from '@confidence-scorer/input-generation';
import { describe, expect, test } from '@jest/globals';
import { DeepCopies } from '../search/deep-copies.js';
import { call, calling, DECLARED, returns, throws, trialOf } from '../testing/outcomes.js';
import { error } from '../testing/snapshots.js';
import { apartFromControl, needsControl } from './control.js';
import { judge } from './judge.js';
import { Ledger } from './ledger.js';
import { Reads } from './reads.js';
import { failsOnOneSide, withinImitation } from './shortfalls.js';
import { typingOf } from './typing.js';

const differencesOf = (base: Outcome, head: Outcome) => judge({ base, head }, DECLARED).differences;

describe('differs-without-call', () => {
  const cart = { $: 'instance', maker: { module: 'cart.ts', name: 'Cart' }, args: [], steps: [] } as const;
  const sequence: Input = { args: [], receiver: cart, later: [{ member: 'total', access: 'call', args: [] }] };
  const later = differencesOf(returns(0, { later: [returns(1).result] }), returns(0, { later: [returns(2).result] }));
  const inArgument = (now: number) => differencesOf(returns(0, { args: [[1]] }), returns(0, { args: [[now]] }));

  test('an argument needs a control only if code of the revisions builds it', () => {
    const needs = (arg: Recipe) => needsControl({ args: [arg] }, inArgument(2));
    expect([needs([[cart]]), needs({ $: 'object', entries: [['module', '"module":']] })]).toEqual([true, false]);
  });

  test('a later step is excused only if it differs without the call too', () => {
    expect(needsControl(sequence, later)).toBe(true);
    expect(apartFromControl(sequence, later, later)).toEqual({ differences: [] });
    expect(apartFromControl(sequence, later, [])).toEqual({ differences: later });
  });

  test('an argument that differs as built has agreed only if the call left it so', () => {
    const input = { args: [cart] };
    expect(apartFromControl(input, inArgument(2), inArgument(2))).toEqual({ differences: [] });
    expect(apartFromControl(input, inArgument(3), inArgument(2))).toEqual({ differences: [], dismissal: 'diverged' });
  });
});

describe('unrelated-reads', () => {
  function unrelated(base: string[], head: string[]) {
    const reading = (names: string[]) => calling(...names.map((name) => call(name, 'read', 1)));
    const [reads, trial] = [new Reads(), trialOf(reading(base), reading(head))];
    reads.add(trial);
    return reads.unrelatedIn(trial);
  }

  test('fires where each version has a method of its own, or a look-up replaces a question', () => {
    expect(unrelated(['db.findById'], ['db.findMany'])).toEqual({ base: ['db.findById'], head: ['db.findMany'] });
    expect(unrelated(['db.has', 'db.get'], ['db.get'])).toBeDefined();
  });

  test('does not where a read is only dropped', () => {
    expect(unrelated(['db.find', 'db.count'], ['db.find'])).toBeUndefined();
  });
});

describe('an imitation', () => {
  const imitation = DECLARED.dialect.imitation!;
  const short = returns(1, { gaps: [PAGE_GAP], onResult: [returns(1).result, returns(1).result] });

  test('that falls short for one version only is lopsided', () => {
    expect(failsOnOneSide(trialOf(returns(1), short), imitation)).toBe(true);
    expect(failsOnOneSide(trialOf(short, short), imitation)).toBe(false);
  });

  test('that falls short in a step has the input run again without it', async () => {
    const onResult = ['a', 'b', 'c'].map((member) => ({ member, access: 'call', args: [] }) as const);
    const trials = [trialOf(returns(1), returns(1)), trialOf(short, short, { args: [], onResult })];
    const again = await withinImitation(trials, imitation, async (inputs) =>
      inputs.map((input) => trialOf(returns(1), returns(1), input)),
    );
    expect(again.map(({ input }) => input)).toEqual([{ args: [1] }, { args: [], onResult: onResult.slice(0, 1) }]);
  });

  test('is no excuse for a name that the base had of its own', () => {
    const head = { ...throws(error('Worker is not defined', 'ReferenceError')), gaps: [`${BROWSER_GAP}Worker`] };
    const dismissal = (base: Outcome) =>
      judge({ base, head: imitation.withoutFalseGaps(base, head) }, DECLARED).dismissal;
    expect([dismissal(calling()), dismissal(calling(call(HAS_OWN, 'log', 'Worker')))]).toEqual([
      'beyond-imitation',
      undefined,
    ]);
  });
});

test('may-share holds a lost copy back, and drops it once the base shares too', () => {
  const shares = [{ path: '[0]', argument: 0, nested: true }];
  const [copy, shallow] = [returns([[1]], { args: [[[1]]] }), returns([[1]], { args: [[[1]]], shares })];
  const ledger = new Ledger();
  const copies = new DeepCopies({ dialect: DECLARED.dialect, ledger }, false);
  const offer = (base: Outcome) =>
    copies.setAside({ trial: trialOf(base, shallow), ...judge({ base, head: shallow }, DECLARED) });
  expect(offer(copy)).toMatchObject({ differences: [], notices: ['shared-argument'] });
  expect(copies.lost).toHaveLength(1);
  offer(shallow);
  expect([copies.lost, [...ledger.counts]]).toEqual([[], [['may-share', 1]]]);
});

describe('a typing', () => {
  const parameter = (spec: Spec, origin: Parameter['origin'] = 'declared'): Parameter => ({
    name: 'a',
    passing: 'position',
    spec,
    origin,
  });
  function typing(...parameters: Parameter[]) {
    const constants = { numbers: [], strings: [], patterns: [] };
    const signature: Signature = {
      forms: [{ access: 'call', parameters }],
      definitions: {},
      examples: [],
      constants,
      caught: [],
    };
    const { dialect, ...flags } = typingOf(signature, DECLARED.dialect);
    return Object.entries(flags).flatMap(([name, isSet]) => (isSet ? [name] : []));
  }
  const anything: Spec = { kind: 'anything' };
  const made = (inner: Parameter): Spec => ({
    kind: 'instances',
    makers: [{ maker: { module: 'a.ts', name: 'A' }, parameters: [inner] }],
    members: [],
  });

  test.each<[Parameter, string[]]>([
    [parameter({ kind: 'text' }), []],
    [parameter({ kind: 'text' }, 'shown'), ['loose', 'guessed']],
    [parameter({ kind: 'records', fields: { a: { kind: 'lists', elements: anything } } }), ['loose']],
    [
      parameter({ kind: 'collaborators', name: 'A', members: { a: { kind: 'callbacks', returns: anything } } }),
      ['loose'],
    ],
    [parameter(made(parameter(anything, 'guessed'))), ['loose', 'partlyUnknown']],
    [parameter(anything, 'guessed'), ['loose', 'guessed', 'unknown', 'partlyUnknown']],
  ])('of %j is %j', (one, flags) => {
    expect(typing(one)).toEqual(flags);
  });
});
