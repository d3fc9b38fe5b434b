import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import { times } from '../model/lists.js';
import type { Signature } from '../spec.js';
import { FLOATS, INTEGERS, parametersOf, signatureOf, TEXT } from '../testing/signatures.js';
import { applyHints } from './hints.js';

const USER = { language: 'javascript', trusted: true } as const;
const MODEL = { language: 'javascript', trusted: false } as const;
const PERCENT = { kind: 'integers', min_value: 0, max_value: 100 };

function firstArguments(signature: Signature): unknown[] {
  const source = createInputSource(signature, { language: 'javascript', seed: 1 });
  return [...source.sweep(), ...times(100, source.draw)].map(({ args }) => args[0]);
}

const isPercent = (value: unknown) => typeof value === 'number' && value >= 0 && value <= 100;

test("the user's spec is a precondition", () => {
  const { signature, notes } = applyHints(signatureOf({ rate: FLOATS }), { specs: { rate: PERCENT } }, USER);
  expect(notes).toEqual([]);
  expect(firstArguments(signature).every(isPercent)).toBe(true);
});

test("a model's spec neither narrows nor widens a declared type, but its values are tried", () => {
  const specs = { rate: { kind: 'sampled_from', values: [73_541, 'text'] } };
  const values = firstArguments(applyHints(signatureOf({ rate: FLOATS }), { specs }, MODEL).signature);
  expect(values).toEqual(expect.arrayContaining([73_541, -1]));
  expect(values).not.toContain('text');
});

test("a model's spec replaces a guess", () => {
  const guessed = signatureOf(parametersOf({ rate: TEXT }, { origin: 'guessed' }));
  expect(firstArguments(applyHints(guessed, { specs: [PERCENT] }, MODEL).signature).every(isPercent)).toBe(true);
});

test('a model cannot name code to run', () => {
  const maker = { module: 'tools.ts', name: 'wipe' };
  const open = signatureOf({ value: { kind: 'anything' } });
  const hints = {
    specs: { value: { kind: 'instances', makers: [{ maker, parameters: [] }] } },
    examples: [[[{ $: 'instance', maker, args: [] }]]],
  };
  const { signature, examples, notes } = applyHints(open, hints, MODEL);
  expect([signature, examples]).toEqual([open, [undefined]]);
  expect(notes).toEqual(times(2, () => expect.stringContaining('may not name classes')));
});

test('a bad spec is dropped with a note, and the others stay', () => {
  const specs = { a: { kind: 'emails' }, b: PERCENT, c: 'text' };
  const { signature, notes } = applyHints(signatureOf({ a: TEXT, b: FLOATS }), { specs }, USER);
  expect(signature.forms[0]!.parameters.map(({ spec }) => spec)).toEqual([TEXT, PERCENT]);
  expect(notes).toEqual([
    expect.stringContaining('unknown kind "emails"'),
    expect.stringContaining('(the function has a, b)'),
  ]);
});

test('examples come back in order, by position or by name, as the types want them', () => {
  const signature = signatureOf(parametersOf({ price: FLOATS, 'count?': INTEGERS }, { passing: 'either' }));
  const { examples } = applyHints(
    signature,
    { examples: [[5], ['x'], { count: 2, price: 1.5 }, 7] },
    { ...MODEL, language: 'python' },
  );
  expect(examples).toEqual([{ args: [{ $: 'float', value: 5 }] }, undefined, { args: [1.5, 2] }, undefined]);
});

test("a method's example gets a receiver", () => {
  const makers = [{ maker: { module: 'cart.ts', name: 'Cart' }, parameters: [] }];
  const method = signatureOf({ n: INTEGERS }, { receiver: { kind: 'instances', makers, members: [] } });
  expect(applyHints(method, { examples: [[1]] }, MODEL).examples).toMatchObject([
    { args: [1], receiver: { maker: { name: 'Cart' } } },
  ]);
});

test('only a hint of the user for the parameter at fault makes a function buildable', () => {
  const stuck = signatureOf({ socket: { kind: 'one_of', options: [] }, n: INTEGERS }, { unbuildable: 'no socket' });
  expect(applyHints(stuck, { specs: { n: PERCENT } }, USER).signature.unbuildable).toBe('no socket');
  expect(applyHints(stuck, { specs: { socket: 'none' } }, MODEL).signature.unbuildable).toBe('no socket');
  expect(applyHints(stuck, { specs: { socket: 'none' } }, USER).signature.unbuildable).toBeUndefined();
  expect(applyHints(stuck, { examples: [[{}, 1]] }, USER).signature.unbuildable).toBeUndefined();
});

test('hints stand in for parameters that could not be read, and for a method only with a way to make its instance', () => {
  const blank = signatureOf({}, { forms: [], unbuildable: 'unreadable' });
  const cured = applyHints(blank, { specs: { rate: PERCENT } }, { ...USER, kind: 'function' }).signature;
  expect([cured.unbuildable, firstArguments(cured).every(isPercent)]).toEqual([undefined, true]);

  const self = { kind: 'instances', makers: [{ maker: { module: 'cart.ts', name: 'Cart' }, parameters: [] }] };
  const asMethod = (specs: object) => applyHints(blank, { specs }, { ...USER, kind: 'method' }).signature.unbuildable;
  expect([asMethod({ rate: PERCENT }), asMethod({ rate: PERCENT, self })]).toEqual(['unreadable', undefined]);
});
