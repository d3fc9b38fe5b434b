import { expect, test } from '@jest/globals';
import { EMPTY_SIGNATURE } from '../javascript/unbuildable.js';
import type { Call, Recipe } from '../recipe.js';
import type { Parameter, Signature, Spec } from '../spec.js';
import { mergeSignatures } from './merge.js';
import { Wiring } from './wiring.js';

const TEXT: Spec = { kind: 'text' };
const STORE: Recipe = { $: 'reference', to: { module: 'store.py', name: 'store' } };
const self = { module: 'a.py', name: 'save' };
const parameter = (name: string, spec = TEXT): Parameter => ({ name, spec, passing: 'either', origin: 'declared' });
const taking = (...parameters: Parameter[]): Signature => ({
  ...EMPTY_SIGNATURE,
  forms: [{ access: 'call', parameters }],
});
const [old, present] = [taking(parameter('text')), taking(parameter('store'), parameter('text'))];

function merged(base: Signature, head: Signature, calls: Call[], addsArguments = true) {
  const wired = new Wiring(base, head, { self, addsArguments }).apply([calls]);
  const { signature, fits } = mergeSignatures(wired.base, wired.head);
  return { fits, parameters: signature.forms[0]?.parameters };
}

test.each<[string, Call]>([
  ['by position', { args: [STORE, { $: 'hole' }] }],
  ['by name', { args: [], kwargs: [['store', STORE]] }],
])('a new parameter gets what a caller passes %s, in the head alone', (_title, call) => {
  expect(merged(old, present, [call])).toMatchObject({
    fits: true,
    parameters: [{ name: 'store', only: 'head', spec: { kind: 'sampled_from', values: [STORE] } }, { name: 'text' }],
  });
});

test.each<[string, Call[], boolean]>([
  ['nothing calls it', [], true],
  ['a caller was forgotten', [{ args: [STORE, 'a'] }, { args: [], kwargs: [['text', 'a']] }], true],
  ['a caller does not spell the value out', [{ args: [[{ $: 'hole' }], 'a'] }], true],
  ['it has callers outside the repository', [{ args: [STORE, 'a'] }], false],
])('old calls still do not fit where %s', (_title, calls, addsArguments) => {
  expect(merged(old, present, calls, addsArguments).fits).toBe(false);
});

test('a new field gets what callers pass, and the old ones stay free', () => {
  const options = (fields: Record<string, Spec>) => taking(parameter('options', { kind: 'records', fields }));
  const passed: Recipe = { $: 'object', entries: Object.entries({ name: 'a', unit: 'kg' }) };
  const { parameters } = merged(options({ name: TEXT }), options({ name: TEXT, unit: TEXT }), [{ args: [passed] }]);
  expect(parameters?.[0]?.spec).toMatchObject({
    fields: { name: TEXT, unit: { kind: 'sampled_from', values: ['kg'] } },
  });
});

test('no caller is looked for where a parameter was only renamed', () => {
  expect(new Wiring(old, taking(parameter('body')), { self, addsArguments: true }).callees).toEqual([]);
});
