import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { QUESTION } from '../testing/samples.js';
import { readAnswer } from './read-answer.js';

test.each([
  ['a code fence', 'Here:\n```json\n{"sum": 4}\n```\nDone.'],
  ['a draft in the thinking', '<think>Maybe {"sum": 5}? Or {"</think>{"sum": 4}'],
  ['thinking that the template opened', '{"sum": 5}, no.</think>\n{"sum": 4}'],
  ['braces and quotes in prose', 'In f() { return "}; } and {"a: I get {"sum": 4}'],
  ['a correction', '{"sum": 5} Sorry: {"sum": 4}'],
  ['another object after it', '{"sum": 4} for {"a": 2}'],
])('finds the answer despite %s', (_title, text) => {
  expect(readAnswer(text, QUESTION.read)).toEqual({ value: { sum: 4 } });
});

test.each([
  ['  \n', 'it is empty'],
  ['<think>{"sum": 5}', 'it holds no JSON object'],
  ['<think>{"sum": 5}</think>No idea.', 'it holds no JSON object'],
  ['{"sum": 4', 'it holds no JSON object'],
  ['{"'.repeat(50_000), 'it holds no JSON object'],
])('finds none in junk %#', (text, problem) => {
  expect(readAnswer(text, QUESTION.read)).toEqual({ problem });
});

test('any object comes back whole, whatever its strings hold', () => {
  const text = fc.array(fc.constantFrom('{', '}', '"', '\\', '```', '</think>', 'a')).map((parts) => parts.join(''));
  const wrap = fc.constantFrom(['', ''], ['```json\n', '\n```'], ['<think>Hm.</think>', '']);
  const law = fc.property(text, wrap, (summary, [before, after]) => {
    expect(readAnswer(before + JSON.stringify({ summary }) + after, (json) => json)).toEqual({ value: { summary } });
  });
  fc.assert(law, { seed: 1 });
});
