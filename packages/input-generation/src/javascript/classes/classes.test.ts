import { expect, test } from '@jest/globals';
import { Notation } from '../testing/notation.js';
import { forms, read, type Files } from '../testing/read.js';

async function receiverOf(files: Files): Promise<{ makers: string; members: string[] }> {
  const signature = await read(files, { name: 'A.m', kind: 'method' });
  const notation = new Notation(signature);
  return { makers: notation.spec(signature.receiver!), members: notation.members(signature.receiver!.members) };
}

test.each([
  [
    'its constructor and factories',
    'class A { constructor(n: number) {} static zero() { return new A(0) } static other() { return 1 } m() {} }',
    'new A(n: floats) or A.zero()',
  ],
  [
    'only the factory of a private constructor',
    'class A { private constructor(n: number) {} static of(s: string): A {} m() {} }',
    'A.of(s: text)',
  ],
  ['an inherited constructor', 'class B { constructor(s: string) {} } class A extends B { m() {} }', 'new A(s: text)'],
  [
    'the subclasses that keep the member',
    'abstract class A { m() {} } class B extends A {} class C extends A { m() {} }',
    'new B()',
  ],
  [
    'a stand-in for an injected service',
    'class UserService { find(): string {} } class A { constructor(private users: UserService) {} m() {} }',
    'new A(users: UserService {find: => text})',
  ],
  [
    'the fields that only a mapper sets',
    'class A { name!: string; age?: number; seen = 0; m() {} }',
    'Object.assign(instance: new A(), fields: {name: text, age?: floats})',
  ],
  [
    'or without optional fields, but never with a cache that it fills itself',
    'class A { note?: string; cache?: number; m() { this.cache ??= 1 } }',
    'Object.assign(instance: new A(), fields: {note?: text}) or new A()',
  ],
  [
    'an injected property',
    'interface Db { get(): 1 } class A { @Inject() private db: Db; m() {} }',
    'Object.assign(instance: new A(), fields: {db: Db {get: => 1}})',
  ],
])('a receiver is made with %s', async (_title, source, makers) => {
  expect((await receiverOf({ 'a.ts': source })).makers).toBe(makers);
});

test('a subclass in another file has its declared types', async () => {
  const subclass = "import { A } from './a'; export class B extends A { constructor(n: 1 | 2) { super() } }";
  const { makers } = await receiverOf({ 'a.ts': 'export abstract class A { m() {} }', 'b.ts': subclass });
  expect(makers).toBe('new B(n: 1 | 2)');
});

test('a sequence uses public members only, and never sets a plain field', async () => {
  const source = `class A {
    count = 0; #hidden = 0; private a() {} protected b() {} _c() {}
    /** @internal */ d() {}
    get size() { return 1 } set size(n: number) {} m(s: string) {} *[Symbol.iterator]() {}
  }`;
  const { members } = await receiverOf({ 'a.ts': source });
  expect(members.toSorted()).toEqual(['[Symbol.iterator]()', 'count', 'm(s: text)', 'set size(value: floats)', 'size']);
});

test("a prototype's methods show what its constructor takes", async () => {
  const source = 'function A(db) { this.db = db } A.prototype.m = function (s) { this.db.save(s.trim()) }';
  expect(await receiverOf({ 'a.js': source })).toEqual({
    makers: 'new A(db: guessed db {save: => void})',
    members: ['m(s: guessed text)'],
  });
});

test('a constructor is given the values that tests pass it', async () => {
  const files = {
    'a.ts': 'export class A { constructor(code: string) {} m() {} }',
    'a.test.ts': "import { A } from './a'; new A('EUR-1')",
  };
  const { receiver } = await read(files, { name: 'A.m', kind: 'method' });
  expect(receiver?.makers[0]?.parameters[0]?.spec.examples).toEqual(['EUR-1']);
});

test.each([
  ['a class', 'class A { constructor(n: 1) {} } function f(a: A) {}', '(a: new A(n: 1))'],
  [
    'a generic class, with its type argument',
    'class A<T> { constructor(o: { all: T[] }) {} static of<U>(u: U): A<U> {} static no(): A<1> {} } function f(a: A<string>) {}',
    '(a: new A(o: {all: list<text>}) or A.of(u: text))',
  ],
  [
    'an abstract generic class, with the subclass that suits',
    'abstract class A<T> { abstract get(): T } class N extends A<1> { get(): 1 {} } class S extends A<2> { get(): 2 {} } function f(a: A<2>) {}',
    '(a: new S())',
  ],
  ['a class of plain data', 'class Dto { name!: string } function f(a: Dto) {}', '(a: {name: text})'],
  [
    'a class itself',
    'class A {} function f(a: typeof A) {}',
    '(a: {"$":"reference","to":{"module":"a.ts","name":"A"}})',
  ],
])('an argument may be %s', async (_title, source, expected) => {
  expect(await forms({ 'a.ts': source })).toBe(expected);
});

test.each([
  ['a function', 'a.ts', 'function f() { return (n: number) => n }', ['(n: floats)']],
  [
    'an instance, once it resolves',
    'a.ts',
    'class A { m(n: 1) {} } async function f() { return new A() }',
    ['m(n: 1)'],
  ],
  [
    'an untyped object',
    'a.js',
    'function f() { return { add(s) { s.trim() }, size: 0 } }',
    ['add(s: guessed text)', 'size'],
  ],
  ['not plain data', 'a.ts', 'function f() { return { size: 0 } }', []],
])('a result that is used may be %s', async (_title, file, source, expected) => {
  const signature = await read({ [file]: source });
  expect(new Notation(signature).members(signature.resultMembers ?? [])).toEqual(expected);
});

test('an accessor has a form for getting and one for setting', async () => {
  const signature = await read(
    { 'a.ts': 'class A { get m() { return 1 } set m(n: number) {} }' },
    { name: 'A.m', kind: 'accessor' },
  );
  expect(signature.forms.map(({ access, parameters }) => [access, parameters.length])).toEqual([
    ['get', 0],
    ['set', 1],
  ]);
  expect(signature.receiver?.makers[0]?.maker).toEqual({ module: 'a.ts', name: 'A' });
});
