import { expect, test } from '@jest/globals';
import { object, start } from '../testing/project.js';

test('a component with hooks is rendered by the project’s React', async () => {
  const source = `import { memo, useState } from 'react';
    export const Count = memo(({ from }: { from: number }) => <b>{useState(from * 2)[0]}</b>);`;
  const running = await start({ 'main.tsx': source }, { name: 'Count', installed: ['react', 'react-dom'] });
  expect(await running.value(object({ from: 2 }))).toEqual({ $: 'element', type: 'b', entries: [], children: ['4'] });
});

test('code that takes a browser for granted gets a page, which is cleared for each input', async () => {
  const source = `export function f(text: string) {
    document.body.append(Object.assign(document.createElement('b'), { textContent: text }));
    const before = localStorage.getItem('seen');
    window.localStorage.setItem('seen', text);
    return [document.body, before];
  }`;
  const running = await start(source, { installed: ['happy-dom'] });
  for (const text of ['a', 'b']) {
    expect(await running.value(text)).toMatchObject([{ content: `<body><b>${text}</b></body>` }, null]);
  }
});

test('code that asks whether it is in a browser is not', async () => {
  const source = `export const f = () => (typeof window === 'undefined' ? 'server' : window.location.href);`;
  expect(await (await start(source, { installed: ['happy-dom'] })).value()).toBe('server');
});

test('a component gets its contexts from the input and from providers that need nothing', async () => {
  const source = `import { createContext, useContext } from 'react';
    const [User, Theme] = [createContext(null), createContext(null)];
    export const ThemeProvider = ({ children }) => <Theme.Provider value="dark">{children}</Theme.Provider>;
    export const BrokenProvider = ({ store }) => store.children;
    export const Badge = (props) => [useContext(User), useContext(Theme), props];`;
  const running = await start({ 'main.jsx': source }, { name: 'Badge', installed: ['react', 'react-dom'] });
  const user = { $: 'reference', to: { module: 'main.jsx', name: 'User' } } as const;
  expect(await running.value(object({ '<User>': [user, 'ada'] }))).toEqual(['ada', 'dark', object({})]);
  expect((await running.call(object({}))).gaps).toEqual(['context']);
});

test('a canvas measures text, and what is drawn on it is recorded', async () => {
  const source = `export function f(text: string) {
    const context = document.createElement('canvas').getContext('2d');
    context.fillText(text, 0, 0);
    return context.measureText(text).width;
  }`;
  const { result, calls } = await (await start(source, { installed: ['happy-dom'] })).call('ab');
  expect({ result, calls }).toMatchObject({ result: { value: 20 }, calls: [{ name: 'canvas.fillText' }] });
});

test('a class component’s state follows its updates', async () => {
  const source = `import { Component } from 'react';
    export class Counter extends Component {
      state = { count: 1 };
      add(more) { this.setState(({ count }) => ({ count: count + more })); return this.state.count; }
    }`;
  const running = await start({ 'main.jsx': source }, { name: 'Counter.add', kind: 'method', installed: ['react'] });
  const receiver = { $: 'instance', maker: { module: 'main.jsx', name: 'Counter' }, args: [], steps: [] } as const;
  const later = [{ member: 'state', access: 'get', args: [] }] as const;
  expect(await running.run({ receiver, args: [2], later })).toMatchObject({
    result: { value: 1 },
    later: [{ value: object({ count: 3 }) }],
  });
});

test('an installed package that was written for bundlers loads', async () => {
  const running = await start({
    'main.ts': `import { two } from 'sketch/lib/main'; export const f = () => two;`,
    'node_modules/sketch/lib/main.js': `export { two } from './two.js';`,
    'node_modules/sketch/lib/two.js': `import { one } from './one'; export const two = one + 1;`,
    'node_modules/sketch/lib/one.js': 'export const one = 1;',
  });
  expect(await running.value()).toBe(2);
});

test('a package whose CommonJS half is mislabelled is imported', async () => {
  const files = {
    'main.ts': `import { answer } from 'twofold';\nexport const f = () => answer;`,
    'node_modules/twofold/package.json': JSON.stringify({
      type: 'module',
      exports: { import: './esm.js', require: './cjs.js' },
    }),
    'node_modules/twofold/esm.js': 'export const answer = 42;',
    'node_modules/twofold/cjs.js': 'exports.answer = 42;',
  };
  expect(await (await start(files)).value()).toBe(42);
});

test('code that takes the metadata polyfill for granted gets the project’s', async () => {
  const files = {
    'main.ts': `export const f = () => Reflect.getMetadata('role', f);`,
    'node_modules/reflect-metadata/index.js': 'Reflect.getMetadata = (key) => `no ${key}`;',
  };
  expect(await (await start(files)).value()).toBe('no role');
});

test('a package of ES modules has the polyfill while it loads', async () => {
  const files = {
    'main.ts': `import { role } from 'framework';\nexport const f = () => [role, Reflect.getMetadata('name', f)];`,
    'node_modules/reflect-metadata/index.js': 'Reflect.getMetadata = (key) => `no ${key}`;',
    'node_modules/framework/package.json': JSON.stringify({ type: 'module', main: 'index.js' }),
    'node_modules/framework/index.js': `import 'reflect-metadata';\nexport const role = Reflect.getMetadata('role');`,
  };
  expect(await (await start(files)).value()).toEqual(['no role', 'no name']);
});

test('a package that gives Node only a stub is loaded as a bundler would load it', async () => {
  const files = {
    'main.ts': `import { answer } from 'visual';\nexport const f = () => answer;`,
    'node_modules/visual/package.json': JSON.stringify({
      exports: { '.': { node: './empty.mjs', default: { import: './index.mjs' } } },
    }),
    'node_modules/visual/empty.mjs': 'throw new Error("not for Node");',
    'node_modules/visual/index.mjs': 'export const answer = 42;',
  };
  expect(await (await start(files)).value()).toBe(42);
});

test('a component that suspends has given no result', async () => {
  const source = `import 'react';\nexport function Slow() { throw new Promise(() => {}); }`;
  const running = await start({ 'main.jsx': source }, { name: 'Slow', installed: ['react', 'react-dom'] });
  expect((await running.call()).gaps).toEqual(['page']);
});
