import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import { printInput } from '../print/print.js';
import type { Input, Recipe } from '../recipe.js';
import type { Parameter, Signature } from '../spec.js';
import { mergeSignatures } from './merge.js';

const classOf = (field: string) => ({ module: `written_${field}`, name: 'C', source: `class C:\n    ${field} = 0` });
const instance = (field: string): Recipe => ({ $: 'instance', maker: classOf(field), args: [1], steps: [] });
const call = (field: string): Input => ({ args: [instance(field)] });

function signature(parameter: Pick<Parameter, 'spec' | 'origin'>, ...written: Input[]): Signature {
  return {
    forms: [{ access: 'call', parameters: [{ name: 'item', passing: 'either', ...parameter }] }],
    ...{ definitions: {}, examples: [], caught: [], written },
    constants: { numbers: [], strings: [], patterns: [] },
  };
}

const UNKNOWN = { spec: { kind: 'anything' }, origin: 'guessed' } as const;
const DECLARED = { spec: { kind: 'records', fields: {}, as: 'instance' }, origin: 'declared' } as const;

test.each([
  ['a new call comes first, and one that the change removed is gone', UNKNOWN, ['added', 'kept']],
  ['a declared type takes only what the base was given too', DECLARED, ['kept']],
])('%s', (_title, parameter, fields) => {
  const base = signature(parameter, call('kept'), call('removed'));
  const merged = mergeSignatures(base, signature(parameter, call('kept'), call('added'))).signature;
  expect(merged.examples).toEqual(fields.map(call));
  expect(JSON.stringify(merged)).not.toContain('removed');
});

test('an instance is made with other values of the kinds shown', () => {
  const both = signature(UNKNOWN, call('x'));
  const source = createInputSource(mergeSignatures(both, both).signature, { language: 'python', seed: 1 });
  const calls = [...source.sweep()].map((input) =>
    printInput(input, { language: 'python', name: 'f', kind: 'function' }),
  );
  expect(calls).toContain('class C:\n    x = 0\nf(C(-1))');
  expect(calls.filter((text) => !/f\(C\(-?\d+\)\)$/.test(text))).toEqual([]);
});

test('two classes of one name are printed apart', () => {
  const text = printInput(
    { args: [instance('x'), instance('y')] },
    { language: 'python', name: 'f', kind: 'function' },
  );
  expect(text.split('\n').slice(2)).toEqual([
    ...['def define_others2():', '    class C:', '        y = 0', '    return locals()', 'others2 = define_others2()'],
    "f(C(1), others2['C'](1))",
  ]);
});
