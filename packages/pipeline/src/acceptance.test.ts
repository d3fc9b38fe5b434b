import type { FunctionReport } from '@confidence-scorer/report';
import { expect, test } from '@jest/globals';
import { acceptCauses, applyAcceptance, type Declarations } from './acceptance.js';

const FUNCTIONS = [
  { id: 'vat.ts::gross', status: 'failed', causes: ['vat.ts::RATE'] },
  { id: 'cart.ts::round', status: 'passed', causes: ['cart.ts::round'] },
  { id: 'cart.ts::total', status: 'failed', causes: ['cart.ts::total', 'cart.ts::round', 'vat.ts::RATE'] },
  { id: 'bill.ts::print', status: 'failed', causes: ['cart.ts::round'] },
] as FunctionReport[];

test.each<[string, Partial<Declarations>, string[], string?]>([
  ['nothing declared, though every cause of one has passed', {}, []],
  ['a constant', { trailers: ['vat.ts::RATE'] }, ['gross']],
  ['one of two causes', { flags: ['cart.ts::total'] }, []],
  [
    'both causes, the third having passed',
    { flags: ['cart.ts::total'], trailers: ['vat.ts::RATE'] },
    ['gross', 'total'],
  ],
  ['files, as people write them', { trailers: ['`.\\vat.ts`, ./cart.ts'] }, ['gross', 'total', 'print']],
  ['all', { flags: ['all'] }, ['gross', 'total', 'print']],
  ['all in a trailer', { trailers: ['all'] }, [], 'Only --accept takes "all"'],
  ['a trailer that does not count', { trailers: ['vat.ts'], trailersCount: false }, [], 'accept.trailers is false'],
  ['the start of a path', { flags: ['vat'] }, [], '--accept vat matches no cause'],
  ['a bare name', { flags: ['RATE'] }, [], 'Did you mean vat.ts::RATE?'],
  ['a caller', { flags: ['vat.ts::gross'] }, [], 'name what it uses, vat.ts::RATE'],
])('%s', (_title, declarations, expected, ...hints) => {
  const { causes, notes } = acceptCauses(FUNCTIONS, { flags: [], trailers: [], trailersCount: true, ...declarations });
  const accepted = applyAcceptance(FUNCTIONS, causes).filter(({ status }) => status === 'accepted');
  expect(accepted.map(({ id }) => id.split('::')[1])).toEqual(expected);
  expect(notes).toEqual(hints.map((hint) => expect.stringContaining(hint ?? '')));
});
