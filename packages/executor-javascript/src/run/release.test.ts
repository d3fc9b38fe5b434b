import { expect, test } from '@jest/globals';
import type { Outcome } from '@confidence-scorer/executor-api';
import { object, type Running, start } from '../testing/project.js';

/** It shows whatever an earlier function could have left behind. */
const WITNESS = `const fs = require('fs');
  const counter = require('counter');
  const { registry } = require('./registry.js');
  const atLoad = [Math.random(), Date.now(), counter.next(), registry.push('witness'), Error.stackTraceLimit];
  let calls = 0;
  exports.seen = [];
  exports.f = function f(n) {
    exports.seen.push(n);
    console.log('call', ++calls);
    if (n > 1) return require('child_process').execSync('make').toString();
    return [
      atLoad, counter.next(), Object.keys(globalThis), typeof globalThis.left, typeof [].last, [2, 1].sort(), ({}).polluted,
      JSON.stringify({ a: 1 }), Object.keys(process.env), process.env.LEFT, process.cwd(), process.umask(), process.exitCode,
      process.eventNames().map(String), fs.existsSync('registry.js'), require('path').left, new URL('http://a/').left,
      new TextEncoder().encode('a'), [].keys().left, Number(setTimeout(() => {}, 5)), require('crypto').randomUUID(),
      require('os').EOL, Object.keys(require.cache).length, require('events').defaultMaxListeners,
    ];
  };`;

const SHARED = {
  'witness.js': WITNESS,
  'registry.js': 'exports.registry = [];',
  'node_modules/counter/index.js': `/** @type {import('./types').Count} */\nlet count = 0; exports.next = () => ++count;`,
  'node_modules/modern/index.mjs': 'export const one = 1;',
  'node_modules/modern/package.json': '{ "exports": "./index.mjs" }',
  'node_modules/lazy/index.js': `exports.load = () => import('modern');`,
};

const MESS = `require('counter').next();
  require('./registry.js').registry.push('other');
  Math.random();
  globalThis.left = 1;
  Array.prototype.last = function () {};
  Array.prototype.sort = function () { return 'patched'; };
  JSON.stringify = () => 'patched';
  Object.getPrototypeOf([].keys()).left = URL.prototype.left = require('path').left = 1;
  TextEncoder.prototype.encode = () => 'patched';
  require('fs').existsSync = () => 'patched';
  require('crypto').randomUUID = require('child_process').execSync = () => 'patched';
  process.stdout.write = () => true;
  console.log('once');
  console.log = () => {};
  process.env.LEFT = 'yes';
  process.env = { ...process.env };
  process.chdir('node_modules');
  process.umask(0o077);
  process.exitCode = 3;
  process.on('warning', () => {}).on('custom', () => {});
  setInterval(() => console.error('tick'), 10);
  require('fs').stat('.', () => { globalThis.late = 1; });`;

async function outcomesOf(running: Running): Promise<Outcome[]> {
  return [await running.call(0), await running.call(2), await running.call(0)];
}

test.each([
  ['does nothing', 'exports.f = (n) => n > 1;'],
  ['is the same', WITNESS],
  ['changes all that it can as it loads', `${MESS}\nexports.f = () => 1;`],
  ['changes all that it can when called', `exports.f = () => { ${MESS} };`],
  ['never ends', 'exports.f = () => { for (;;); };'],
  ['exits', 'exports.f = () => process.exit(2);'],
])('after a function that %s, outcomes are those of a new process', async (_what, source) => {
  const expected = await outcomesOf(await start(SHARED));
  expect(expected[0]?.result.kind).toBe('returned');
  const running = await start({ 'other.js': source, ...SHARED });
  await outcomesOf(running);
  for (let round = 0; round < 2; round++) {
    expect(await running.next('witness.js')).toMatchObject({ type: 'loaded' });
    expect(await outcomesOf(running)).toEqual(expected);
  }
});

test('after a module that fails to load, outcomes are those of a new process', async () => {
  const expected = await outcomesOf(await start(SHARED));
  const running = await start({ 'other.js': `${MESS}\nrequire('not-installed');`, ...SHARED });
  expect(running.loaded).toMatchObject({ type: 'failed', stage: 'load' });
  expect(await running.next('witness.js')).toMatchObject({ type: 'loaded' });
  expect(await outcomesOf(running)).toEqual(expected);
});

test.each([
  ['an ES module that Node loaded', `require('modern');`],
  ['a package that may import one', `require('lazy');`],
  ['a file written while loading', `require('fs').writeFileSync(require('os').tmpdir() + '/left', '');`],
  ['a file left open', `require('fs').openSync(__filename);`],
  ['a frozen prototype', 'Object.freeze(Map.prototype);'],
  ['a global that cannot be removed', `Object.defineProperty(globalThis, 'left', { value: 1 });`],
  ['a default that Node keeps', `require('events').defaultMaxListeners = 1;`],
  ['a value behind a setter', `require('http').globalAgent = null;`],
  ['a hook on every promise', `require('async_hooks').createHook({ init() {} }).enable();`],
])('the process exits on release after %s', async (_what, source) => {
  const running = await start({ 'other.js': `${source}\nexports.f = () => 1;`, ...SHARED });
  expect(await running.value()).toBe(1);
  expect(await running.next('witness.js')).toBeUndefined();
});

test('a guard that was put in place for one function holds for the next', async () => {
  const running = await start({
    'first.js': `require('tty'); require('http'); exports.f = () => 1;`,
    'second.js': `exports.f = () => require('net').Socket.prototype.connect.toString().includes('refuse(');`,
  });
  await running.next('second.js');
  expect(await running.value()).toBe(true);
});

test('components are rendered by a React that has been evaluated again', async () => {
  const source = `import { useId, useState } from 'react';
    export const Count = ({ from }: { from: number }) => <b id={useId()}>{useState(from * 2)[0]}</b>;`;
  const running = await start({ 'main.tsx': source }, { name: 'Count', installed: ['react', 'react-dom'] });
  const first = await running.call(object({ from: 2 }));
  expect(await running.next('main.tsx', 'Count')).toMatchObject({ type: 'loaded' });
  expect(await running.call(object({ from: 2 }))).toEqual(first);
});
