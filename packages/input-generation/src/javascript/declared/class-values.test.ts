import { expect, test } from '@jest/globals';
import { Notation } from '../testing/notation.js';
import { forms, read, type Files, type Options } from '../testing/read.js';

async function resultMembers(files: Files, options?: Options): Promise<string[]> {
  const signature = await read(files, options);
  return new Notation(signature).members(signature.resultMembers ?? []);
}

test.each([
  ['any class', 'new (...args: any[]) => unknown', 'class'],
  ['the class that makes its type', 'new () => Box', '{"$":"reference","to":{"module":"a.ts","name":"Box"}}'],
])('a parameter may take %s', async (_title, type, expected) => {
  const source = `export class Box { size = 1 }\nexport function f(kind: ${type}) { return new kind(); }`;
  expect(await forms({ 'a.ts': source })).toBe(`(kind: ${expected})`);
});

test('a constructor type that extends Function takes any class', async () => {
  const source =
    'interface Type<T> extends Function { new (): T }\nexport function f<T>(kind: Type<T>) { return kind; }';
  expect(await forms({ 'a.ts': source })).toBe('(kind: class)');
});

test('untyped code that reads a prototype is given a class', async () => {
  expect(await forms({ 'a.js': 'export const f = (kind) => Object.keys(kind.prototype);' })).toBe(
    '(kind: guessed class)',
  );
});

test('a generic interface that extends an array is a real list', async () => {
  const source =
    'interface Nodes<T> extends ReadonlyArray<T> {}\nexport const f = (all: Nodes<string>) => all.filter(Boolean);';
  expect(await forms({ 'a.ts': source })).toBe(await forms({ 'a.ts': 'export const f = (all: string[]) => all;' }));
});

test('a decorator is called as the language calls it', async () => {
  const source = 'export const f = (): ClassDecorator & PropertyDecorator => () => undefined;';
  expect(await resultMembers({ 'a.ts': source })).toEqual([
    '(target: class)',
    '(target: {constructor: class}, key: "member")',
  ]);
});

test('a class that a call makes is constructed by its type, and used through the closures that it sets', async () => {
  const files = {
    'a.ts': `export const Rule: new (limit: number) => Checker = defineClass((it: Checker, limit: number) => {
        it._inner.check = (text) => text.length < limit;
        it._inner.rule.when ??= (size) => size > 0;
      });
      interface Checker { _inner: { check(text: string): boolean; reset(): void; rule: { when?(size: number): boolean } } }
      declare function defineClass(setUp: unknown): any;`,
  };
  const request = { name: 'Rule', kind: 'constructor' } as const;
  expect(await forms(files, request)).toBe('(limit: floats)');
  expect(await resultMembers(files, request)).toEqual(['_inner.check(text: text)', '_inner.rule.when(size: floats)']);
});

test('a component is given the contexts that have no default', async () => {
  const files = {
    'a.tsx': `import { useUser } from './user';
      export function Badge({ size }: { size: number }) { const user = useUser(); return <b>{user.name}{size}</b>; }`,
    'user.ts': `import { createContext, useContext } from 'react';
      const User = createContext<{ name: string } | null>(null);
      export const useUser = () => useContext(User)!;`,
    'node_modules/react/index.d.ts': `export interface Context<T> { value: T }
      export function createContext<T>(value: T): Context<T>;
      export function useContext<T>(context: Context<T>): T;`,
  };
  expect(await forms(files, { name: 'Badge' })).toBe(
    '(arg0: {size: floats, <User>: [{"$":"reference","to":{"module":"user.ts","name":"User"}}, {name: text}]})',
  );
});

test('a brand is left out, and what has a length is text or a list', async () => {
  const files = {
    'a.ts': `import type { Tree, HasLength } from './b'; export const f = (tree: Tree, sized: HasLength) => tree.parent;`,
    'b.ts': 'export interface Tree { _treeBrand: any; parent: Tree }\nexport type HasLength = { length: number };',
  };
  const text = await forms(files);
  expect(text).toContain('sized: text | list<floats>');
  expect(text).not.toContain('Brand');
});
