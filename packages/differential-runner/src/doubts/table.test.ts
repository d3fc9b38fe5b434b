import {
  BROWSER_GAP,
  MAX_RECORDS,
  type Outcome,
  PAGE_GAP,
  RESPONSE,
  SERVER_ERROR,
  type Snapshot,
} from '@confidence-scorer/executor-api';
import { expect, test } from '@jest/globals';
import { dialectOf } from '../languages.js';
import { call, calling, crashes, DECLARED, ends, hangs, returns, throws } from '../testing/outcomes.js';
import { error } from '../testing/snapshots.js';
import { doubtAt, tell } from './consult.js';
import type { Facts } from './doubt.js';
import { judge } from './judge.js';
import { Ledger } from './ledger.js';
import { DOUBT_NAMES, type DoubtName, DOUBTS } from './table.js';
import type { Typing } from './typing.js';

type Asked = DoubtName | undefined;

/** Asks the stages in the order in which a search does. */
function ask(base: Outcome, head: Outcome, facts: Partial<Typing> = {}, isExotic = false): Asked {
  const [trial, typing] = [
    { base, head },
    { ...DECLARED, ...facts },
  ];
  const { dismissal, differences } = judge(trial, typing);
  if (dismissal) return dismissal;
  if (differences.length === 0) return doubtAt('onAgreement', trial, typing);
  return doubtAt('onDifference', trial, { typing, differences, isExotic });
}

function unconfirmed(found: Facts['unconfirmed']['found'], head: Outcome): Asked {
  return doubtAt('unconfirmed', { base: returns(1), head }, { found, isHang: head === hangs });
}

const [one, two] = [returns(1), returns(2)];
const python = { dialect: dialectOf('python') };
const waits = ends({ kind: 'hung', why: 'never-settles' });
const lacks = (name: string) => throws(error(`${name} is not defined`, 'ReferenceError', 'Error'));
const typeError = (message: string) => throws(error(message, 'TypeError'), true);
const read = call('store.find', 'read');
const reading = (count: number) => calling(...Array.from({ length: count }, () => read));
const cut = (): Snapshot => [1, { $: 'opaque', type: 'more items', length: 9 }];
const digest = (text: string, exact: boolean) => returns([{ $: 'opaque', type: 'too large', digest: text, exact }]);
const refused: Partial<Outcome> = { effects: [{ kind: 'refused', what: 'a socket' }] };
const counting = (before: number, after: number) => returns(1, { module: [{ name: 'count', before, after }] });
const noTrim = typeError('a.trim is not a function');
const missing = ends({ kind: 'threw', error: error('0', 'KeyError'), lookup: true });
const failing = throws(error('invalid input syntax', SERVER_ERROR));
const response = (status: number, body = '') =>
  returns({
    $: 'instance',
    class: RESPONSE,
    entries: [
      ['status', status],
      ['body', body],
    ],
  });
const rejects = throws(error('no', 'RangeError'));
const querying = (outcome: Outcome, failed?: string, refused?: string[]): Outcome => ({
  ...outcome,
  database: { queries: [{ sql: 'SELECT 1', rows: 0, failed }], refused },
});
const posting = (row: Record<string, string>): Outcome =>
  returns(1, { database: { queries: [], written: [{ table: 'posts', removed: [], added: [row] }] } });

