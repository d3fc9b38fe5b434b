import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import { read, type Files } from '../javascript/testing/read.js';
import { parseJson } from '../model/documents.js';

async function sourceOf(files: Files) {
  return createInputSource(await read(files), { language: 'javascript', seed: 1 });
}

test.each<[string, Files]>([
  [
    'a declared type',
    {
      'a.ts': `interface Saved { kind: 'cart'; lines?: { count: number }[] }
        export function f(text: string) { return JSON.parse(text) as Saved }`,
    },
  ],
  [
    'what a caller of the parsing helper reads',
    {
      'a.js': `const load = (text) => JSON.parse(text);
        export function f(text) {
          const { kind, lines } = load(text);
          return kind === 'cart' && lines.map((line) => line.count * 2);
        }`,
    },
  ],
])('the sweep starts with a whole document, by %s', async (_title, files) => {
  const first = [...(await sourceOf(files)).sweep()].slice(0, 6).map(({ args }) => parseJson(String(args[0])));
  const line = { count: expect.any(Number) };
  expect(first).toContainEqual({ kind: 'cart', lines: [line, line] });
});

test('a document shrinks as a value, and keeps the fields that its type requires', async () => {
  const source = await sourceOf({
    'a.ts': `export const f = (text: string): { id: number; note?: string } => JSON.parse(text)`,
  });
  const simpler = [...source.shrink({ args: ['{"id":70,"note":"abc"}'] })].map(({ args }) => String(args[0]));
  expect(simpler).toContain('{"id":70}');
  expect(simpler.filter((text) => !text.startsWith('{"id":'))).toEqual([]);
});
