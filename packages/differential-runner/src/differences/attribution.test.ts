import { expect, test } from '@jest/globals';
import type { Way } from '../compare/way.js';
import type { Edit } from '../contract.js';
import { Attribution } from './attribution.js';
import { EditSet } from './edit-set.js';
import { type Effect, UNKNOWN } from './mixture.js';

/** What a program gives for an input when the edits with these letters are made. Undefined where it does not load. */
type Program = (made: string, input: number) => number | 'crash' | undefined;

const VALUE: Way = { key: 'value', words: '' };
const CRASH: Way = { key: 'crash', words: '', turn: 'breaks' };

/** A capital is an edit that cannot be undone. Gives each input's sets of edits. */
async function charge(letters: string, program: Program, inputs: number[], mixtures = 20): Promise<string[][]> {
  const all = [...letters].map((digest): Edit => {
    const undo = { source: '', patches: [{ start: 0, end: 0, text: digest }] };
    return {
      digest,
      cause: 'f',
      file: 'a',
      line: 1,
      endLine: 1,
      exits: [],
      requires: [],
      ...(digest > 'Z' && { undo }),
    };
  });
  const edits = new EditSet(all);
  const effectOf = (made: string, input: number): Effect => {
    const [base, own, head] = ['', made, letters].map((some) => program(some, input));
    if (own === undefined) return UNKNOWN;
    return {
      isBase: own === base,
      isHead: own === head,
      way: own === base ? undefined : own === 'crash' ? CRASH : VALUE,
    };
  };
  const mix = async (kept: readonly Edit[]): Promise<Effect[]> => {
    const undone = edits.toUndo(all, kept);
    const made = all.flatMap((edit) => (undone.includes(edit) ? [] : [edit.digest])).join('');
    return inputs.map((input) => effectOf(made, input));
  };
  const cases = inputs.map((input) => ({ way: effectOf(letters, input).way, suspects: all }));
  const charges = await new Attribution(edits, all, cases, mix, mixtures).chargeAll();
  return charges.map((some) =>
    some.map((one) =>
      one.edits
        .map(({ digest }) => digest)
        .sort()
        .join(''),
    ),
  );
}

const has = (made: string, letter: string): number => Number(made.includes(letter));

test('each input goes to the edit that reproduces it, and a harmless edit gets none', async () => {
  const program: Program = (made, n) => (n === 1 ? has(made, 'a') : n === 2 ? has(made, 'c') : 0);
  expect(await charge('abc', program, [0, 1, 2])).toEqual([[], ['a'], ['c']]);
});

test('an edit is found under one that alters every result', async () => {
  const program: Program = (made, n) => 10 * has(made, 'a') + (n === 2 ? has(made, 'b') : 0);
  expect(await charge('ab', program, [1, 2])).toEqual([['a'], ['a', 'b']]);
});

test('the halves of a rewrite are one set, apart from the edit beside them', async () => {
  const program: Program = (made, n) =>
    has(made, 'a') !== has(made, 'b') ? 'crash' : n === 1 ? has(made, 'a') : n === 2 ? has(made, 'c') : 0;
  expect(await charge('abc', program, [0, 1, 2])).toEqual([[], ['ab'], ['c']]);
});

test('an edit that cannot be undone is not taken for the one beside it', async () => {
  const program: Program = (made, n) => has(made, n === 1 ? 'A' : 'b');
  expect(await charge('Ab', program, [1, 2])).toEqual([['A'], ['b']]);
});

test('one edit among many is found by halving', async () => {
  expect(await charge('abcdefghijklmnop', (made) => has(made, 'k'), [1], 9)).toEqual([['k']]);
});

test.each<[string, Program, number]>([
  ['no mixture loads', (made) => (made === '' ? 0 : made === 'abc' ? 1 : undefined), 20],
  ['none may be run', (made) => has(made, 'a'), 0],
])('all suspects answer for it where %s', async (_title, program, mixtures) => {
  expect(await charge('abc', program, [1], mixtures)).toEqual([['abc']]);
});