/** For each row: what is asked where it fires, and the nearest trial where no row does. */
const CASES: [DoubtName, string, Asked, Asked][] = [
  [
    'other-schema',
    'not where the renamed column gets the same value',
    ask(posting({ title: 'a' }), posting({ name: 'b' })),
    ask(posting({ title: 'a' }), posting({ name: 'a' })),
  ],
  ['unbuilt', 'on one side', ask(one, ends({ kind: 'unbuilt', reason: 'no class' })), ask(one, rejects)],
  ['server-error', 'not the other way', ask(failing, response(404)), ask(response(404), failing)],
  [
    'validator-wording',
    "not the code's own words",
    ask(response(400, 'Too small: >0'), response(400, 'Too small: >=1')),
    ask(response(400, 'no title'), response(400, 'bad title')),
  ],
  [
    'other-dialect',
    "not the code's own SQLite",
    ask(querying(one), { ...rejects, database: { ...querying(rejects, 'HY000').database!, inPlaceOf: 'MySQL' } }),
    ask(querying(one), querying(rejects, 'HY000')),
  ],
  [
    'no-schema',
    'not a head that lacks a migration',
    ask(querying(rejects, '42P01'), one),
    ask(querying(one), querying(rejects, '42703')),
  ],
  [
    'uneven-rows',
    'not where both lack a row',
    ask(querying(one), querying(two, undefined, ['a 0'])),
    ask(querying(one, undefined, ['a 0']), querying(two, undefined, ['a 0'])),
  ],
  [
    'driver-error',
    'not a broken constraint',
    ask(querying(rejects, '22P02'), querying(one)),
    ask(querying(rejects, '23505'), querying(one)),
  ],
  ['both-hang', 'not just one', ask(hangs, hangs), ask(one, hangs)],
  [
    'uneven-throw',
    'not a read that both make',
    ask(one, calling({ ...read, threw: true })),
    ask(reading(1), calling({ ...read, threw: true })),
  ],
  [
    'uneven-throw',
    'also where the other makes it only in a later step',
    ask(
      {
        ...calling({ ...read, threw: true }, { ...read, threw: true }),
        result: rejects.result,
        later: [rejects.result],
      },
      { ...calling({ ...read, threw: true }), later: [rejects.result] },
    ),
    ask(
      { ...calling({ ...read, threw: true }), result: rejects.result, later: [one.result] },
      { ...calling({ ...read, threw: true }), later: [one.result] },
    ),
  ],
  [
    'answered-apart',
    'not on other arguments',
    ask(calling({ ...read, answer: 0 }), { ...calling({ ...read, answer: 1 }), result: two.result }),
    ask(calling({ ...read, answer: 0 }), { ...calling({ ...read, args: [7], answer: 1 }), result: two.result }),
  ],
  ['stand-in-gap', 'in the base', ask({ ...crashes, gaps: ['a.b'] }, one), ask(crashes, one)],
  [
    'stand-in-gap',
    'in the head',
    ask(one, returns(2, { gaps: ['a.b'] })),
    ask(returns(1, { gaps: ['a.b'] }), returns(2, { gaps: ['a.b'] })),
  ],
  [
    'stand-in-gap',
    'not where the head hangs',
    ask(one, { ...crashes, gaps: ['a.b'] }),
    ask(one, { ...hangs, gaps: ['a.b'] }),
  ],
  [
    'needs-worker',
    'not another refusal',
    ask(one, { ...rejects, effects: [{ kind: 'refused', what: 'start a worker thread' }] }),
    ask(one, { ...rejects, ...refused }),
  ],
  ['waits-on-stand-in', 'not on its own promise', ask(one, { ...waits, ...refused }), ask(one, waits)],
  [
    'beyond-imitation',
    'in a step',
    ask(one, returns(1, { gaps: [PAGE_GAP] })),
    ask(one, returns(1, { gaps: [PAGE_GAP] }), python),
  ],
  ['beyond-imitation', 'not for a misspelt name', ask(one, lacks('Worker')), ask(one, lacks('Wroker'))],
  ['wrong-type', 'only with loose types', ask(crashes, one, { loose: true }), ask(crashes, one)],
  [
    'wrong-type',
    'in a step before',
    ask(returns(1, { before: [crashes.result] }), returns(1, { before: [crashes.result] }), { loose: true }),
    ask(one, crashes, { loose: true }),
  ],
  ['failed-lookup', 'only with guessed types', ask(missing, one, { guessed: true }), ask(missing, one)],
  ['failed-lookup', 'not in the head', ask(missing, one, { guessed: true }), ask(one, missing, { guessed: true })],
  [
    'later-hang',
    'without a difference',
    ask(returns(1, { later: [one.result] }), returns(1, { later: [hangs.result] })),
    ask(returns(1, { later: [one.result] }), returns(2, { later: [hangs.result] })),
  ],
  [
    'diverged',
    'in the steps before',
    ask(returns(1, { before: [one.result] }), returns(1, { before: [two.result] })),
    ask(returns(1, { before: [one.result] }), returns(2, { before: [one.result] })),
  ],
  ['diverged', "in a module's state", ask(counting(1, 2), counting(5, 6)), ask(counting(1, 2), counting(1, 3))],
  [
    'blind',
    'without a difference',
    ask(returns([1, cut()]), returns([1, cut()])),
    ask(returns([1, cut()]), returns([2, cut()])),
  ],
  [
    'unresolved',
    'not for exact digests',
    ask(digest('a', false), digest('b', false)),
    ask(digest('a', true), digest('b', true)),
  ],
  [
    'absent-name',
    'whose error is caught',
    ask(one, returns(1, { gaps: [`${BROWSER_GAP}Worker`] })),
    ask(one, returns(1, { gaps: ['a.b'] })),
  ],
  ['refused', 'without a difference', ask(returns(1, refused), returns(1, refused)), ask(one, returns(1, refused))],
  [
    'too-many-records',
    'at the limit',
    ask(reading(MAX_RECORDS), reading(1)),
    ask(reading(MAX_RECORDS - 1), reading(1)),
  ],
  ['crash', 'not for a thrown error', ask(crashes, crashes), ask(rejects, rejects)],
  [
    'crash',
    "by the dialect's classes",
    ask(throws(error('', 'ImportError')), throws(error('', 'ImportError')), python),
    ask(throws(error('', 'ImportError')), throws(error('', 'ImportError'))),
  ],
  ['exotic', 'by the input', ask(one, two, {}, true), ask(one, two)],
  ['guessed-type', 'not for a wrong answer', ask(one, crashes, { unknown: true }), ask(one, two, { unknown: true })],
  [
    'guessed-type',
    'not for a misspelt method',
    ask(one, noTrim, { partlyUnknown: true }),
    ask(one, typeError('a.tirm is not a function'), { partlyUnknown: true }),
  ],
  [
    'guessed-type',
    'not with declared types',
    ask(one, typeError("'int' object has no attribute 'strip'"), { ...python, partlyUnknown: true }),
    ask(one, noTrim),
  ],
];

