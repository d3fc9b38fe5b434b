import { describe, expect, test } from '@jest/globals';
import { forms, read } from '../testing/read.js';

describe('a declared type', () => {
  test.each([
    ['string', 'text'],
    ['number', 'floats'],
    ['boolean', 'booleans'],
    ['bigint', 'bigint'],
    ['unknown', 'anything'],
    ["'a' | 1 | null", '"a" | 1 | none'],
    ['`id-${number}`', '/^id-(?:0|-?[1-9][0-9]{0,5})$/'],
    ['readonly string[]', 'list<text>'],
    ['[string, number?]', '[text] | [text, floats | undefined]'],
    ['Record<string, Date>', 'dict<text, datetime>'],
    ["Record<'a' | 'b', RegExp>", '{a: regexp, b: regexp}'],
    ['Map<string, Set<number>>', 'map<text, set<floats>>'],
    ['Buffer | Uint8Array', 'Buffer | Uint8Array'],
    ['Promise<URL>', 'promise<url>'],
    ['AsyncIterable<string>', 'async-iterator<text>'],
    ['TypeError', 'TypeError'],
    ['{ a: 1 } & { b?: string }', '{a: 1, b?: text}'],
    ["Partial<Pick<{ a: 1; b: 2 }, 'a'>>", '{a?: 1}'],
    ['(item: string) => Promise<boolean>', 'async => booleans'],
    ['() => void', '=> void'],
  ])('%s gives %s', async (type, expected) => {
    expect(await forms({ 'a.ts': `export function f(x: ${type}) {}` })).toBe(`(x: ${expected})`);
  });

  test.each([
    [
      'optional, default and rest parameters',
      'function f(a?: string, b = 2, ...c: boolean[]) {}',
      '(a?: text, b?: floats, ...c: booleans)',
    ],
    ['a destructured parameter', 'function f({ a }: { a: string }) {}', '(arg0: {a: text})'],
    ['no this parameter', 'function f(this: void, a: string) {}', '(a: text)'],
    ['enums by value', "enum E { A, B } enum S { A = 'a' } function f(e: E, s: S) {}", '(e: 0 | 1, s: "a")'],
    [
      'overloads, and not their implementation',
      'function f(a: string): 1; function f(a: 2): 2; function f(a: unknown) {}',
      '(a: text) (a: 2)',
    ],
    [
      'generics by their bounds',
      'function f<T, U extends { id: string }>(a: T[], b: U) {}',
      '(a: list<anything>, b: {id: text})',
    ],
    ['a recursive type', 'interface Tree { kids: Tree[] } function f(a: Tree) {}', '(a: {kids: list<Tree>})'],

    ['the type of a constant', 'const f: (a: string) => void = (a) => {};', '(a: text)'],
    [
      'through a loosely typed wrapper',
      'declare function wrap(g: Function): (...args: any[]) => any; const f = wrap((a: string) => a);',
      '(a: text)',
    ],
    [
      'an interface with methods',
      'interface Q { where(): this; run(): Promise<1> } function f(q: Q) {}',
      '(q: Q {where: => self, run: async => 1})',
    ],
    ['a brand that is only a tag', 'type Id = string & { brand: 1 }; function f(id: Id) {}', '(id: text)'],
    [
      'a brand through the function that vouches for it',
      'type Age = number & { brand: 1 }; export const age = (n: number): Age => n as Age; function f(a: Age) {}',
      '(a: age(n: floats))',
    ],
    [
      'a type with internals through its factories',
      'interface Rule { _core: { run(): void } } export function rule(n: number): Rule {} export function other(): { a: 1 } {} function f(r: Rule) {}',
      '(r: rule(n: floats))',
    ],
  ])('reads %s', async (_title, source, expected) => {
    expect(await forms({ 'a.ts': source })).toBe(expected);
  });
});

describe('what cannot be honoured is left out, or marked as a guess', () => {
  test.each([
    ['an unresolved type', 'function f(a: Gone) { return a.total * 2 }', '(a: guessed {total: floats})'],
    ['an unresolved base', 'interface A extends Gone { n: 1 } function f(a: A) {}', '(a: guessed anything)'],
    ['an unresolved optional field', 'function f(a: { n: 1; gone?: Gone }) { a.gone }', '(a: {n: 1})'],
    [
      'an unresolved field that is needed',
      'function f(a: { n: 1; gone: Gone }) { a.gone.trim() }',
      '(a: guessed {n: 1, gone: text})',
    ],
    ['an unresolved element', 'function f(a: { all: Gone[] }) { a.all }', '(a: {all: list<>})'],
    [
      'a key of another argument',
      'function f<T, K extends keyof T>(a: T, key: K) {}',
      '(a: anything, key: guessed text)',
    ],
    [
      'a type that holds itself',
      'interface Ring { next: Ring } function f(a: Ring) { a.next }',
      '(a: guessed {next: {next: {next: undefined}}})',
    ],
    ['an answer whose type the caller picks', 'function f(get: <T>() => T) {}', '(get: guessed => anything)'],
    ['a guard that would vouch at random', 'function f(is: (a: unknown) => a is Date) {}', '(is: => false)'],
    [
      'a generic answer, by its use',
      'interface Host { request<T>(): T } function f(a: Host) { a.request().url.trim() }',
      '(a: guessed Host {request: => {url: text}})',
    ],
    [
      'overloads that answer differently',
      'interface A { get(a: 1): 1; get(a: string): 2 } function f(a: A) {}',
      '(a: A {get: => 2})',
    ],
    [
      'overloads that no one answer suits',
      'interface A { put(a: number): 1; put(a: string): 2 } function f(a: A) {}',
      '(a: guessed A {put: => anything})',
    ],
    ['any', 'function f(a: any) { a.trim() }', '(a: guessed text)'],
  ])('%s', async (_title, source, expected) => {
    expect(await forms({ 'a.ts': `${source}\nimport type { Gone } from 'not-installed';` })).toBe(expected);
  });

  test.each([
    ['grows at each level', 'interface A<T> { a?: A<[T]>; b?: A<{ t: T }>; c?: A<T[]>; t: T } function f(a: A<1>) {}'],
    ['is an alias of lists of itself', 'type A = number | A[] | { [key: string]: A }; function f(a: A) {}'],
    ['is a class that grows', 'class A<T> { constructor(a?: A<T[]>) {} wrap(a: A<[T]>) {} } function f(a: A<1>) {}'],
  ])('a type that %s stays small and declared', async (_title, source) => {
    const signature = await read({ 'a.ts': source });
    expect(signature.forms[0]?.parameters[0]?.origin).toBe('declared');
    expect(JSON.stringify(signature).length).toBeLessThan(100_000);
  });
});

