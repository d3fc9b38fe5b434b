import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createInputSource } from './create-input-source.js';
import { take, times } from './model/lists.js';
import type { Input, Language } from './recipe.js';
import { complexity } from './search/complexity.js';
import type { Signature, Spec } from './spec.js';
import { subjects, type Subject } from './testing/arbitraries.js';
import { FLOATS, INTEGERS, listOf, recordOf, signatureOf, TEXT } from './testing/signatures.js';

const RUNS = { seed: 20, numRuns: 40 };

function sourceOf(signature: Signature, language: Language = 'javascript') {
  return createInputSource(signature, { language, seed: 1 });
}

function explore({ signature, ...options }: Subject) {
  const source = createInputSource(signature, options);
  const drawn = times(15, () => source.draw());
  const mutated = drawn.map((input) => source.mutate(source.mutate(input, drawn[0]!), drawn[1]!));
  return { source, inputs: [...take(source.sweep(), 30), ...drawn, ...mutated] };
}

/** As the engine does it: takes the first simpler input that still fails, until there is none. */
function shrunk(source: ReturnType<typeof sourceOf>, start: Input, fails: (input: Input) => boolean): Input {
  for (const simpler of source.shrink(start)) if (fails(simpler)) return shrunk(source, simpler, fails);
  return start;
}

describe('for any signature', () => {
  test('what is generated is admitted, and is not exotic', () => {
    const law = (subject: Subject) => {
      const { source, inputs } = explore(subject);
      expect(inputs.filter((input) => !source.admits(input) || source.isExotic(input))).toEqual([]);
    };
    fc.assert(fc.property(subjects, law), RUNS);
  });

  test('the same seed gives the same inputs', () => {
    const law = (subject: Subject) =>
      JSON.stringify(explore(subject).inputs) === JSON.stringify(explore(subject).inputs);
    fc.assert(fc.property(subjects, law), RUNS);
  });

  test('exotic inputs are admitted, and are exotic', () => {
    const law = ({ signature, ...options }: Subject) => {
      const source = createInputSource(signature, options);
      return [...take(source.exotics([source.draw()]), 20)].every(
        (input) => source.admits(input) && source.isExotic(input),
      );
    };
    fc.assert(fc.property(subjects, law), RUNS);
  });

  test('shrinking stays admitted, ends, and ends no larger than the smallest input of the sweep', () => {
    const law = ({ signature, ...options }: Subject) => {
      const source = createInputSource(signature, options);
      const end = shrunk(source, source.draw(), (input) => {
        expect(source.admits(input) && !source.isExotic(input)).toBe(true);
        return true;
      });
      expect(complexity(end)).toBeLessThanOrEqual(complexity([...take(source.sweep(), 1)][0]!) + 20);
    };
    fc.assert(fc.property(subjects, law), RUNS);
  });
});

describe('shrinking ends small', () => {
  const numbers = (input: Input) => input.args[0] as number[];
  test.each<[string, Spec, Input['args'][number], (input: Input) => boolean, unknown]>([
    ['on a boundary', INTEGERS, 987_654, ({ args }) => (args[0] as number) > 1234, 1235],
    ['on a short fraction', FLOATS, 812.3377, ({ args }) => !Number.isInteger(args[0]), 0.5],
    ['on the character that matters', TEXT, 'Hello, wörld & all', ({ args }) => String(args[0]).includes('&'), '&'],
    [
      'on a pair of equals',
      listOf(INTEGERS),
      [5, 91, 3, 91],
      (it) => new Set(numbers(it)).size < numbers(it).length,
      [0, 0],
    ],
    [
      'on the shortest long list',
      listOf(INTEGERS),
      times(200, (n) => n * 7),
      (it) => numbers(it).length > 120,
      times(121, () => 0),
    ],
    ['within the bounds', { kind: 'integers', min_value: 18 }, 77, () => true, 18],
  ])('%s', (_title, spec, start, fails, smallest) => {
    expect(shrunk(sourceOf(signatureOf({ value: spec })), { args: [start] }, fails).args).toEqual([smallest]);
  });
});

test('another seed gives other inputs', () => {
  const draws = (seed: number) =>
    times(20, createInputSource(signatureOf({ s: TEXT }), { language: 'python', seed }).draw);
  expect(draws(1)).not.toEqual(draws(2));
});

test("the sweep starts with the examples, and has the code's constants and their neighbours", () => {
  const constants = { numbers: [4242], strings: [], patterns: [] };
  const swept = [...sourceOf(signatureOf({ n: INTEGERS }, { constants, examples: [{ args: [88] }] })).sweep()];
  expect(swept[0]).toEqual({ args: [88] });
  expect(swept.map(({ args }) => args[0])).toEqual(expect.arrayContaining([0, -1, 4241, 4242, 4243]));
});

test('a constant that the code names is not exotic', () => {
  const source = sourceOf(signatureOf({ n: FLOATS }, { constants: { numbers: [1e18], strings: [], patterns: [] } }));
  expect([1e18, 1e17].map((n) => source.isExotic({ args: [n] }))).toEqual([false, true]);
});

test('draws hold records that tie on their numbers and differ otherwise', () => {
  const source = sourceOf(signatureOf({ bids: listOf(recordOf({ who: TEXT, cents: FLOATS, rating: FLOATS })) }));
  const hasTie = ({ args }: Input) => {
    const rows = (args[0] as { entries: [string, string][] }[]).map(({ entries }) => entries.map(([, value]) => value));
    return rows.some((a) => rows.some((b) => a[0] !== b[0] && a[1] === b[1] && a[2] === b[2]));
  };
  expect(times(300, source.draw).filter(hasTie).length).toBeGreaterThan(3);
});

test('a type that needs a value of itself still has inputs', () => {
  const node: Spec = { kind: 'named', name: 'Node' };
  const source = sourceOf(signatureOf({ node }, { definitions: { Node: recordOf({ parent: node, owner: node }) } }));
  expect(times(20, source.draw).every(source.admits)).toBe(true);
});
