import { expect, test } from '@jest/globals';
import type { CallbackRecipe, Recipe } from '@confidence-scorer/input-generation';
import { object, start } from '../testing/project.js';

test('a value built from a recipe has that recipe as its snapshot', async () => {
  const running = await start('export const f = (value: unknown) => value;');
  const recipes: Recipe[] = [
    [
      null,
      true,
      1.5,
      '\ud800é',
      { $: 'undefined' },
      { $: 'hole' },
      { $: 'float', value: '-0' },
      { $: 'float', value: 'NaN' },
    ],
    { $: 'bigint', value: '-12345678901234567890' },
    { $: 'scalar', type: 'datetime', value: '2020-02-29T00:00:00.000Z' },
    { $: 'scalar', type: 'regexp', value: '/a\\/b/gi' },
    { $: 'scalar', type: 'url', value: 'https://example.com/?a=1' },
    { $: 'scalar', type: 'symbol', value: 'tag' },
    ...['Buffer', 'ArrayBuffer', 'Int16Array'].map((as): Recipe => ({ $: 'binary', as, values: [1, 2] })),
    { $: 'set', items: [1, 'a'] },
    { $: 'map', entries: [[[1], 2]] },
    { $: 'object', entries: [['__proto__', 1]] },
  ];
  for (const recipe of recipes) expect(await running.value(recipe)).toEqual(recipe);
});

test('cycles, generators, inner promises and values past the limits all have snapshots', async () => {
  const values: [string, unknown][] = [
    ['const a = []; a.push({ a }); return a', [object({ a: { $: 'cycle', up: 2 } })]],
    ['return (function* () { yield 1; return 2; })()', { items: [1], end: { kind: 'returned', value: 2 } }],
    ['return (function* () { yield 1; for (;;); })()', { $: 'iterator', items: [1], end: { kind: 'hung' } }],
    ['return (async function* () { for (;;) yield 0; })()', { async: true, items: Array(1000).fill(0) }],
    ['return [new Promise((done) => setTimeout(done, 9, 1))]', [{ $: 'result', result: { value: 1 } }]],
    ['return { get a() { throw 1; } }', object({ a: { $: 'result', result: { kind: 'threw', error: 1 } } })],
    ['return "ab".repeat(1e6)', { $: 'long-text', length: 2e6 }],
    ['return /b/.exec("ab")', { class: 'Array', content: ['b'] }],
    ['return new URLSearchParams("a=1")', { class: 'URLSearchParams', content: [['a', '1']] }],
    ['return new Response("hi")', { class: 'Response', content: { result: { value: 'hi' } } }],
    ['return new WeakMap()', { $: 'opaque', type: 'WeakMap' }],
    ['let a = []; for (let n = 0; n < 999; n++) a = [a, a]; return a', [expect.any(Array), { $: 'opaque' }]],
    ['return new (class V { get next2() { return new V(); } })()', { class: 'V' }],
  ];
  const source = `const ways = [${values.map(([body]) => `() => { ${body} }`).join()}]; exports.f = (n) => ways[n]();`;
  const running = await start({ 'main.js': source });
  for (const [index, [body, value]] of values.entries()) {
    expect({ body, value: await running.value(index) }).toMatchObject({ body, value });
  }
});

test('JSX is a tree of what would be rendered', async () => {
  const running = await start({
    'main.tsx':
      'const Badge = () => null; export const f = (n: number) => <a href="/">{n} new<>{[null, <Badge />]}</>{n > 9 && "!"}</a>;',
    'tsconfig.json': '{ "compilerOptions": { "jsx": "react-jsx", "jsxImportSource": "view" } }',
    'node_modules/view/jsx-runtime.js':
      'exports.jsx = exports.jsxs = (type, props) => ({ type, props }); exports.Fragment = Symbol("fragment");',
  });
  const badge = { $: 'element', type: 'Badge', entries: [], children: [] };
  expect(await running.value(2)).toEqual({
    $: 'element',
    type: 'a',
    entries: [['href', '/']],
    children: ['2 new', badge],
  });
});

const callback = (name: string, rest: Partial<CallbackRecipe> = {}): CallbackRecipe => ({
  $: 'callback',
  name,
  role: 'read',
  answers: Array.from({ length: 50 }, (_, returns) => ({ returns })),
  ...rest,
});

test('a stand-in answers alike for like arguments, and a cursor in order', async () => {
  const running = await start(`export const f = (ask: any, next: any) =>
    [ask({ a: 1, b: 0.3 }) === ask({ b: 0.1 + 0.2, a: 1 }, undefined), new Set([1, 2, 3, 4].map((n) => ask(n))).size > 1, next(), next(), next()];`);
  const cursor = callback('next', { cursor: true, answers: [{ returns: 1 }, { returns: null }] });
  expect(await running.value(callback('ask'), cursor)).toEqual([true, true, 1, null, null]);
});

test('a collaborator records its calls as they were, what was ignored, and what it lacks', async () => {
  const running = await start(`export async function f(store: any) {
    const row = { id: await store.find(1) };
    await store.touch(row);
    row.id = 0;
    await store.lock().catch(() => store.findMany?.());
  }`);
  const members = Object.entries({
    find: callback('store.find', { async: true, answers: [{ argument: 0 }] }),
    touch: callback('store.touch', { async: true }),
    lock: callback('store.lock', { async: true, answers: [{ throws: { module: '', name: 'Error' } }] }),
  });
  const { calls, gaps } = await running.call({ $: 'collaborator', name: 'store', members });
  expect(calls).toEqual([
    { name: 'store.find', role: 'read', args: [1] },
    { name: 'store.touch', role: 'read', args: [object({ id: 1 })], ignored: true, answer: expect.any(Number) },
    { name: 'store.lock', role: 'read', args: [], threw: true },
  ]);
  expect(gaps).toEqual(['store.findMany']);
});

test('what a returned decorator attaches to a class shows, and the next input has a new class', async () => {
  const running = await start(`Object.assign(Reflect, { defineMetadata() {} });
    export const f = (tag: string) => ({ on: { class: (target: object) => Reflect.defineMetadata(tag, 1, target) } });`);
  const step = { member: 'on.class', access: 'call', args: [{ $: 'scalar', type: 'class', value: 'Item' }] } as const;
  for (const tag of ['a', 'b']) {
    const { onResult } = await running.run({ args: [tag], onResult: [step] });
    expect(onResult).toMatchObject([{ args: [{ entries: [[`@${tag}`, 1]], content: { name: 'Item' } }] }]);
  }
});
