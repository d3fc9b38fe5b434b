import { expect, test } from '@jest/globals';
import type { Outcome, Result, Snapshot } from '@confidence-scorer/executor-api';
import { dialectOf } from '../languages.js';
import { call, calling, crashes, ends, hangs, returns, throws } from '../testing/outcomes.js';
import { error } from '../testing/snapshots.js';
import { judge } from './judge.js';

const closure = returns({ $: 'function', arity: 0 }, { onResult: [returns(1).result] });
const yielding = (end?: Result) => returns({ $: 'iterator', items: [1], end });
const cutAt = (length: number): Snapshot => [1, { $: 'opaque', type: 'more items', length }];
const digested = (digest: string, exact: boolean): Snapshot => [{ $: 'opaque', type: 'too large', digest, exact }];
const thenDoes = (...steps: Outcome[]) => returns(1, { later: steps.map(({ result }) => result) });
const barren = returns({ $: 'iterator', items: [], end: hangs.result });
const waitsOnGit: Outcome = {
  ...ends({ kind: 'hung', why: 'never-settles' }),
  effects: [{ kind: 'subprocess', command: ['git'] }],
};

function ruling(base: Outcome, head: Outcome, loose = false): string {
  const { dismissal, differences, notices } = judge({ base, head }, { dialect: dialectOf('javascript'), loose });
  return dismissal ?? (differences.length > 0 ? 'difference' : (notices[0] ?? 'same'));
}

test.each<[string, Outcome, Outcome, string]>([
  ['the same answer', returns(1), returns(1), 'same'],
  ['only one throws', throws(error('no', 'Error')), returns(0), 'difference'],
  ['only the message changes', throws(error('a', 'Error')), throws(error('b', 'Error')), 'error-message'],
  ['only one returns a promise', returns(1), ends({ kind: 'returned', value: 1, promise: true }), 'difference'],
  ['an argument is left otherwise', returns(1, { args: [[2, 1]] }), returns(1, { args: [[1, 2]] }), 'difference'],
  ['an effect is dropped', calling(call('store.save', 'effect', 1)), calling(), 'difference'],
  [
    'a read is made once less',
    calling(call('find', 'read', 1), call('find', 'read', 1)),
    calling(call('find', 'read', 1)),
    'reads',
  ],
  [
    'a read whose result the base ignores is dropped',
    calling({ ...call('touch', 'read'), ignored: true }),
    calling(),
    'difference',
  ],
  ['a log line is lost', calling(call('log.warn', 'log', 'x')), calling(), 'output'],
  ['only one hangs', returns(1), hangs, 'difference'],
  ['one generator ends and the other stalls', yielding(returns(null).result), yielding(hangs.result), 'difference'],
  ['an endless generator only needs more steps', yielding(), yielding(hangs.result), 'same'],
  ['a stand-in lacks a member, so no steps follow', closure, { ...crashes, gaps: ['store.findMany'] }, 'stand-in-gap'],
  [
    'a new read throws, so no steps follow',
    closure,
    { ...throws(error('no', 'Error')), calls: [{ ...call('find', 'read'), threw: true }] },
    'uneven-throw',
  ],
  ['two lists past the size limit differ in length', returns(cutAt(50_000)), returns(cutAt(60_000)), 'difference'],
  ['only one list is cut', returns(cutAt(3)), returns([1, 2, 3]), 'blind'],
  ['what is cut off has one digest', returns(digested('a', true)), returns(digested('a', true)), 'same'],
  ['exact digests differ', returns(digested('a', true)), returns(digested('b', true)), 'difference'],
  ['digests of floats differ', returns(digested('a', false)), returns(digested('b', false)), 'unresolved'],
  ['an argument is cut', returns(1, { args: [cutAt(9)] }), returns(1, { args: [cutAt(9)] }), 'blind'],
  [
    "a call's argument is cut",
    calling(call('save', 'effect', cutAt(9))),
    calling(call('save', 'effect', cutAt(9))),
    'blind',
  ],
  ['a cut hides no difference beside it', returns([1, cutAt(9)]), returns([2, cutAt(9)]), 'difference'],
  [
    'an item that cannot be looked into is lost',
    returns([{ $: 'opaque', type: 'WeakMap' }]),
    returns([]),
    'difference',
  ],
  ['a later step now hangs', thenDoes(returns(1)), thenDoes(hangs), 'later-hang'],
  ['a later step no longer hangs', thenDoes(hangs), thenDoes(returns(1)), 'later-hang'],
  ['a later step hangs in both', thenDoes(hangs), thenDoes(hangs), 'same'],
  ['a step differs before one hangs', thenDoes(returns(1), returns(1)), thenDoes(returns(2), hangs), 'difference'],
  ['one waits for ever on a subprocess that was never started', returns(1), waitsOnGit, 'waits-on-stand-in'],
  ['both hang', hangs, hangs, 'both-hang'],
  ['both generators hang at once', barren, barren, 'both-hang'],
  [
    'a returned function now hangs',
    returns(1, { onResult: [returns(1).result] }),
    returns(1, { onResult: [hangs.result] }),
    'difference',
  ],
  [
    'the objects differed before the call',
    returns(1, { before: [returns(1).result] }),
    returns(2, { before: [returns(2).result] }),
    'diverged',
  ],
])('%s', (_title, base, head, expected) => {
  expect(ruling(base, head)).toBe(expected);
});

test("the base's own type error drops an input only where types were guessed", () => {
  const crash = throws(error('x is undefined', 'TypeError', 'Error'), true);
  expect([ruling(crash, returns(1), true), ruling(crash, returns(1), false)]).toEqual(['wrong-type', 'difference']);
});
