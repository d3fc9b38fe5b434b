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
      });
      interface Checker { _inner: { check(text: string): boolean; reset(): void } }
      declare function defineClass(setUp: unknown): any;`,
  };
  const request = { name: 'Rule', kind: 'constructor' } as const;
  expect(await forms(files, request)).toBe('(limit: floats)');
  expect(await resultMembers(files, request)).toEqual(['_inner.check(text: text)']);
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
