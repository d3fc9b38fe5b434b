import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { addedFile } from '../testing/samples.js';
import { readPatch } from './patch.js';
import { splitDiff } from './split.js';

test('no part is too large, and no line is lost or repeated', () => {
  const files = fc
    .array(fc.array(fc.string({ unit: fc.constantFrom('a', 'é', '😀', '-'), maxLength: 40, size: 'max' })))
    .map((all) => all.map((lines, index) => addedFile(`${index}.ts`, lines)));
  const law = fc.property(
    files,
    fc.integer({ min: 1, max: 400 }),
    fc.integer({ min: 1, max: 9 }),
    (files, maxBytes, maxParts) => {
      const { parts, leftOut } = splitDiff(files, maxBytes, maxParts);
      expect(parts.length).toBeLessThanOrEqual(maxParts);
      for (const part of parts)
        expect(Buffer.byteLength(part.map(({ text }) => text).join('\n'))).toBeLessThanOrEqual(maxBytes);
      const placed = [...parts.flat(), ...leftOut].flatMap(({ path, text }) =>
        text
          .split('\n')
          .slice(1)
          .map((line) => path + line),
      );
      expect(placed.sort()).toEqual(
        files.flatMap(({ path, patch }) => readPatch(patch).map(({ text }) => path + text)).sort(),
      );
    },
  );
  fc.assert(law, { seed: 1 });
});

test('a file is cut between its hunks where that is enough', () => {
  const patch = '@@ -1 +1 @@\r\n--- a\r\n+++ b\r\n@@ -9 +20 @@\r\n-c\r\n+d\r\n';
  expect(splitDiff([{ path: 'f', patch }], 55, 9).parts.map(([piece]) => piece!.text)).toEqual([
    'File: f\n@@ -1 +1 @@\n  --- a\n1 +++ b',
    'File: f\n@@ -9 +20 @@\n   -c\n20 +d',
  ]);
});
