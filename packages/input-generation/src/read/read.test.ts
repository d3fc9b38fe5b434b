import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createInputSource } from '../create-input-source.js';
import { take, times } from '../model/lists.js';
import { printInput } from '../print/print.js';
import { subjects } from '../testing/arbitraries.js';
import { INTEGERS, listOf, recordOf, signatureOf, TEXT } from '../testing/signatures.js';
import { readInput } from './recipes.js';
import { readSignature } from './specs.js';
import { SETTINGS } from './vocabulary.js';
import { readSpec } from './written-spec.js';

const SEED = 6;
const viaJson = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

describe('readSpec', () => {
  test.each<[unknown, unknown]>([
    ['integers', INTEGERS],
    [
      { type: 'Int', min: '0', maxValue: 9 },
      { kind: 'integers', min_value: 0, max_value: 9 },
    ],
    [{ strategy: 'floats', min_value: null, allow_nan: false }, { kind: 'floats' }],
    [{ integers: { min_value: 1 } }, { kind: 'integers', min_value: 1 }],
    [
      { kind: 'lists', elements: 'text', max_size: 3 },
      { ...listOf(TEXT), max_size: 3 },
    ],
    [{ lists: { kind: 'text' } }, listOf(TEXT)],
    [{ sampled_from: ['a', { b: 1 }] }, { kind: 'sampled_from', values: ['a', { $: 'object', entries: [['b', 1]] }] }],
    [{ just: 5 }, { kind: 'sampled_from', values: [5] }],
    [{ oneOf: ['str', null] }, { kind: 'one_of', options: [TEXT, { kind: 'none' }] }],
    [
      { kind: 'text', alphabet: 'a-' },
      { kind: 'text', pattern: '^[a\\-]*$' },
    ],
    [{ kind: 'decimals' }, { kind: 'scalars', type: 'decimal' }],
    [
      { type: 'object', properties: { a: 'int', b: 'str' }, required: ['a'] },
      recordOf({ a: INTEGERS, b: TEXT }, ['b']),
    ],
    [{ kind: 'records', fields: { kind: 'text' } }, recordOf({ kind: TEXT })],
  ])('reads %j', (json, spec) => {
    expect(readSpec(json)).toEqual({ spec });
  });

  test.each<[unknown, string]>([
    [{ kind: 'lists', elements: { kind: 'eval' } }, 'at elements: unknown kind "eval"; the kinds are integers, floats'],
    [{ kind: 'integers', max_vlaue: 3 }, 'integers has no setting "max_vlaue"; it has min_value, max_value'],
    [{ kind: 'integers', min_value: 'low' }, 'at min_value: expected a number, but found "low"'],
    [{ kind: 'floats', min_value: 2, max_value: 1 }, 'min_value is above max_value'],
    [{ kind: 'one_of', options: ['text', { kind: 'text', pattern: '(' }] }, 'at options[1]: the pattern is not'],
    [{ kind: 'sampled_from', values: [] }, 'at least one value'],
    [{ kind: 'lists', min_size: 1000, elements: { kind: 'lists', min_size: 1000 } }, 'too large'],
    [{ min_value: 1, max_value: 2 }, '"kind" is missing'],
    [7, 'expected a spec'],
  ])('refuses %j', (json, problem) => {
    expect(readSpec(json)).toEqual({ problem: expect.stringContaining(problem) });
  });

  test('names its limits, on a spec that holds itself and on one that aliases multiply', () => {
    const endless: Record<string, unknown> = { kind: 'lists' };
    endless.elements = endless;
    const wide = times(12, () => 0).reduce<unknown>(
      (inner) => ({ kind: 'one_of', options: times(10, () => inner) }),
      'text',
    );
    expect(readSpec(endless)).toEqual({ problem: expect.stringContaining('more than 32 levels') });
    expect(readSpec(wide)).toEqual({ problem: expect.stringContaining('more than 20000 parts') });
  });

  test('whatever it is given, it refuses or gives a spec from which inputs can be drawn', () => {
    const kinds = fc.constantFrom(...Object.keys(SETTINGS), 'sets', 'just', 'dates', 'constructor', 'named');
    const settings = fc.constantFrom(...Object.values(SETTINGS).flatMap(Object.keys), 'examples', '__proto__');
    const odd = fc.constantFrom(0, 3, -1, 1e308, 2.5, NaN, 5000, true, '', '(a+)+$', 'a{9999999}', 'set', 'self');
    const { json } = fc.letrec((tie) => ({
      json: fc.oneof(
        { maxDepth: 4 },
        kinds,
        tie('spec'),
        tie('spec'),
        fc.dictionary(kinds, tie('value'), { maxKeys: 1 }),
      ),
      value: fc.oneof(
        { maxDepth: 4 },
        odd,
        fc.jsonValue({ maxDepth: 1 }),
        tie('json'),
        fc.array(tie('json'), { maxLength: 2 }),
      ),
      spec: fc.constantFrom(...Object.entries(SETTINGS)).chain(([kind, own]) => {
        const keys = fc.oneof({ arbitrary: fc.constantFrom('examples', ...Object.keys(own)), weight: 9 }, settings);
        return fc.dictionary(keys, tie('value'), { maxKeys: 2 }).map((given) => ({ ...given, kind }));
      }),
    }));
    const outcomes = fc.sample(json, { seed: SEED, numRuns: 1500 }).map((given, seed) => {
      const reading = readSpec(given);
      if ('problem' in reading) return 'refused';
      const source = createInputSource(signatureOf({ value: reading.spec }), {
        language: seed % 2 ? 'python' : 'javascript',
        seed,
      });
      expect([source.draw(), ...take(source.sweep(), 2)].map(({ args }) => args.length)).not.toContain(0);
      return 'read';
    });
    expect(new Set(outcomes)).toEqual(new Set(['read', 'refused']));
  });
});

