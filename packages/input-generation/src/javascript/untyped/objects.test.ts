import { expect, test } from '@jest/globals';
import { createInputSource } from '../../create-input-source.js';
import { printInput } from '../../print/print.js';
import { mergeSignatures } from '../../signature/merge.js';
import { Notation } from '../testing/notation.js';
import { forms, read } from '../testing/read.js';

test.each([
  ['a value that is told from null may be null', 'function f(x) { if (x.a !== null) x.a.trim() }', '{a: text | none}'],
  [
    'a field that is only written may be absent',
    'function f(x) { x.count = x.a * 2 }',
    '{count?: integers, a: floats}',
  ],
  ['an error that is tested may be null', 'function f(err) { if (err) return 1 }', 'Error | none'],
  [
    'an answer that is tested for `then` may be a promise or not',
    'function f(x) { const a = x(); return a && a.then ? 0 : a.trim() }',
    '=> text | undefined | async => text | undefined',
  ],
  [
    'a factory makes the function that gets the value',
    'const make = (g) => (a, b) => g(a.trim()); const run = make((y) => y * 2); function f(x) { run(x) }',
    'text',
  ],
])('%s', async (_title, source, expected) => {
  expect((await forms({ 'a.js': source })).replace(/^\(\w+: guessed (.*)\)$/, '$1')).toBe(expected);
});

test("a function gets its `this`, and keys that are the code's own symbols", async () => {
  const signature = await read({
    'a.js': "const { kSize } = require('./keys.js'); function f(x) { return this[kSize] * x }",
    'keys.js': "const keys = { kSize: Symbol('size') }; module.exports = keys",
  });
  const [input] = createInputSource(signature, { language: 'javascript', seed: 0 }).sweep();
  expect(input?.args[0]).toEqual({ $: 'object', entries: [['[keys.kSize@keys.js]', 2]] });
  expect(printInput(input!, { language: 'javascript', name: 'f', kind: 'function' })).toBe('f.call({ [kSize]: 2 }, 5)');
});

test("a constructor's argument has all that getters and helpers use of it, whatever a test's mock lacks", async () => {
  const signature = await read(
    {
      'a.js': `function Page(raw) { this.raw = raw }
        Object.defineProperties(Page.prototype, { size: { get() { return this.raw.size } } })
        Page.prototype.f = function () { close(this); return this.size * 2 }
        function close(page) { page.raw.end() }
        module.exports = Page`,
      'a.test.js': "const Page = require('./a.js'); new Page({ size: 1 }); new Page(null)",
    },
    { name: 'Page.f', kind: 'method' },
  );
  expect(new Notation(signature).spec(signature.receiver!)).toBe(
    'new Page(raw: shown raw {size: integers, end: => void})',
  );
});

test('both versions get the methods and parts that only the head uses', async () => {
  const base = await read({ 'a.js': 'function f(x) { if (x.user) return x.size * 2 }' });
  const head = await read({ 'a.js': 'function f(x) { x.close(); if (x.user) return x.user.age * x.size }' });
  const { signature } = mergeSignatures(base, head);
  expect(new Notation(signature).parameters(signature.forms[0]!.parameters)).toBe(
    '(x: guessed x {user?: {age: floats}, size: integers, close: => void})',
  );
});

test('the member of a large result that holds the change is among those that are tried', async () => {
  const others = Array.from({ length: 40 }, (_, index) => `m${index}() {},`).join(' ');
  const source = `function f() { return { ${others}\n last() {} } }`;
  expect((await read({ 'a.js': source }, { changedLines: [2] })).resultMembers?.[0]?.name).toBe('last');
});