describe('a type from another file', () => {
  const user = 'export interface User { name: string }';
  const from = (specifier: string) => `import type { User } from '${specifier}'; export function f(a: User) {}`;

  test.each<[string, Record<string, string>]>([
    ['a relative import', { 'a.ts': from('./user.js'), 'user.ts': user }],
    [
      'barrels that export each other',
      {
        'a.ts': from('./one'),
        'one.ts': "export * from './two'",
        'two.ts': "export * from './one'; export * from './user'",
        'user.ts': user,
      },
    ],
    [
      'tsconfig paths',
      {
        'a.ts': from('@/user'),
        'src/user.ts': user,
        'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } }, }',
      },
    ],
    ['a workspace', { 'a.ts': from('@shop/users'), 'users/index.ts': user }],
    ['an installed package', { 'a.ts': from('users'), 'node_modules/users/index.d.ts': user }],
    ['a global declaration', { 'a.ts': 'export function f(a: User) {}', 'types/all.d.ts': user.replace('export', '') }],
    [
      'a typedef',
      { 'a.js': '/** @typedef {object} User\n@property {string} name */\n/** @param {User} a */ function f(a) {}' },
    ],
    [
      'an import in a comment',
      { 'a.js': "/** @param {import('./user').User} a */ function f(a) {}", 'user.d.ts': user },
    ],
    [
      'a sibling declaration file',
      { 'a.js': 'export function f(a) {}', 'a.d.ts': `${user} export function f(a: User): void` },
    ],
    [
      "a package's declaration file",
      {
        'lib/main.js': 'module.exports = function f(a) {}',
        'package.json': '{ "main": "lib/main.js", "types": "all.d.ts" }',
        'all.d.ts': 'declare function f(a: { name: string }): void; export = f',
      },
    ],
  ])('is found through %s', async (_title, files) => {
    expect(await forms(files, { aliases: { '@shop/users': 'users/index.ts' } })).toBe('(a: {name: text})');
  });
});

test.each([
  [
    'a bracketed parameter',
    '/** @param {string} a\n@param {number} [b] */ function f(a, b) {}',
    '(a: text, b?: floats)',
  ],
  ['a variadic one', '/** @param {...number} a */ function f(...a) {}', '(...a: floats)'],
  [
    'dotted fields',
    '/** @param {Object} a\n@param {string} a.name\n@param {number} [a.age] */ function f(a) {}',
    '(a: {name: text, age?: floats})',
  ],
  ['a whole function type', '/** @type {(a: string) => void} */ const f = (a) => {};', '(a: text)'],
  [
    'the body, where it says only Object',
    '/** @param {Object} a */ function f(a) { a.name.trim() }',
    '(a: guessed {name: text})',
  ],
])('with JSDoc, reads %s', async (_title, source, expected) => {
  expect(await forms({ 'a.js': source })).toBe(expected);
});

test.each([
  ['a function', 'export function f(props: Props) { return <p>{props.children}</p> }'],
  ['a wrapped component', 'export const f = memo((props: Props) => <p>{props.children}</p>)'],
])('reads the props of %s where React has no types installed', async (_title, source) => {
  const props =
    "import { memo, type ReactNode } from 'react'; interface Props { children: ReactNode; onClick(): void }";
  expect(await forms({ 'a.tsx': `${source}\n${props}` })).toBe('(props: {children: text | none, onClick: => void})');
});

test("builds an installed value class for real, and stands in for a package's client", async () => {
  const files = {
    'a.ts': "import Big, { Pool } from 'pkg'; export function f(a: Big, b: Pool) {}",
    'node_modules/pkg/index.d.ts': `export default class Big { constructor(n: number | Big); plus(other: Big): Big }
      export class Pool { clone(): Pool; end(): Promise<void> }`,
  };
  expect(await forms(files)).toBe(
    '(a: new default(n: floats | default), b: Pool {clone: => self, end: async => void})',
  );
});

test('leaves elements, keys and refs to React', async () => {
  const files = {
    'a.tsx': `import type { ReactElement, RefAttributes } from 'react';
      export function f(props: RefAttributes & { icon: ReactElement }) {}`,
    'node_modules/@types/react/index.d.ts': `export interface ReactElement { type: string }
      export interface RefAttributes { ref?: string }`,
  };
  expect(await forms(files)).toBe('(props: {icon: createElement(tag: "span")})');
});
