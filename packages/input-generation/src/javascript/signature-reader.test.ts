import { expect, test } from '@jest/globals';
import { forms, read, type Options } from './testing/read.js';

test.each<[string, string, Options]>([
  ['an anonymous default export', 'export default (a: string) => a', { name: 'default' }],
  ['a method of an object', 'export const api = { get(a: string) {} }', { name: 'api.get', kind: 'static' }],
  ['a function in a namespace', 'export namespace N { export function g(a: string) {} }', { name: 'N.g' }],
  ['a static method', 'class A { m(a: 1) {} static m(a: string) {} }', { name: 'A.m', kind: 'static' }],
  ['an arrow in a field', 'class A { m = (a: string) => a }', { name: 'A.m', kind: 'method' }],
  ['a constructor', 'class A { constructor(a: string) {} }', { name: 'A.constructor', kind: 'constructor' }],
])('finds %s', async (_title, source, options) => {
  expect(await forms({ 'a.ts': source }, options)).toBe('(a: text)');
});

test.each<[string, Options, string]>([
  ['const a = 1', {}, 'f was not found in a.ts'],
  ['function f() {}', { file: 'gone.ts' }, 'f was not found in gone.ts'],
  ['class A { #m() {} }', { name: 'A.#m', kind: 'method' }, 'a #private member'],
  ['abstract class A { m() {} }', { name: 'A.m', kind: 'method' }, 'A is abstract'],
])('says why it cannot call into %s', async (source, options, reason) => {
  expect((await read({ 'a.ts': source }, options)).unbuildable).toContain(reason);
});

test.each(['utf8', 'utf16le'] as const)(
  'reads a %s file with a BOM and CRLF as it does a clean one',
  async (encoding) => {
    const source = "// é\nexport function f(a: string) {\n  return a === 'é';\n}\n";
    const saved = Buffer.from(`\uFEFF${source.replaceAll('\n', '\r\n')}`, encoding);
    expect(await read({ 'a.ts': saved })).toEqual(await read({ 'a.ts': source }));
  },
);

test('collects the constants of a function, its module and its helpers, but no messages or types', async () => {
  const { constants } = await read({
    'a.ts': `export function f(a: 'typed'): void;
      export function f(a: any) {
        if (typeof a !== 'string' || a.length > LIMIT || a === -3) throw new Error('message');
        return isCode(a) && RATES[a];
      }
      import { isCode } from './b';
      const LIMIT = 60 * 7, UNUSED = 99, RATES = { gold: 0.5 };`,
    'b.ts': "export const isCode = (a: string) => /^[a-z]+$/i.test(a) || a.startsWith('X-')",
  });
  expect(constants.numbers.toSorted((a, b) => a - b)).toEqual([-3, 0.5, 7, 60, 420]);
  expect(constants.strings.toSorted()).toEqual(['X-', 'gold']);
  expect(constants.patterns).toEqual([{ source: '^[a-z]+$', flags: 'i' }]);
});

test('lists the error classes that the code catches', async () => {
  const { caught } = await read({
    'a.js': `import { Missing } from './errors.js';
      export function f(run) {
        if (run instanceof TypeError) return;
        try { run() } catch (error) { return error instanceof Missing || error instanceof RangeError }
      }`,
    'errors.js': 'export class Missing extends Error {}',
  });
  expect(caught).toEqual([
    { module: 'errors.js', name: 'Missing' },
    { module: '', name: 'RangeError' },
  ]);
});
