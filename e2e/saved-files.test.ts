import { expect, test } from '@jest/globals';
import { score } from './testing/command.js';
import { withChange } from './testing/repository.js';

type Save = (text: string) => string | Buffer;

const utf16 = (text: string) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le');
const WAYS: Record<string, Save> = {
  clean: (text) => text,
  bom_crlf: (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  cr: (text) => text.replaceAll('\n', '\r'),
  untidy: (text) => text.replace('\n', '\r\n').replaceAll('    ', '\t').replaceAll('\n\t', '  \n\t').trimEnd(),
  latin1: (text) => Buffer.from(text, 'latin1'),
  utf16le: utf16,
  utf16be: (text) => utf16(text).swap16(),
};
// Python itself reads neither UTF-16 nor, without a coding line, Latin-1.
const UNREADABLE = ['latin1.py', 'utf16le.py', 'utf16be.py'];

const typescript = (test: string) =>
  `// Café\nexport function fee(n: number): number {\n    if (n ${test} 10) return 1;\n    return 0;\n}\n`;
const python = (test: string) =>
  `NAME = "Café"\ndef fee(n: int) -> int:\n    if n ${test} 10:\n        return 1\n    return 0\n`;

const files = (test: string) => ({
  ...Object.fromEntries(
    Object.entries(WAYS).flatMap(([name, save]) => [
      [`${name}.ts`, save(typescript(test))],
      [`${name}.py`, save(python(test))],
    ]),
  ),
  'coding.py': Buffer.from(
    python(test).replace('NAME = "Café"', '# coding: latin-1').replace('0\n', '0  # Café\n'),
    'latin1',
  ),
});

test('a source file gives the clean result however it was saved, or a message that names the cause', async () => {
  const change = { base: files('>'), head: files('>=') };
  const { report } = await withChange(change, ({ root }) => score(root, ['--effort', 'quick']));
  const outcomeOf = (file: string) => {
    const entry = report.functions.find(({ id }) => id === `${file}::fee`);
    if (!entry?.counterexample) return entry?.reason ?? report.notes.find((note) => note.includes(file));
    const { call, before, after } = entry.counterexample;
    return `line ${entry.head?.changedLines}: ${call} gave ${before}, gives ${after}`;
  };
  const byFile = (value: (file: string) => unknown) =>
    Object.fromEntries(Object.keys(change.head).map((file) => [file, value(file)]));
  expect(byFile(outcomeOf)).toEqual(
    byFile((file) =>
      UNREADABLE.includes(file) ? expect.stringContaining('Save it as UTF-8') : 'line 3: fee(10) gave 0, gives 1',
    ),
  );
});
