import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { readCases } from '../store/cases.js';
import { sampleBench } from '../testing/bench.js';
import { exportLabels, importLabels } from './labels.js';
import { formatSheet } from './sheet.js';

async function importing(content: (id: string) => string | Buffer) {
  const dir = await sampleBench();
  const sheet = join(dir, 'labels.csv');
  writeFileSync(sheet, content((await readCases(dir)).cases[0]!.subject));
  return { dir, sheet };
}

test.each<[string, (id: string) => string | Buffer]>([
  ['a BOM and CRLF', (id) => `\ufeffid,label,note\r\n${id},disputed,café\r\n`],
  [
    'semicolons in a Windows code page',
    (id) => Buffer.from(`sep=;\nid;label;note;;\n${id};disputed;café;;\n;;;;\n`, 'latin1'),
  ],
  ['tabs in UTF-16', (id) => Buffer.from(`\ufeffid\tlabel\tnote\r\n${id}\tdisputed\tcafé`, 'utf16le')],
  [
    'a title, moved columns and a total',
    (id) => `My "labels\r\rNote, Label ,ID\r"café\n", Disputed\u00a0,${id}\r,1,Total\r`,
  ],
])('reads a sheet with %s', async (_title, content) => {
  const { dir, sheet } = await importing(content);
  expect(await importLabels(dir, sheet)).toEqual({ rows: 1, changed: 1 });
  const relabelled = { label: 'disputed', note: 'café', evidence: { label: 'hole' } };
  expect((await readCases(dir)).cases.slice(0, 3)).toMatchObject([relabelled, relabelled, { label: 'hole' }]);
});

test.each<[string, (id: string) => string, RegExp]>([
  ['an unknown label', (id) => `id,label\n\n${id},hoel`, /Line 3 .*"hoel" is no label/],
  ["another bench's row", (id) => `id,label\n${id},disputed\nmutant-0123456789ab,hole`, /Line 3 .*not of this bench/],
  ['two labels for one mutant', (id) => `id,label\n${id},disputed\n${id},hole`, /another label above/],
  ['an open quote', (id) => `id,label\n${id},"disputed`, /Line 2 .*quote/],
  ['no header', (id) => `${id},disputed`, /no header row/],
])('refuses %s, and changes nothing', async (_title, content, message) => {
  const { dir, sheet } = await importing(content);
  const before = readFileSync(join(dir, 'cases.json'), 'utf8');
  await expect(importLabels(dir, sheet)).rejects.toThrow(message);
  expect(readFileSync(join(dir, 'cases.json'), 'utf8')).toBe(before);
});

test('an exported sheet reads back unchanged, and an emptied label is the proved one again', async () => {
  const { dir, sheet } = await importing((id) => `id,label,note\n${id},Side effect,=1+1;-2`);
  await importLabels(dir, sheet);
  const edited = await readCases(dir);
  writeFileSync(sheet, await exportLabels(dir));
  expect(await importLabels(dir, sheet)).toEqual({ rows: 13, changed: 0 });
  expect(await readCases(dir)).toEqual(edited);
  writeFileSync(sheet, `id,label\n${edited.cases[0]!.subject},`);
  await importLabels(dir, sheet);
  expect((await readCases(dir)).cases[0]).toMatchObject({ label: 'hole', note: '=1+1;-2' });
});

test('no cell is a formula', () => {
  expect(formatSheet([['=A1', '\t+1', '-x', '@f', 'a;=A1', 'a - "b"']])).toBe(
    `\ufeff"'=A1","'+1","'-x","'@f","a;'=A1","a - ""b"""\r\n`,
  );
});
