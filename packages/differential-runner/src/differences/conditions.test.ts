import type { Input, Recipe, Signature } from '@confidence-scorer/input-generation';
import { expect, test } from '@jest/globals';
import { describeInputs } from './conditions.js';

const parameter = (name: string) =>
  ({ name, spec: { kind: 'anything' }, passing: 'position', origin: 'declared' }) as const;
const SIGNATURE: Signature = {
  forms: [{ access: 'call', parameters: [parameter('percent'), parameter('order')] }],
  definitions: {},
  examples: [],
  constants: { numbers: [20], strings: [], patterns: [] },
  caught: [],
};
const NOTES = ['', 'a', 'b', 'cc', 'ddd', 'e f'];
const order = (note: Recipe): Recipe => ({ $: 'object', entries: [['note', note]] });
const ALL = Array.from({ length: 41 }, (_, index) => index - 10).flatMap((n) => NOTES.map((note) => ({ n, note })));

test.each<[string, (n: number, note: string) => boolean]>([
  ['a negative `percent`', (n) => n < 0],
  ['`percent` of 20', (n) => n === 20],
  ['`percent` above 20', (n) => n > 20],
  ['an empty `order.note` and a negative `percent`', (n, note) => n < 0 && note === ''],
  ['every input tried', () => true],
  ['some inputs', (n) => n % 5 === 0],
])('%s', (when, shows) => {
  const inputs = (wanted: boolean): Input[] =>
    ALL.filter(({ n, note }) => shows(n, note) === wanted).map(({ n, note }) => ({ args: [n, order(note)] }));
  expect(describeInputs(inputs(true), inputs(false), SIGNATURE).when).toBe(when);
});
