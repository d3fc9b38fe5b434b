import { describe, expect, test } from '@jest/globals';
import { changedText, changeOf, changeOfMarks, outline } from '../testing/repository.js';

describe('what counts as a function', () => {
  test.each<[title: string, file: string, source: string, expected: string[]]>([
    [
      'declarations and constants',
      'a.ts',
      'export function f() { return OLD }\nconst g = async () => OLD',
      ['f', 'g private'],
    ],
    ['an anonymous default', 'a.ts', 'export default () => OLD', ['default']],
    ['a renamed export goes by its binding', 'a.ts', 'function f() { return OLD }\nexport { f as g }', ['f']],
    [
      'a nested function belongs to the outer one',
      'a.ts',
      'export function f() { function g() { return OLD } }',
      ['f'],
    ],
    ['overloads', 'a.ts', 'export function f(a: 1): 1;\nexport function f(a: any) { return OLD }', ['f']],
    ['a wrapped export', 'a.ts', 'export const f = limited(() => OLD), list = [0].map(() => OLD)', ['f']],
    ['what a local factory makes', 'a.ts', 'const make = (n) => () => n;\nexport const f = make(OLD)', ['f']],
    [
      'object methods',
      'a.ts',
      'export const o = { f() { return OLD }, in: { g: () => OLD } }',
      ['o.f static', 'o.in.g static'],
    ],
    ['a getter of an object', 'a.ts', 'export const o = { get n() { return OLD } }', ['o.n accessor']],
    [
      'a namespace',
      'a.ts',
      'export namespace N { const g = () => OLD; export const f = () => g() }',
      ['N.f static', 'N.g static private'],
    ],
    ['a class that a call makes', 'a.ts', 'export const Rule = defineClass(() => OLD);', ['Rule constructor']],
    [
      'class members',
      'a.ts',
      `export class C { constructor() { this.a = OLD } get x() { return OLD } set x(v) {} static s() { return OLD }
        private p() { return OLD } #h() { return OLD } arrow = () => OLD; *[Symbol.iterator]() { yield OLD } same() {} }`,
      [
        'C.#h method private',
        'C.[Symbol.iterator] method',
        'C.arrow method',
        'C.constructor constructor',
        'C.p method private',
        'C.s static',
        'C.x accessor',
      ],
    ],
    [
      'module.exports',
      'a.js',
      'module.exports = function () { return OLD }; module.exports.g = () => OLD',
      ['default', 'g'],
    ],
    ['a named module.exports', 'a.js', 'module.exports = function f() { return OLD }', ['f']],
    ['an exported object', 'a.js', 'const f = () => OLD; module.exports = { f, g() { return OLD } }', ['f', 'g']],
    [
      'an exported variable',
      'a.js',
      'var app = exports = module.exports = {}; app.f = function () { return OLD }',
      ['app.f static'],
    ],
    [
      'compiled exports',
      'a.js',
      'exports.f = exports.g = void 0; const f = () => OLD; exports.f = f; const g = () => OLD; exports.g = g',
      ['f', 'g'],
    ],
    [
      'a prototype class',
      'a.js',
      `function Q() { this.a = OLD } Q.prototype.f = function () { return OLD }; var p = Q.prototype; p.g = function () { return OLD };
       Object.defineProperty(Q.prototype, 'size', { get: function () { return OLD } }); module.exports = Q`,
      ['Q constructor', 'Q.f method', 'Q.g method', 'Q.size accessor'],
    ],
    [
      'a UMD factory',
      'a.js',
      '(function (root, factory) { module.exports = factory() })(this, function () { function g() { return OLD } return function () { return g() } })',
      ['default', 'g private'],
    ],
    [
      'an IIFE',
      'a.js',
      '!function () { function f() { return OLD } if (typeof module) module.exports = f; else window.f = f }()',
      ['f'],
    ],
    [
      'a compiled class',
      'a.js',
      'var C = (function () { function C() {} C.prototype.f = function () { return OLD }; return C })(); exports.C = C',
      ['C.f method'],
    ],
  ])('%s', async (_title, file, source, expected) => {
    expect(outline(await changeOfMarks({ [file]: source }))).toEqual(expected.map((name) => `${file}::${name}`));
  });
});

