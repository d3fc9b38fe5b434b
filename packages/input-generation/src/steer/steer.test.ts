import { describe, expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import type { Input } from '../recipe.js';
import type { Spec } from '../spec.js';
import { FLOATS, INTEGERS, listOf, recordOf, signatureOf, TEXT } from '../testing/signatures.js';
import { runGuard, type Guard } from '../testing/traced.js';

const BUDGET = 64;
const SEEDS = [1, 2, 3];
const DATES: Spec = { kind: 'scalars', type: 'datetime' };
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

type Row = [title: string, parameters: Record<string, Spec>, guard: Guard, constants?: (string | number)[]];

const NUMBERS: Row[] = [
  ['a constant', { n: INTEGERS }, (p, n: number) => p.eq(1, n, 7304519)],
  ['a linear function', { n: INTEGERS }, (p, n: number) => p.eq(1, n * 7 + 3, 987654)],
  ['a square', { n: INTEGERS }, (p, n: number) => p.eq(1, n * n, 1234 ** 2)],
  ['a quotient that is rounded down', { n: INTEGERS }, (p, n: number) => p.eq(1, Math.floor(n / 1000), 7777)],
  ['a fraction', { x: FLOATS }, (p, x: number) => p.eq(1, x * 4, 1001)],
  ['a remainder', { n: INTEGERS }, (p, n: number) => p.eq(1, (n * 31 + 7) % 9973, 4242), [31, 7, 9973, 4242]],
  ['just above a boundary', { n: INTEGERS }, (p, n: number) => p.lt(1, 38_000_000, n + 613) && n === 37_999_388],
  ['a sum over a list', { ns: listOf(INTEGERS) }, (p, ns: number[]) => p.eq(1, sum(ns), 55_555)],
  ['a long list', { ns: listOf(INTEGERS) }, (p, ns: number[]) => p.lt(1, 333, ns.length)],
  [
    'a product of fields',
    { lines: listOf(recordOf({ cents: INTEGERS, count: INTEGERS })) },
    (p, lines: { cents: number; count: number }[]) => {
      const total = sum(lines.map(({ cents, count }) => cents * count));
      return p.lt(1, 50_000, total) && p.lt(2, total, 50_020);
    },
  ],
  [
    'a sum of two that are each guarded',
    { start: FLOATS, length: FLOATS },
    (p, start: number, length: number) =>
      !p.lt(1, length, 15) && !p.lt(2, 240, length) && !p.lt(3, start, 540) && p.eq(4, start + length, 1080),
  ],
  [
    'three guards, of which one is computed early',
    { origin: TEXT, code: FLOATS, kilos: FLOATS },
    (p, origin: string, code: number, kilos: number) => {
      const within = p.lt(1, 340, kilos) && p.lt(2, kilos, 355);
      return p.eq(3, origin, 'NZ') && p.eq(4, code, 20441) && within;
    },
  ],
  ['days between dates', { from: DATES, to: DATES }, (p, from: Date, to: Date) => p.eq(1, (+to - +from) / 864e5, 400)],
  ['parts of a date', { on: DATES }, (p, on: Date) => p.eq(1, on.getUTCMonth(), 10) && p.eq(2, on.getUTCDate(), 27)],
];

const TEXTS: Row[] = [
  ['trimmed and in lower case', { s: TEXT }, (p, s: string) => p.eq(1, s.trim().toLowerCase(), 'open sesame')],
  ['a slice in upper case', { s: TEXT }, (p, s: string) => p.eq(1, s.slice(2).toUpperCase(), 'XQZ')],
  ['a character code', { s: TEXT }, (p, s: string) => p.eq(1, s.charCodeAt(1), 0x2603)],
  [
    'a number, a prefix, a suffix and a length',
    { n: INTEGERS, s: TEXT },
    (p, n: number, s: string) =>
      p.eq(1, n, 69703) &&
      p.text(2, s, 'startsWith', 'RF18') &&
      p.text(3, s, 'endsWith', '.eu') &&
      p.eq(4, s.length, 31),
  ],
  [
    'a length, and then a pattern, a suffix and a part that must not change it',
    { s: TEXT },
    (p, s: string) =>
      p.eq(1, s.length, 48) &&
      p.match(2, s, /^urn:shop:/) &&
      p.text(3, s, 'endsWith', '.json') &&
      p.text(4, s, 'includes', '/eu/'),
  ],
  [
    'a long prefix, a short suffix, and one of two lengths',
    { s: TEXT },
    (p, s: string) =>
      p.text(1, s, 'startsWith', 'whsec_production_') && p.text(2, s, 'endsWith', '==') && p.has(3, s.length, [21, 64]),
  ],
  [
    'a wildcard that must agree with another text',
    { host: TEXT, rule: TEXT },
    (p, host: string, rule: string) => p.text(1, rule, 'startsWith', '*.') && host !== '' && rule.slice(2) === host,
    ['*.'],
  ],
  [
    'separated fields',
    { s: TEXT },
    (p, s: string) => {
      const fields = p.split(1, s, ',');
      const isMove = p.eq(2, fields.length, 8) && p.eq(3, fields[0], 'MOVE');
      return isMove && p.match(4, fields[3]!, /^[A-F]{3}\d$/) && p.eq(5, fields[4]!.trim(), 'out');
    },
  ],
  [
    'numbers in a version',
    { s: TEXT },
    (p, s: string) => {
      const parts = p.split(1, s, '.').map((part) => Number(p.parses(2, part, 'integer')));
      return parts.length === 3 && !parts.some(Number.isNaN) && p.eq(3, parts[0], 4) && p.eq(4, parts[1], 70);
    },
  ],
  [
    'the groups of a pattern',
    { s: TEXT },
    (p, s: string) => {
      const found = p.match(1, s, /^(\d{4})-(\d{2})-(\d{2})$/);
      return found && p.eq(2, Number(found[2]), 2) && p.eq(3, Number(found[3]), 29);
    },
  ],
  [
    'a URL',
    { s: TEXT },
    (p, s: string) => {
      const url = new URL(p.parses(1, s, 'url'));
      return p.eq(2, url.hostname, 'docs.example.com') && p.text(3, url.pathname, 'startsWith', '/share/');
    },
  ],
  [
    'fields of JSON',
    { s: TEXT },
    (p, s: string) => {
      const event = JSON.parse(p.parses(1, s, 'json'));
      return p.eq(2, event.type, 'charge.refunded') && typeof event.amount === 'number' && p.lt(3, event.amount, -70);
    },
    ['type', 'amount', 'number'],
  ],
  [
    'keys of JSON that only look-ups name',
    { s: TEXT },
    (p, s: string) => {
      const event = JSON.parse(p.parses(1, s, 'json'));
      return (
        p.has(2, 'kind', Object.keys(event)) && p.eq(3, event.kind, 'refund') && p.has(4, 'why', Object.keys(event))
      );
    },
  ],
  [
    'nested JSON',
    { s: TEXT },
    (p, s: string) => p.eq(2, JSON.parse(p.parses(1, s, 'json')).data.id, 'evt_9'),
    ['data', 'id'],
  ],
];

const LOOK_UPS: Row[] = [
  ['a key of a table', { s: TEXT }, (p, s: string) => p.has(1, s.toUpperCase(), ['CHF', 'JPY']) && s !== 'CHF'],
  [
    'a key that a dictionary lacks',
    { headers: { kind: 'dictionaries', keys: TEXT, values: TEXT } },
    (p, headers: Record<string, string>) =>
      p.has(1, 'x-mode', Object.keys(headers)) && p.eq(2, headers['x-mode'], 'dry'),
  ],
  [
    'twelve keys that a loop asks for, one after another',
    { row: { kind: 'dictionaries', keys: TEXT, values: INTEGERS } },
    (p, row: Record<string, number>) => [...Array(12).keys()].every((month) => p.has(1, `m${month}`, Object.keys(row))),
  ],
  ['a member of a list', { roles: listOf(TEXT) }, (p, roles: string[]) => p.has(1, 'auditor', roles)],
  [
    'an optional field',
    { o: recordOf({ mode: TEXT }, ['mode']) },
    (p, o: { mode?: string }) => p.eq(1, o.mode, 'turbo'),
  ],
  [
    'the bytes that a file starts with',
    { data: { kind: 'binary', as: 'Buffer' } },
    (p, data: Buffer) => p.eq(1, data[0], 0x89) && p.text(2, data.toString('latin1'), 'includes', 'PNG'),
  ],
];

function start([, parameters, guard, constants = []]: Row, seed: number) {
  const numbers = constants.filter((constant) => typeof constant === 'number');
  const strings = constants.filter((constant) => typeof constant === 'string');
  const signature = signatureOf(parameters, { constants: { numbers, strings, patterns: [] } });
  const source = createInputSource(signature, { language: 'javascript', seed });
  const [plain] = source.sweep();
  const traced: Input[] = [];
  const trace = (inputs: readonly Input[]) => {
    traced.push(...inputs);
    return Promise.resolve(inputs.map((input) => runGuard(guard, input).comparisons));
  };
  return { source, plain: plain!, trace, traced };
}

describe.each([
  ['numbers', NUMBERS],
  ['text', TEXTS],
  ['look-ups', LOOK_UPS],
])('one call passes a guard on %s', (_group, rows) => {
  test.each(rows.map((row) => [row[0], row] as const))('%s', async (_title, row) => {
    for (const seed of SEEDS) {
      const { source, plain, trace, traced } = start(row, seed);
      const inputs = await source.steer(plain, trace, () => 1, BUDGET);
      expect(inputs.some((input) => runGuard(row[2], input).passed)).toBe(true);
      expect(inputs.filter((input) => !source.admits(input) || source.isExotic(input))).toEqual([]);
      expect(traced.length).toBeLessThanOrEqual(BUDGET + 1);
    }
  });
});

test('a site of priority 0 is left alone', async () => {
  const guard: Guard = (p, a: number, b: number) => [p.eq(1, a, 111_111), p.eq(2, b, 222_222)];
  const { source, plain, trace } = start(['', { a: INTEGERS, b: INTEGERS }, guard], 1);
  const values = (await source.steer(plain, trace, (site) => site - 1, BUDGET)).flatMap(({ args }) => args);
  expect(values).toContain(222_222);
  expect(values).not.toContain(111_111);
});

test('it stays within declared bounds', async () => {
  const row: Row = ['', { n: { kind: 'integers', max_value: 100 } }, (p, n: number) => p.eq(1, n * 2, 5000)];
  const { source, plain, trace, traced } = start(row, 1);
  await source.steer(plain, trace, () => 1, BUDGET);
  expect(Math.max(...traced.map(({ args }) => args[0] as number))).toBeLessThanOrEqual(100);
});
