import { describe, expect, test } from '@jest/globals';
import { type Options, start } from '../testing/project.js';

const json = JSON.stringify;

describe('a function runs with its real imports', () => {
  test.each<[string, Record<string, string>, unknown, Options?]>([
    [
      'tsconfig paths, a .js suffix, a workspace, JSON and assets',
      {
        'src/main.ts': `import { a } from '@/a.js'; import { b } from '@shop/b'; import data from './data.json';
          import styles from './main.module.css'; import logo from './logo.svg';
          export const f = () => [a, b, data.c, styles.wide, logo];`,
        'src/a.ts': 'export const a: number = 1;',
        'src/data.json': '\uFEFF{"c": 3}',
        'packages/b/src/index.ts': 'export const b = 2;',
        'tsconfig.json': '{ "compilerOptions": { /* as typed */ "paths": { "@/*": ["./src/*"], } } }',
      },
      [1, 2, 3, 'wide', 'logo.svg'],
      { aliases: { '@shop/b': 'packages/b/src/index.ts' } },
    ],
    [
      'installed packages of every format',
      {
        'main.mjs': `import old from 'old'; import { only } from 'only'; import waits from 'waits'; import dual from 'dual';
          export const f = async () => [old.default, only, waits, dual, (await import('only')).only];`,
        'node_modules/old/index.js': 'exports.__esModule = true; exports.default = 1;',
        'node_modules/only/package.json': json({ type: 'module', exports: { import: './index.js' } }),
        'node_modules/only/index.js': 'export const only = 2;',
        'node_modules/waits/package.json': json({ type: 'module' }),
        'node_modules/waits/index.js': 'export default await 3;',
        'node_modules/dual/package.json': json({ exports: { import: './index.mjs', require: './index.js' } }),
        'node_modules/dual/index.js': 'exports.__esModule = true; exports.default = 4;',
      },
      [1, 2, 3, 4, 2],
    ],
    [
      'its own place, and one copy of each module',
      {
        'lib/main.mjs': `import { createRequire } from 'node:module'; import { basename } from 'node:path';
          import shared from './shared.cjs';
          const require = createRequire(import.meta.url);
          const __dirname = basename(import.meta.dirname);
          export const f = () => [__dirname, shared.file, require('./sha' + 'red.cjs') === shared];`,
        'lib/shared.cjs': `exports.file = require('path').relative(process.cwd(), __filename).split(/\\W/);`,
      },
      ['lib', ['lib', 'shared', 'cjs'], true],
    ],
    [
      'an await at the top level',
      {
        'main.ts': `import { ready } from './ready'; const copy = ready; export const f = () => copy;`,
        'ready.ts': `export const ready = await new Promise((done) => setTimeout(done, 60_000, 'yes'));`,
      },
      'yes',
    ],
    [
      'a cycle that loads only from its barrel',
      {
        'base.ts': `import { Child } from './index'; export class Base {} export const f = () => new Child() instanceof Base;`,
        'child.ts': `import { Base } from './index'; export class Child extends Base {}`,
        'index.ts': `export * from './base'; export * from './child';`,
      },
      true,
    ],
    [
      'decorators with metadata, after a setup module',
      {
        'main.ts': `const Injectable = (target: unknown) => {}; class Clock {}
          @Injectable export class Service { constructor(private clock: Clock) {} }
          export const f = () => [Service.name, (Service as any)['design:paramtypes'][0].name];`,
        'setup.js': 'Reflect.metadata = (key, value) => (target) => { target[key] = value; };',
        'tsconfig.json': json({ compilerOptions: { experimentalDecorators: true, emitDecoratorMetadata: true } }),
      },
      ['Service', 'Clock'],
      { setup: ['setup.js'] },
    ],
  ])('%s', async (...[, files, expected, options]) => {
    expect(await (await start(files, options)).value()).toEqual(expected);
  });
});

test.each<[string, string, Options]>([
  ['a function that is not exported', 'function f() { return 7; }\nexport {};', {}],
  [
    'one inside a UMD wrapper',
    '(function (factory) { module.exports = factory(); })(function () {\n  const f = () => 7;\n});',
    { line: 2 },
  ],
  ['an anonymous CommonJS export', 'module.exports = () => 7;', { name: 'default' }],
  [
    'a method of an object, with its owner',
    'export default { n: 7, get() { return this.n; } };',
    { name: 'default.get', kind: 'static' },
  ],
  ['a private static method', 'class A { static #seven() { return 7; } }', { name: 'A.#seven', kind: 'static' }],
  ['a static getter', 'class A { static get n() { return 7; } }', { name: 'A.n', kind: 'accessor' }],
])('reaches %s', async (_title, source, options) => {
  expect(await (await start({ 'main.js': source }, options)).value()).toBe(7);
});

test.each([
  [`throw new Error('no ' + __filename.slice(0, -8));`, 'load', 'Error: no <root>'],
  [`require('absent');`, 'load', "Error: Cannot find module 'absent'"],
  ['process.exit(3);', 'load', 'it exits the process with code 3'],
  ['const f = 1;', 'reach', 'f is not a function once its module has loaded'],
])('says why %s cannot be run', async (source, stage, reason) => {
  expect((await start({ 'main.js': source })).loaded).toEqual({ type: 'failed', stage, reason });
});

test.each([
  ['nothing', '', undefined],
  ['listening', "require('node:http').createServer().listen(0);", 'starts a server'],
  ['a connection', "require('node:net').connect('./a.sock').on('error', () => {});", 'reaches outside the repository'],
  ['a database', "const start = () => [require('dotenv'), require('mongoose')];", expect.stringMatching(/may connect/)],
])('loading tells of %s that a test would really do', async (_, statement, hazard) => {
  const { loaded } = await start({ 'main.js': `${statement} exports.f = () => 1;` });
  expect(loaded).toEqual({ type: 'loaded', probes: [], hazard });
});
