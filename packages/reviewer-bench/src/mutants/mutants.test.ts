import { describe, expect, test } from '@jest/globals';
import { fitReplacement, listNodeMutants } from './javascript.js';
import { applyMutant } from './mutant.js';
import { pythonEdits, pythonMutants } from './python.js';

const python = { python: process.platform === 'win32' ? 'python' : 'python3' };

describe('JavaScript mutants', () => {
  test.each([
    ['no parentheses where none are needed', 'f(a < b);', 'f(a <= b);'],
    ['an inner operand stays one node', 'f(a && b && c);', 'f((a || b) && c);'],
    ['?? is not mixed with &&', 'f(a ?? b ?? c);', 'f((a && b) ?? c);'],
    ['a keyword is not joined to a name', 'function f() { return!a; }', 'function f() { return(a); }'],
    ['a block is no expression', 'function f() { g(); }', 'function f() {}'],
    ['nor is a case', 'switch (a) { case 1: g(); }', 'switch (a) { case 1: }'],
    ['a BOM, CRLF and emoji keep positions', '\ufeff// 😀\r\nf("😀", a + b);', '\ufeff// 😀\r\nf("😀", a - b);'],
    ['JSX in a .js file', 'f(<b>{a + 1}</b>);', 'f(<b>{a - 1}</b>);'],
  ])('%s', async (_title, source, expected) => {
    const mutants = (await listNodeMutants('a.js', source)).flatMap((one) => fitReplacement('a.js', source, one) ?? []);
    expect(mutants.map((mutant) => applyMutant(source, mutant))).toContain(expected);
  });

  test('honours Stryker comments, and gives lines and original text', async () => {
    const source = '// Stryker disable next-line all\nf(a + b);\nf(<number>c * d);';
    expect(await listNodeMutants('a.ts', source)).toMatchObject([{ line: 3, original: '<number>c * d' }]);
  });
});

describe('Python mutants', () => {
  test('keep their positions after a BOM, CRLF and emoji', async () => {
    const source = '\ufeff# 😀\r\nf(é, b"a", a  # <\r\n  < (b))\r\n';
    const mutants = (await pythonMutants(source, python)).filter(({ operator }) => operator === 'EqualityOperator');
    expect(mutants).toMatchObject([
      { line: 3, original: '<', replacement: '<=' },
      { line: 3, original: '<', replacement: '>=' },
    ]);
  });

  test('a text that does not parse is told apart from one without mutants', async () => {
    expect(await pythonEdits('mutants', ['def f(:', 'pass'], python)).toEqual([undefined, []]);
  });
});
