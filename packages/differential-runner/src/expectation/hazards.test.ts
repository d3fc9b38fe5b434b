import type { Outcome } from '@confidence-scorer/executor-api';
import { expect, test } from '@jest/globals';
import { hazardIn } from './hazards.js';

const quiet: Outcome = { result: { kind: 'returned', value: null }, path: 0 };
const calling = (name: string): Outcome => ({ ...quiet, calls: [{ name, args: [], role: 'effect' }] });
const send = { $: 'callback', name: 'mailer.send', role: 'effect', answers: [] } as const;
const mailer = { $: 'collaborator', name: 'mailer', members: [['send', send]] } as const;
const trial = { input: { args: [mailer] }, seed: 1, base: quiet, head: quiet };

test.each(['base', 'head'])('a call of the %s on a client that the input does not hold bars a test', (side) => {
  expect(hazardIn({ ...trial, [side]: calling('s3.DeleteObject') })).toMatch(/calls s3\.DeleteObject/);
});

test('a call on a stand-in of the input does not', () => {
  expect(hazardIn({ ...trial, base: calling('mailer.send') })).toBeUndefined();
});

test('what loading does bars a test', () => {
  expect(hazardIn({ ...trial, hazard: 'uses a database' })).toMatch(/as it loads, its code uses a database/);
});