test.each(CASES)('%s fires %s', (name, _when, fires, nearby) => {
  expect([fires, nearby]).toEqual([name, undefined]);
});

const UNCONFIRMED: [DoubtName, Facts['unconfirmed']['found'], Outcome][] = [
  ['slow', 'gone', hangs],
  ['not-when-fresh', 'gone', two],
  ['moving', 'gone', returns(2, { random: true })],
  ['moving', 'moving', two],
  ['moving', 'moving', hangs],
];

test.each(UNCONFIRMED)('%s is the row for a difference that is %s', (name, found, head) => {
  expect(unconfirmed(found, head)).toBe(name);
});

test('each row that has a rule has a case here', () => {
  const tested = new Set([...CASES, ...UNCONFIRMED].map(([name]) => name));
  expect(DOUBT_NAMES.filter((name) => DOUBTS[name].rules && !tested.has(name))).toEqual([]);
});

test('a gap voids the notices of a trial, and a blind spot does not', () => {
  const noticesOf = (base: Outcome, head: Outcome) =>
    judge({ base, head: { ...head, output: 'new' } }, DECLARED).notices;
  expect(noticesOf(one, returns(1, { gaps: [`${BROWSER_GAP}Worker`] }))).toEqual([]);
  expect(noticesOf(returns(cut()), returns(cut()))).toEqual(['output']);
});

test('a doubt is told with its example and its remedy', () => {
  expect(tell('unbuilt', 'no class.')).toBe(
    'no way to build an input: no class. Give it a spec or example arguments under `inputs:`.',
  );
  expect(tell('too-many-records')).toMatch(/^only its first \d+ calls and effects are compared\. Give smaller/);
});

test('the log names each doubt once, with its count', () => {
  const ledger = new Ledger();
  for (const name of ['blind', 'exotic', 'blind'] as const) ledger.note(name);
  ledger.note('lopsided', 0);
  const lines: unknown[] = [];
  ledger.log('a.ts::f', { debug: (details, message) => lines.push({ ...details, message }) });
  expect(lines).toMatchObject([
    { id: 'a.ts::f', rule: 'blind', effect: 'dismiss', count: 2, message: 'doubt: blind' },
    { rule: 'exotic', effect: 'notice', count: 1 },
  ]);
});