describe('what is an edit', () => {
  test('layout, comments, quotes, parentheses, braces and types are none', async () => {
    const base = `export function f(a, o) { if (a) return 'x' + o.b; return { 'k': <b>one two</b>, n: 0x10 } }
      export class C { m(a) { return a } }`;
    const head = `/** Docs. */ export function f<T>(this: void, a: T, o?: O): R {
        type L = 1; // why
        if ((a as any)) { return (\`x\` + o!.b); }
        return { k: <b>
          one{' '}
          two
        </b>, n: 16, } satisfies R;
      }
      export class C implements I { field: string; public m(a: number) { return a; } }`;
    expect(await changeOf({ 'a.tsx': base }, { 'a.tsx': head })).toMatchObject({ functions: [], notes: [] });
  });

  test.each([
    ['a renamed local', 'const a = 1; return a', 'const b = 1; return b'],
    ['optional chaining', 'return x?.a.b', 'return x?.a?.b'],
    ['a loop clause in another place', 'for (x;;) {}', 'for (;x;) {}'],
    ['a hole', 'const [a] = x', 'const [, a] = x'],
    ['a flag', 'return /a/', 'return /a/i'],
    ['a computed key', 'return { x: 1 }', 'return { [x]: 1 }'],
    ['a postfix', 'return ++x', 'return x++'],
    ['a number for a string', 'return 1', "return '1'"],
    ['a raw escape', 'return String.raw`\\x41`', 'return String.raw`A`'],
  ])('%s is one', async (_title, before, after) => {
    const wrap = (body: string) => ({ 'a.js': `export function f(x) { ${body} }` });
    expect(outline(await changeOf(wrap(before), wrap(after)))).toEqual(['a.js::f']);
  });

  test('changes lie in the changed code of each side, and nowhere else', async () => {
    const base = 'export function f(a) {\n  if (a < 0) throw a;\n  log(a);\n  return a ? 1 : 2;\n}';
    const head = 'export function f(a) {\n  log(a);\n  if (a > 9) {\n    a = 9;\n  }\n  return a ? 1 : 3;\n}';
    const [found] = (await changeOf({ 'a.js': base }, { 'a.js': head })).functions;
    expect(changedText(base, found!.base)).toEqual(['if (a < 0) throw a;', 'throw a;', '2;']);
    expect(changedText(head, found!.head)).toEqual(['if (a > 9) {', 'a = 9;', '3;']);
  });

  test.each<[string, (text: string) => Buffer]>([
    ['a byte order mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ])('saving with %s changes nothing', async (_title, save) => {
    const text = 'export const same = () => `é\n`;\nexport const f = () => 1;\n';
    expect(outline(await changeOf({ 'a.ts': text }, { 'a.ts': save(text.replace('1', '2')) }))).toEqual(['a.ts::f']);
  });
});

describe('what a change reaches', () => {
  test.each<[title: string, files: Record<string, string>, expected: string[]]>([
    [
      'users of a constant, but not of a name that shadows it',
      {
        'a.js':
          'const N = OLD; export const f = () => N, g = (N) => N, h = () => { { var N } return N }, i = (o) => o.N',
      },
      ['a.js::f'],
    ],
    [
      'readers of a static field through the instance',
      { 'a.js': 'export class C { static N = OLD; f() { return this.constructor.N } }' },
      ['a.js::C.f method'],
    ],
    [
      'readers of the changed key of a table, and of the whole',
      { 'a.js': 'const T = { a: OLD, b: 0 }; export const a = () => T.a, b = () => T.b, any = (k) => T[k]' },
      ['a.js::a', 'a.js::any'],
    ],
    [
      'users of a table that a loop fills',
      { 'a.js': 'const T = []; for (const i of [OLD]) T.push(i); export const f = () => T[0]' },
      ['a.js::f'],
    ],
    [
      'users of a table that a function fills',
      { 'a.js': 'const T = []; function fill() { T.push(OLD) } fill(); export const f = () => T[0]' },
      ['a.js::f', 'a.js::fill private'],
    ],
    [
      'users of a compiled enum',
      { 'a.js': 'var E; (function (E) { E.A = OLD })(E || (E = {})); exports.f = () => E.A' },
      ['a.js::f'],
    ],
    [
      'users of a field',
      { 'a.ts': 'export class C { n = OLD; constructor() {} f() { return this.n } g() {} }' },
      ['a.ts::C.constructor constructor', 'a.ts::C.f method'],
    ],
    [
      'callers of an inherited method, and of a typed collaborator',
      {
        'a.ts': 'export class A { f() { return OLD } }',
        'b.ts':
          "import { A } from './a.js'; export class B extends A { g() { return this.f() } }\nexport const h = (a: A) => a.f()",
      },
      ['a.ts::A.f method', 'b.ts::B.g method', 'b.ts::h'],
    ],
    [
      'callers through re-exports, namespaces, require and import()',
      {
        'lib/a.ts': 'export const f = () => OLD, other = () => 0',
        'lib/index.ts': "export * from './a'",
        'b.ts': "import * as lib from './lib'; export const g = () => lib.f(), no = () => lib.other()",
        'c.js': "const { f: renamed } = require('./lib'); exports.h = () => renamed()",
        'd.ts': "export async function i() { const { f } = await import('./lib/a'); return f() }",
        'b.test.ts': "import { g } from './b'; export const t = () => g()",
      },
      ['b.ts::g', 'c.js::h', 'd.ts::i', 'lib/a.ts::f'],
    ],
    [
      'callers through tsconfig paths and an unbuilt workspace package',
      {
        'package.json': '{ "workspaces": ["packages/*"] }',
        'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./app/*"], } } } // comment',
        'packages/u/package.json': '{ "name": "u", "main": "dist/index.js" }',
        'packages/u/src/index.ts': 'export const f = () => OLD',
        'app/a.ts': "import { f } from 'u'; export const g = () => f()",
        'app/b.tsx': "import { g as G } from '@/a'; export const H = () => <G />",
      },
      ['app/a.ts::g', 'app/b.tsx::H', 'packages/u/src/index.ts::f'],
    ],
    [
      'readers of a changed key of a JSON file',
      {
        'd.json': '{ "a": OLD, "b": 0 }',
        'a.js': "const d = require('./d.json'); exports.a = () => d.a; exports.b = () => d.b",
      },
      ['a.js::a'],
    ],
    [
      'users of an import with another target',
      {
        'v1.ts': 'export const v = 1',
        'v2.ts': 'export const v = 2',
        'a.ts': "import { v } from './vOLD'; export const f = () => v",
      },
      ['a.ts::f'],
    ],
    [
      'users of an alias of another key',
      { 'a.js': 'const T = { k1: 1, k2: 2 }, k = T.kOLD; export const f = () => k' },
      ['a.js::f'],
    ],
    [
      'nobody twice in a cycle',
      {
        'a.ts': "import { g } from './b'; export const f = () => g(OLD)",
        'b.ts': "import { f } from './a'; export const g = () => f()",
      },
      ['a.ts::f', 'b.ts::g'],
    ],
  ])('%s', async (_title, files, expected) => {
    expect(outline(await changeOfMarks(files))).toEqual(expected);
  });
});

describe('following a function', () => {
  test('from a CommonJS default to a named ES default', async () => {
    const change = await changeOf(
      { 'a.js': 'module.exports = (a) => a + 1' },
      { 'a.js': 'export default function inc(a) { return a + 2 }' },
    );
    expect(change.functions).toMatchObject([{ id: 'a.js::inc', public: true, base: { name: 'default' } }]);
  });

  test('from a CommonJS object to a default one', async () => {
    const change = await changeOf(
      { 'a.js': 'module.exports = { f(a) { return a + 1 } }' },
      { 'a.js': 'export default { f(a) { return a + 2 } }' },
    );
    expect(change.functions).toMatchObject([{ id: 'a.js::default.f', base: { name: 'f' } }]);
  });

  test('from a prototype to a class', async () => {
    const change = await changeOf(
      { 'a.js': 'function C() { this.n = 1 } C.prototype.f = function () { return 1 }; module.exports = C' },
      { 'a.js': 'class C { constructor() { this.n = 2 } f() { return 1 } } module.exports = C' },
    );
    expect(outline(change)).toEqual(['a.js::C.constructor constructor']);
  });

  test('to another file, where an unedited move affects nothing', async () => {
    const base = { 'a.ts': 'const g = () => 1; export const f = () => g(), h = (x) => x * 2' };
    const edits = {
      'a.ts': "import { g } from './b'; export const f = () => g(); export { h } from './b'",
      'b.ts': 'export const g = () => 1, h = (x) => x * 3',
    };
    expect((await changeOf(base, edits)).functions).toMatchObject([{ id: 'b.ts::h', base: { file: 'a.ts' } }]);
  });
});
