import type { Outcome, Written } from '@confidence-scorer/executor-api';
import type { Row } from '@confidence-scorer/input-generation';
import { expect, test } from '@jest/globals';
import { dialectOf } from '../languages.js';
import { compareRows, writesOtherColumns } from './rows.js';

const CHOSEN = { primary: ['id'], generated: false, foreign: {} };
const SERIAL = { primary: ['entry_id'], generated: true, foreign: {} };
const CHILD = { primary: [], generated: false, foreign: { entry_id: 'entries' } };
const DRAWN = ['3f2b8c1e-7a4d-4e0b-9c55-1d2e3f4a5b6c', 'clx9a7b3k0000abcd1234efgh'] as const;

const adding = (table: string, keys: Written['keys'], ...added: Row[]): Written => ({
  table,
  keys,
  added,
  removed: [],
});
const wrote = (...written: Written[]): Outcome => ({
  result: { kind: 'returned', value: null },
  path: 0,
  database: { queries: [], written },
});
const link = (id: string | number, keys?: Written['keys']): Outcome => wrote(adding('links', keys, { id, url: 'u' }));
const booked = (sides: readonly string[], noted: number): Outcome =>
  wrote(
    adding('entries', SERIAL, ...sides.map((side, index) => ({ entry_id: 1001 + index, side }))),
    adding('notes', CHILD, { entry_id: noted }),
  );

test.each<[string, Outcome, Outcome, string[]]>([
  ['a key that the code chooses is compared', link('Ab', CHOSEN), link('ab', CHOSEN), ['table links']],
  ['also where it is a number', link(7, CHOSEN), link(8, CHOSEN), ['table links']],
  ['a key that is drawn at random is not', link(DRAWN[0], CHOSEN), link(DRAWN[1], CHOSEN), []],
  ['where keys are not told, a number in id is generated', link(1001), link(1002), []],
  ['and a word is not', link('Ab'), link('ab'), ['table links']],
  [
    'inserts may swap, with what refers to them',
    booked(['debit', 'credit'], 1001),
    booked(['credit', 'debit'], 1002),
    [],
  ],
  [
    'a reference to another new row differs',
    booked(['debit', 'credit'], 1001),
    booked(['debit', 'credit'], 1002),
    ['table notes'],
  ],
])('%s', (_title, base, head, expected) => {
  expect(compareRows(base, head, dialectOf('javascript'))).toMatchObject(expected.map((name) => ({ name })));
});

const post = (row: Row, ...removed: Row[]): Outcome => wrote({ ...adding('posts', CHOSEN, row), removed });

test.each<[string, Outcome, Outcome, boolean]>([
  ['a renamed column that gets another value is doubted', post({ title: 'a' }), post({ name: 'b' }), true],
  ['one that gets the same is not', post({ title: 'a' }), post({ name: 'a' }), false],
  [
    'nor is one that an update leaves alone',
    post({ title: 'a', n: 2 }, { title: 'a', n: 1 }),
    post({ name: 'b', n: 2 }, { name: 'b', n: 1 }),
    false,
  ],
  ['nor a column that was only added', post({ title: 'a' }), post({ title: 'a', name: 'b' }), false],
])('%s', (_title, base, head, expected) => {
  expect(writesOtherColumns(base, head)).toBe(expected);
});
