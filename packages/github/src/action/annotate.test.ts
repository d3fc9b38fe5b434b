import { expect, test } from '@jest/globals';
import { lineAfter } from './annotate.js';
import { Runner } from './runner.js';

test.each([
  ['no patch', '', 5],
  ['lines removed above', '@@ -1,2 +0,0 @@', 3],
  ['a line added just above', '@@ -4,0 +5 @@', 6],
  ['a line added just below', '@@ -5,0 +6 @@', 5],
  ['the line replaced', '@@ -1 +1,3 @@\n@@ -4,2 +6 @@', 6],
  ['the file removed', '@@ -1,9 +0,0 @@', 1],
  ['a header inside the text', '@@ -1 +1 @@\n+@@ -1,2 +0,0 @@', 5],
])('line 5 after %s', (_title, patch, line) => {
  expect(lineAfter(patch, 5)).toBe(line);
});

test('a path or a message cannot start a command of its own', () => {
  let log = '';
  const runner = new Runner({}, (text) => (log += text));
  runner.annotate('error', '100%\r\n::add-mask::x ##[group]', { file: 'a,b::c%0A\n.ts' });
  expect(log).toBe('::error file=a%2Cb%3A%3Ac%250A\\n.ts::100%25\\u000d%0A\\u003a:add-mask::x \\u0023#[group]\n');
});
