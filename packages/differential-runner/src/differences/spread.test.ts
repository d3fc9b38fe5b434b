import { expect, test } from '@jest/globals';
import { judge } from '../doubts/judge.js';
import type { Judged } from '../search/trials.js';
import { targetOf } from '../testing/examinations.js';
import { DECLARED, returns, trialOf } from '../testing/outcomes.js';
import { editsOf } from './identity.js';
import { spread } from './spread.js';

function sampleOf(text: string, result: number | null): Judged {
  const trial = { ...trialOf(returns(1), returns(result)), input: { args: [text] } };
  return { trial, ...judge(trial, DECLARED) };
}

test('a way of differing that only a less plain input shows is kept beyond the count', () => {
  const edits = editsOf(targetOf('f'));
  const samples = [sampleOf('a', 2), sampleOf('ab', 2), sampleOf('a long text', null)];
  expect(spread({ suspectsIn: () => edits, exitIn: () => undefined }, samples, 1)).toEqual([samples[0], samples[2]]);
});
