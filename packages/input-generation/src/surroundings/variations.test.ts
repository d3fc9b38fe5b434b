import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import { times } from '../model/lists.js';
import { printInput } from '../print/print.js';
import { readInput } from '../read/recipes.js';
import type { Circumstance, Input } from '../recipe.js';
import { INTEGERS, signatureOf } from '../testing/signatures.js';
import { type Topic, Variations } from './variations.js';

const SIGNATURE = signatureOf({ n: INTEGERS });
const HOST: Input = { args: [1] };
const plain = () => createInputSource(SIGNATURE, { language: 'javascript', seed: 1 });

function drawn(topics: readonly Topic[], count: number): Input[] {
  const variations = new Variations(SIGNATURE, 'javascript', 1);
  for (const topic of topics) variations.learn(topic, HOST);
  const source = variations.around(plain());
  return times(count, () => source.draw());
}

const valuesIn = (inputs: readonly Input[]) =>
  inputs.flatMap(({ surroundings = [] }) => surroundings.map(({ value }) => value));

test('a function that reads nothing gets the inputs that it would get anyway', () => {
  const source = plain();
  expect(drawn([], 50)).toEqual(times(50, () => source.draw()));
});

test.each([
  ['a switch', 'MAINTENANCE', "env.MAINTENANCE === 'true'", [], ['', '0', '1', 'false', 'true']],
  ['a number, which gets no words', 'PAGES', 'Number(env.PAGES ?? 20)', [], ['', '0', '20', '7']],
  ['one with an example', 'MODE', "env.MODE === 'live'", ['demo'], ['', 'demo', 'live', 'sample']],
])('the values of %s', (_title, name, code, examples, values) => {
  const inputs = drawn([{ kind: 'variable', name, code, examples, atStart: false }], 100);
  expect([...new Set(valuesIn(inputs))].sort()).toEqual(values);
});

test('the inputs of one start follow each other, and starts are few', () => {
  const topics = times(30, (index): Topic => ({ kind: 'variable', name: `V${index}`, code: '', atStart: true }));
  const starts = drawn(topics, 2000).flatMap(({ surroundings }) => (surroundings ? JSON.stringify(surroundings) : []));
  const turns = starts.filter((start, index) => start !== starts[index - 1]);
  expect(turns).toEqual([...new Set(starts)]);
  expect(turns).toHaveLength(12);
});

const ALL: Circumstance[] = [
  { kind: 'argv', value: ['--top', '2'] },
  { kind: 'file', name: '~/.token', value: 'a\n' },
  { kind: 'instant', value: '2040-03-31T18:45:59.900Z' },
  { kind: 'variable', name: 'PORT', value: '' },
  { kind: 'zone', value: 'America/New_York' },
];

test('surroundings are stored, printed, and the first thing to go in shrinking', () => {
  const input = { ...HOST, surroundings: ALL };
  expect(readInput(JSON.parse(JSON.stringify(input)))).toEqual(input);
  expect(printInput(input, { language: 'javascript', name: 'f', kind: 'function' }).split('\n')).toEqual([
    '// given the command line ["--top", "2"]',
    '// given a file "~/.token" that holds "a\\n"',
    '// given the clock at 2040-03-31T18:45:59.900Z',
    '// given PORT="" in the environment',
    '// given TZ=America/New_York',
    'f(1);',
  ]);
  const simpler = [...new Variations(SIGNATURE, 'javascript', 1).around(plain()).shrink(input)];
  expect(simpler[0]).toEqual(HOST);
  expect(simpler).toContainEqual({ ...HOST, surroundings: ALL.with(1, { kind: 'file', name: '~/.token', value: '' }) });
});

test.each([
  '../secret',
  '/etc/passwd',
  '~/../a',
  '~//etc/passwd',
  'shop/cart.py',
  'lib/a.js/.',
  'C:\\a',
  'a\\..\\..\\b',
  '',
])('a stored file %j is refused', (name) => {
  expect(readInput({ args: [], surroundings: [{ kind: 'file', name, value: null }] })).toBeUndefined();
});
