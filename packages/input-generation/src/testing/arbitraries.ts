import fc from 'fast-check';
import type { Language } from '../recipe.js';
import type { InstanceSpec, Parameter, Signature, Spec } from '../spec.js';
import { INTEGERS, listOf, recordOf, signatureOf, TEXT } from './signatures.js';

const SCALARS = {
  javascript: ['datetime', 'url', 'regexp', 'symbol'],
  python: ['date', 'datetime', 'time', 'timedelta', 'decimal', 'fraction', 'complex', 'uuid', 'path'],
} as const;
const LIST_FORMS = {
  javascript: [undefined, undefined, 'set', 'iterator', 'async-iterator'],
  python: [undefined, undefined, 'tuple', 'iterator'],
} as const;
const TREE: Spec = { kind: 'named', name: 'Tree' };
const DEFINITIONS = {
  Tree: recordOf({ label: TEXT, children: listOf(TREE), next: { kind: 'one_of', options: [TREE, { kind: 'none' }] } }),
};

function leaves(language: Language): fc.Arbitrary<Spec> {
  return fc.oneof(
    fc.constantFrom<Spec>(
      ...(['integers', 'floats', 'text', 'binary', 'booleans', 'none', 'anything'] as const).map((kind) => ({ kind })),
      { kind: 'text', pattern: '^[A-Z]{2}-\\d+$' },
      { kind: 'text', min_size: 2, max_size: 4 },
      { kind: 'sampled_from', values: ['a', 2, null] },
      { kind: 'anything', examples: [[1], 'x'] },
      { kind: 'errors', class: { module: '', name: language === 'python' ? 'ValueError' : 'RangeError' } },
      { kind: 'lists', elements: INTEGERS, as: 'set', min_size: 2 },
      TREE,
    ),
    fc
      .tuple(fc.constantFrom('integers', 'floats'), fc.integer({ min: -500, max: 500 }), fc.nat(50))
      .map(([kind, min_value, spread]) => ({ kind, min_value, max_value: min_value + spread })),
    fc.constantFrom(...SCALARS[language]).map((type): Spec => ({ kind: 'scalars', type })),
  );
}

function parameters(spec: fc.Arbitrary<Spec>, language: Language): fc.Arbitrary<Parameter[]> {
  const passing = language === 'python' ? 'either' : 'position';
  return fc.tuple(fc.array(spec, { maxLength: 3 }), fc.nat(3), fc.boolean()).map(([specs, required, rest]) =>
    specs.map((one, index) => ({
      name: `p${index}`,
      spec: one,
      passing: rest && index === 2 ? 'rest' : passing,
      origin: 'declared',
      ...(index >= required && { optional: true }),
    })),
  );
}

function instances(spec: fc.Arbitrary<Spec>, language: Language): fc.Arbitrary<InstanceSpec> {
  return fc.tuple(parameters(spec, language), parameters(spec, language)).map(([made, added]) => ({
    kind: 'instances',
    makers: [{ maker: { module: 'cart', name: 'Cart' }, parameters: made }],
    members: [
      { name: 'add', access: 'call', parameters: added },
      { name: 'total', access: 'get', parameters: [] },
    ],
  }));
}

function specs(language: Language, depth: number): fc.Arbitrary<Spec> {
  if (depth === 0) return leaves(language);
  const inner = specs(language, depth - 1);
  const callback = fc
    .tuple(inner, fc.boolean())
    .map(([returns, async]): Spec => ({ kind: 'callbacks', returns, async }));
  return fc.oneof(
    { arbitrary: leaves(language), weight: 4 },
    fc
      .tuple(inner, fc.constantFrom(...LIST_FORMS[language]))
      .map(([elements, as]): Spec => ({ kind: 'lists', elements, ...(as && { as }) })),
    fc.array(inner, { maxLength: 3 }).map((elements): Spec => ({ kind: 'tuples', elements })),
    fc.array(inner, { minLength: 1, maxLength: 3 }).map((options): Spec => ({ kind: 'one_of', options })),
    fc
      .tuple(fc.constantFrom(TEXT, INTEGERS), inner)
      .map(([keys, values]): Spec => ({ kind: 'dictionaries', keys, values })),
    fc.tuple(inner, inner).map(([id, note]) => recordOf({ id, note }, ['note'])),
    callback,
    callback.map((next): Spec => ({
      kind: 'collaborators',
      name: 'Store',
      members: { next, find: next, save: { kind: 'callbacks' } },
    })),
    instances(inner, language),
  );
}

export interface Subject {
  readonly signature: Signature;
  readonly language: Language;
  readonly seed: number;
}

/** Signatures of every kind, in one language. */
export function subjectsIn(language: Language): fc.Arbitrary<Subject> {
  const constants = { numbers: [7, 0.5], strings: ['id', ', '], patterns: [{ source: 'v\\d+', flags: '' }] };
  return fc
    .tuple(
      parameters(specs(language, 2), language),
      fc.option(instances(specs(language, 1), language), { freq: 2 }),
      fc.nat(),
    )
    .map(([given, receiver, seed]) => ({
      signature: signatureOf(given, { constants, definitions: DEFINITIONS, ...(receiver && { receiver }) }),
      language,
      seed,
    }));
}

export const subjects = fc.oneof(subjectsIn('javascript'), subjectsIn('python'));
