import { expect, test } from '@jest/globals';
import { type Scored, summarise } from './summary.js';

const row = (id: string, rest: Partial<Scored>): Scored => ({
  ...{ id, repo: 'a/b', half: 'second', blocked: false, edited: ['passed'] },
  ...rest,
});

test('a block is a false alarm until it is shown to be a change', () => {
  const { halves, falseAlarms } = summarise([
    row('shown', { blocked: true, block: { is: 'change', why: '' } }),
    row('unread', { blocked: true }),
    row('wrong', { blocked: true, block: { is: 'false-alarm', why: '' } }),
    row('mended', { block: { is: 'false-alarm', why: '' } }),
  ]);
  expect(falseAlarms).toEqual(['unread', 'wrong']);
  expect(halves.second).toMatchObject({ commits: 4, blocked: 3, falseAlarmShare: 50 });
});

test('only passed and failed are verdicts, and each half has its own figures', () => {
  const { halves } = summarise([
    row('one', { half: 'first', edited: ['passed', 'failed', 'inconclusive', 'skipped', 'error'] }),
    row('two', {}),
  ]);
  expect([halves.first?.verdictShare, halves.second?.verdictShare]).toEqual([40, 100]);
});
