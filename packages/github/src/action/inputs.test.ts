import { expect, test } from '@jest/globals';
import { Inputs } from './inputs.js';

test("the checks get the job's variables and the keys, and none of GitHub's tokens", () => {
  const job = {
    PATH: '/bin',
    OPENAI_API_KEY: 'of the job',
    GITHUB_TOKEN: 'a',
    GH_TOKEN: 'b',
    ACTIONS_RUNTIME_TOKEN: 'c',
  };
  const inputs = new Inputs({ ...job, INPUT_OPENAI_API_KEY: '', INPUT_ANTHROPIC_API_KEY: 'given\n' });
  expect(inputs.scoringEnvironment()).toEqual({
    PATH: '/bin',
    OPENAI_API_KEY: 'of the job',
    ANTHROPIC_API_KEY: 'given',
  });
});

test('only "false" turns a switch off', () => {
  const flag = (text: string) => new Inputs({ INPUT_FAIL_ON_GATE: text }).flag('fail-on-gate');
  expect(['true', '', 'false', 'False'].map(flag)).toEqual([true, true, false, false]);
  expect(() => flag('no')).toThrow('The input fail-on-gate takes true or false, not "no".');
});
