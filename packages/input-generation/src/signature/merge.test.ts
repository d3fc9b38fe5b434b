import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createInputSource } from '../create-input-source.js';
import { times } from '../model/lists.js';
import { printInput } from '../print/print.js';
import type { Language } from '../recipe.js';
import type { InstanceSpec, Parameter, Signature, Spec } from '../spec.js';
import { subjects } from '../testing/arbitraries.js';
import { FLOATS, INTEGERS, listOf, parametersOf, recordOf, signatureOf, TEXT } from '../testing/signatures.js';
import { mergeSignatures } from './merge.js';
import { referencesOf } from './references.js';

const named = (name: string): Spec => ({ kind: 'named', name });
const inPython = (specs: Record<string, Spec>) => parametersOf(specs, { passing: 'either' });

function methodOf(parameters: Parameter[], module = 'cart.ts', members = ['add']): Signature {
  const receiver: InstanceSpec = {
    kind: 'instances',
    makers: [{ maker: { module, name: 'Cart' }, parameters }],
    members: members.map((name) => ({ name, access: 'call', parameters: [] })),
  };
  return signatureOf({}, { receiver });
}

/** The plainest input, as each side runs it. */
function plainCalls(base: Signature, head: Signature, language: Language = 'javascript'): string[] {
  const [input] = createInputSource(mergeSignatures(base, head).signature, { language, seed: 0 }).sweep();
  const name = base.receiver ? 'Cart.pay' : 'f';
  return (['base', 'head'] as const).map((side) =>
    printInput({ ...input!, later: [] }, { language, name, kind: 'method', side }),
  );
}

test.each<[string, Record<string, Spec>, Record<string, Spec>, boolean]>([
  ['a new optional parameter', { a: TEXT }, { a: TEXT, 'b?': TEXT }, true],
  ['a renamed parameter', { a: TEXT }, { b: TEXT }, true],
  ['a wider type', { a: INTEGERS }, { a: { kind: 'one_of', options: [FLOATS, TEXT] } }, true],
  ['a new required parameter', { a: TEXT }, { a: TEXT, b: TEXT }, false],
  ['a parameter that is no longer optional', { 'a?': TEXT }, { a: TEXT }, false],
  ['a removed parameter', { a: TEXT, b: TEXT }, { b: TEXT }, false],
  ['swapped parameters', { a: TEXT, b: TEXT }, { b: TEXT, a: TEXT }, false],
  ['another type', { a: TEXT }, { a: recordOf({ a: TEXT }) }, false],
])('whether old calls fit %s', (_title, base, head, fits) => {
  const merged = mergeSignatures(signatureOf(base), signatureOf(head));
  expect(merged.fits).toBe(fits);
  expect(merged.signature.forms).toEqual(signatureOf(base).forms);
});

test('a newly required field goes to both sides, even in a renamed recursive type, and a new optional one to neither', () => {
  const base = signatureOf({ a: named('Old') }, { definitions: { Old: recordOf({ more: listOf(named('Old')) }) } });
  const fields = { more: listOf(named('New')), price: named('Price'), note: TEXT };
  const head = signatureOf({ a: named('New') }, { definitions: { New: recordOf(fields, ['note']), Price: INTEGERS } });
  const source = createInputSource(mergeSignatures(base, head).signature, { language: 'javascript', seed: 0 });
  const inputs = times(30, source.draw);
  expect(inputs.every(createInputSource(head, { language: 'javascript', seed: 0 }).admits)).toBe(true);
  expect(JSON.stringify(inputs)).not.toContain('note');
});

test("a constructor's parameter of one side goes to that side alone", () => {
  const base = methodOf(parametersOf({ old: INTEGERS, name: TEXT }));
  const head = methodOf(parametersOf({ name: TEXT, flag: { kind: 'booleans' }, 'more?': TEXT }));
  expect(plainCalls(base, head)).toEqual(['new Cart(2, "beta").pay()', 'new Cart("beta", true).pay()']);
});

test('a reordered constructor is called by keyword in Python, and cannot be shared in JavaScript', () => {
  const [before, after] = [
    { a: INTEGERS, b: TEXT },
    { b: TEXT, a: INTEGERS },
  ];
  expect(plainCalls(methodOf(inPython(before)), methodOf(inPython(after)), 'python')[1]).toBe(
    "Cart(a=2, b='beta').pay()",
  );
  const { signature } = mergeSignatures(methodOf(parametersOf(before)), methodOf(parametersOf(after)));
  expect(signature.unbuildable).toContain('no way to make an instance');
});

test('a moved class is followed, and a member that the head lacks is dropped', () => {
  const { signature } = mergeSignatures(methodOf([], 'a.ts', ['add', 'gone']), methodOf([], 'b.ts', ['add', 'new']));
  expect(referencesOf(signature)).toEqual([{ module: 'a.ts', name: 'Cart', headModule: 'b.ts' }]);
  expect(signature.receiver?.members.map(({ name }) => name)).toEqual(['add']);
});

test('constants and examples are pooled', () => {
  const side = (n: number) =>
    signatureOf(
      { n: INTEGERS },
      { constants: { numbers: [0, n], strings: [], patterns: [] }, examples: [{ args: [n] }] },
    );
  const { signature } = mergeSignatures(side(1), side(2));
  expect([signature.constants.numbers, signature.examples]).toEqual([
    [0, 1, 2],
    [{ args: [1] }, { args: [2] }],
  ]);
});

test('an unchanged signature fits, and admits what it did', () => {
  const law = fc.property(subjects, ({ signature, ...options }) => {
    const merged = mergeSignatures(signature, structuredClone(signature));
    const [before, after] = [createInputSource(signature, options), createInputSource(merged.signature, options)];
    expect(merged.fits).toBe(true);
    expect(times(5, before.draw).filter((input) => !after.admits(input))).toEqual([]);
    expect(times(5, after.draw).filter((input) => !before.admits(input))).toEqual([]);
  });
  fc.assert(law, { seed: 2, numRuns: 80 });
});
