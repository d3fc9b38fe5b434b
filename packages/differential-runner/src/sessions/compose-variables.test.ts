import { expect, test } from '@jest/globals';
import { composeVariables } from './compose-variables.js';

test('both forms of `environment` give their values, and the defaults of those that the shell sets', () => {
  const text = `services:
  api:
    environment: { WORKERS: 2, URL: "http://\${HOST:-db}/a", SECRET: "\${SECRET:?}" }
  worker:
    environment: [QUEUE=a=b, PASSED_ON]`;
  expect(Object.fromEntries(composeVariables(text))).toEqual({
    WORKERS: '2',
    URL: 'http://db/a',
    SECRET: '',
    QUEUE: 'a=b',
    PASSED_ON: '',
  });
  expect(composeVariables('services: [')).toEqual([]);
});
