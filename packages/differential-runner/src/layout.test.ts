import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';

const ROOT = fileURLToPath(new URL('.', import.meta.url));
const ENTRIES = ['compare-functions.ts', 'replay-inputs.ts', 'look-at-routes.ts', 'index.ts'];
/** Each imports only from itself and from those before it. The files beside this one come first, but for the entries. */
// prettier-ignore
const LAYERS = ['.', 'sandbox', 'postgres', 'sessions', 'compare', 'doubts', 'surroundings', 'database', 'search', 'strength', 'confirm', 'differences', 'expectation', 'check', 'verdict', ...ENTRIES];
const LANGUAGE = /python|javascript|typescript|pytest/i;
const FRAMEWORK =
  /^(react|pages?|components?|browsers?|[jt]sx|dom|jsdom|vue|django|flask|fastapi|prisma|jest|vitest)$/i;

const sources = new Map(
  readdirSync(ROOT, { recursive: true, encoding: 'utf8' })
    .map((path) => path.replaceAll('\\', '/'))
    .filter((path) => path.endsWith('.ts') && !path.endsWith('.test.ts') && !path.startsWith('testing/'))
    .map((path) => [path, readFileSync(ROOT + path, 'utf8')]),
);

function importsOf(file: string): string[] {
  const found = sources.get(file)?.matchAll(/(?:from |import\()'(\.[^']*)\.js'/g) ?? [];
  return [...found].map(([, path]) => posix.join(posix.dirname(file), `${path}.ts`));
}

const layerOf = (file: string): number => LAYERS.indexOf(ENTRIES.includes(file) ? file : posix.dirname(file));

test('one file names a language', () => {
  expect([...sources].flatMap(([file, text]) => (LANGUAGE.test(text) ? [file] : []))).toEqual(['languages.ts']);
});

test('no file names a framework', () => {
  const named = [...sources].flatMap(([file, text]) => {
    const words = `${file} ${text}`.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? [];
    return words.filter((word) => FRAMEWORK.test(word)).map((word) => `${file}: ${word}`);
  });
  expect(named).toEqual([]);
});

test('each file is in a layer, and imports from none above it', () => {
  const files = [...sources.keys()];
  expect(files.filter((file) => layerOf(file) === -1)).toEqual([]);
  const upward = files.flatMap((file) =>
    importsOf(file).flatMap((other) => (layerOf(other) > layerOf(file) ? [`${file} imports ${other}`] : [])),
  );
  expect(upward).toEqual([]);
});

test('no import leads in a circle, not even one of types', () => {
  const inCircle = [...sources.keys()].filter((file) => {
    const reached = new Set(importsOf(file));
    for (const other of reached) for (const next of importsOf(other)) reached.add(next);
    return reached.has(file);
  });
  expect(inCircle).toEqual([]);
});