/** The JSON with its part at one position replaced. */
function damaged(json: unknown, position: number, junk: unknown): unknown {
  let parts = 0;
  JSON.stringify(json, (_key, value: unknown) => (parts++, value));
  let left = position % parts;
  return JSON.parse(JSON.stringify(json, (_key, value: unknown) => (left-- === 0 ? junk : value)));
}

describe('readSignature and readInput', () => {
  test('give back what was stored', () => {
    const law = fc.property(subjects, ({ signature, ...options }) => {
      const input = createInputSource(signature, { ...options, replies: true }).draw();
      expect(readSignature(viaJson(signature))).toEqual(signature);
      expect(readInput(viaJson(input))).toEqual(input);
    });
    fc.assert(law, { seed: SEED, numRuns: 60 });
  });

  test('refuse what is damaged, or give something that can be used', () => {
    const law = fc.property(
      subjects,
      fc.nat(),
      fc.jsonValue({ maxDepth: 1 }),
      ({ signature, ...options }, position, junk) => {
        const read = readSignature(damaged(signature, position, junk));
        const input = readInput(damaged(createInputSource(signature, options).draw(), position, junk));
        if (read) expect(createInputSource(read, options).draw().args).toBeInstanceOf(Array);
        if (input) expect(printInput(input, { ...options, name: 'Cart.add', kind: 'method' })).toContain('add');
      },
    );
    fc.assert(law, { seed: SEED, numRuns: 300 });
  });

  test('drop keys that they do not know, and refuse endless nesting', () => {
    const deep = times(100_000, () => 0).reduce<unknown>((inner) => [inner], 0);
    expect(readInput({ args: [1], run: 'x' })).toEqual({ args: [1] });
    expect(readInput({ args: [{ $: 'binary', as: 'Function', values: [] }] })).toBeUndefined();
    expect(readInput({ args: deep })).toBeUndefined();
  });
});
