import { describe, expect, test } from '@jest/globals';
import { forms, read } from '../testing/read.js';

describe('the body', () => {
  test.each([
    ['return x.toUpperCase()', 'text'],
    ['return x * 2', 'floats'],
    ['return x >> 1', 'integers'],
    ['return x.getTime()', 'datetime'],
    ['return JSON.parse(x)', 'text'],
    ['return x ? 1 : 2', 'booleans'],
    ['return x', 'anything'],
    ['return x.map((line) => line.price * 2)', 'list<{price: floats}>'],
    ['for (const { name } of x) name.trim()', 'list<{name: text}>'],
    ['for (const key of Object.keys(x)) x[key].trim()', 'dict<text, text>'],
    ['return x.area * (x.scale ?? 1)', '{area: floats, scale?: floats}'],
    ['if (x.dropPrefix) return 1', '{dropPrefix?: booleans}'],
    ["const since = x['if-modified-since']; if (since) check(since)", '{if-modified-since?: text}'],
    ['if (await x(1)) return 1', 'async => booleans'],
    ['x.save(1); return x.count() * 2', 'x {save: => void, count: => floats}'],
    ["return typeof x === 'string' ? 1 : typeof x === 'number' ? 2 : 3", 'text | floats'],
    ['return Array.isArray(x) ? x : [x]', 'list<anything> | anything'],
    ['return x.constructor === Date ? x.getTime() : x.length', 'dict<text, anything> | anything'],
    ['const hidden = Symbol(); return x[hidden].a + x.name.trim()', '{name: text}'],
    ['const helper = (y) => y.trim(); return helper(x)', 'text'],
    ['return x instanceof Date ? x.getTime() : x.trim()', 'text | datetime'],
    ['while (x) x = x.parent', '{parent?: {parent: anything}}'],
  ])('%s suggests %s', async (body, expected) => {
    expect(await forms({ 'a.js': `export async function f(x) { ${body} }` })).toBe(`(x: guessed ${expected})`);
  });

  test.each([
    [
      'names',
      'function f(count, title, isOpen, callback) {}',
      '(count: guessed integers, title: guessed text, isOpen: guessed booleans, callback: guessed => void)',
    ],
    ['defaults', "function f(a = 'x', { b = 1.5 } = {}) {}", '(a?: shown text, arg1?: guessed {b?: floats})'],
    [
      'arguments, inside a UMD wrapper',
      '(function () { function f() { return arguments[0].trim() } module.exports = f })()',
      '(...args: guessed text)',
    ],
  ])('reads %s', async (_title, source, expected) => {
    expect(await forms({ 'a.js': source })).toBe(expected);
  });
});

describe('a call that is spelled out', () => {
  const source = 'export function f(a) {}';

  test.each<[string, Record<string, string>]>([
    ['a test', { 'a.js': source, 'a.test.js': "import { f as g } from './a.js'; const all = ['x']; g(all)" }],
    ['a CommonJS caller', { 'a.js': 'exports.f = function (a) {}', 'b.js': "require('./a').f(['x'])" }],
    ['the README', { 'a.js': source, 'README.md': "Use it:\r\n```js\r\nf(['x'])\r\n```\r\n" }],
    ['an @example', { 'a.js': `/**\n * @example\n * f(['x'])\n */\n${source}` }],
  ])('in %s shows the kinds and is tried whole', async (_title, files) => {
    expect(await forms(files)).toBe('(a: shown list<text>)');
    expect((await read(files)).examples).toEqual([{ args: [['x']] }]);
  });

  test.each([
    ['is expected to throw', "import { f } from './a.js'; expect(() => f(1)).toThrow()"],
    ['is asserted to throw', "import { f } from './a.js'; assert.throws(() => { f(1) })"],
    ['silences the compiler', "import { f } from './a.js'; f(1 as any)"],
    ['is to another function of that name', 'function f(a) {} f(1)'],
  ])('shows nothing where it %s', async (_title, test) => {
    expect(await forms({ 'a.js': source, 'a.test.ts': test })).toBe('(a: guessed anything)');
  });

  test('does not narrow code that is made for any value', async () => {
    const files = { 'a.js': "function f(a) { return Object.prototype.toString.call(a) } f('x')" };
    expect(await forms(files)).toBe('(a: shown text | anything)');
  });

  test('makes optional what some calls leave out', async () => {
    const files = { 'a.js': "function f(a, b) {} f({ id: 'x', note: 'y' }, true); f({ id: 'z' })" };
    expect(await forms(files)).toBe('(a: shown {id: text, note?: text}, b?: shown booleans)');
  });

  test('is no example where it breaks the declared type', async () => {
    const signature = await read({
      'a.ts': 'export function f(a: string) {}',
      'b.js': "import { f } from './a'; f(1); f('x')",
    });
    expect(signature.examples).toEqual([{ args: ['x'] }]);
    expect(signature.forms[0]?.parameters[0]?.spec).toEqual({ kind: 'text', examples: ['x'] });
  });
});
