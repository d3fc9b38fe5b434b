import type { Difference, FunctionReport } from '@confidence-scorer/report';
import { expect, test } from '@jest/globals';
import { applyAcceptance } from './acceptance.js';
import { intentOf, type Declarations } from './declarations.js';

const [RATE, COUPON, CENTS] = ['aaaa11', 'bbbb22', 'cccc33'] as const;

const FUNCTIONS = [
  { id: 'vat.ts::gross', status: 'failed', causes: ['vat.ts::RATE'], differences: [RATE] },
  { id: 'cart.ts::round', status: 'passed', causes: ['cart.ts::round'] },
  {
    id: 'cart.ts::total',
    status: 'failed',
    causes: ['cart.ts::total', 'cart.ts::round', 'vat.ts::RATE'],
    differences: [RATE, COUPON],
  },
  { id: 'bill.ts::print', status: 'failed', causes: ['cart.ts::round'], differences: [CENTS] },
] as FunctionReport[];

const DIFFERENCES = [
  { id: RATE, causes: ['vat.ts::RATE'], announcement: { model: 'm', quote: 'Raise VAT' } },
  { id: COUPON, causes: ['cart.ts::total', 'cart.ts::round'], announcement: { model: 'm' } },
  { id: CENTS, causes: ['cart.ts::round'] },
] as Difference[];

function answers(accepted: string[], rejected: string[] = []): Pick<Declarations, 'answers'> {
  const files = (ids: string[]) => ids.map((id) => ({ id, path: `.confidence/${id}` }));
  return { answers: { accepted: files(accepted), rejected: files(rejected), notes: [] } };
}

function judge(declarations: Partial<Declarations>, announcementsCount = false) {
  const nothing = { flags: [], approvals: [], trailers: [], trailersCount: true, ...answers([]) };
  const intent = intentOf(FUNCTIONS, { ...nothing, ...declarations });
  const result = applyAcceptance({ functions: FUNCTIONS, differences: DIFFERENCES }, intent, announcementsCount);
  const accepted = result.functions.filter(({ status }) => status === 'accepted').map(({ id }) => id.split('::')[1]);
  return { accepted, notes: [...intent.notes, ...result.unmatched], differences: result.differences };
}

test.each<[string, Partial<Declarations>, string[], string?]>([
  ['nothing declared, though every cause of one has passed', {}, []],
  ['one difference, which is not all that a caller has', { flags: [RATE] }, ['gross']],
  ['ids as people write them', { trailers: [`\`AAAA11\` ${COUPON} (coupons stack, as agreed)`] }, ['gross', 'total']],
  ['an id and a cause', { trailers: [`${COUPON}, vat.ts::RATE`] }, ['gross', 'total']],
  ['a constant', { trailers: ['vat.ts::RATE'] }, ['gross']],
  ['one of two causes', { flags: ['cart.ts::total'] }, []],
  [
    'both causes, the third having passed',
    { flags: ['cart.ts::total'], trailers: ['vat.ts::RATE'] },
    ['gross', 'total'],
  ],
  ['files, as people write them', { trailers: ['`.\\vat.ts`, ./cart.ts'] }, ['gross', 'total', 'print']],
  ['all', { flags: ['all'] }, ['gross', 'total', 'print']],
  ['an answer', answers([CENTS]), ['print']],
  ['a rejection against a trailer', { trailers: ['vat.ts', 'cart.ts'], ...answers([], [COUPON]) }, ['gross', 'print']],
  ["a rejection against a maintainer's word", { flags: [RATE], ...answers([], [RATE]) }, ['gross']],
  ["a maintainer's approval", { approvals: [{ id: CENTS, by: 'kim' }], trailersCount: false }, ['print']],
  ['all in a trailer', { trailers: ['all'] }, [], 'Only --accept takes "all"'],
  ['a trailer that does not count', { trailers: [RATE], trailersCount: false }, [], 'accept.trailers is false'],
  ['an answer that does not count', { ...answers([RATE]), trailersCount: false }, [], 'accept.trailers is false'],
  ['an id that is gone', { flags: ['dddd44'] }, [], '--accept dddd44 matches no difference'],
  ['the start of a path', { flags: ['vat'] }, [], '--accept vat matches no cause'],
  ['a bare name', { flags: ['RATE'] }, [], 'Did you mean vat.ts::RATE?'],
  ['a caller', { flags: ['vat.ts::gross'] }, [], 'name what it uses, vat.ts::RATE'],
])('%s', (_title, declarations, expected, ...hints) => {
  const { accepted, notes } = judge(declarations);
  expect(accepted).toEqual(expected);
  expect(notes).toEqual(hints.map((hint) => expect.stringContaining(hint ?? '')));
});

test('each difference says how it was accepted, and by whom', () => {
  const { differences } = judge({ approvals: [{ id: RATE, by: 'kim' }], trailers: [RATE, COUPON] });
  expect(differences.map(({ accepted }) => accepted)).toEqual([
    { through: 'pull-request', by: 'kim' },
    { through: 'trailer' },
    undefined,
  ]);
});

test('an announcement accepts only where the setting says so, and never against a rejection', () => {
  expect(judge({}, true).accepted).toEqual(['gross']);
  expect(judge(answers([], [RATE]), true).accepted).toEqual([]);
});
