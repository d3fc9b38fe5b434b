import { expect, test } from '@jest/globals';
import { changeOf, changeOfMarks, outline } from './testing/repository.js';

const ids = async (files: Readonly<Record<string, string>>): Promise<string[]> =>
  (await changeOfMarks(files)).functions.map(({ id }) => id).sort();

const express = "import express, { Router } from 'express';\n";
const orders = `${express}export const orders = Router();\norders.get('/:id', (req, res) => res.json(7));`;
const tags = `${express}export default Router().get('/', (req, res) => res.json([]));`;
const app = (lines: string): string =>
  `${express}import { guard } from './guard';\nimport { orders } from './orders';\nimport tags from './tags';\nconst app = express();\n${lines}`;
const mounted = {
  'guard.ts': 'export const guard = (req, res, next) => next();',
  'orders.ts': orders,
  'tags.ts': tags,
  'app.ts': app("app.use('/orders', guard, orders);\napp.use('/tags', tags);"),
};

test.each([
  ['a router', `${express}const r = Router();\nr.get('/a', (req) => OLD);\nr.get('/b', (req) => 1);`, ['GET /a']],
  ['a chain', `${express}Router().route('/a').get((req) => 1).post((req) => OLD);`, ['POST /a']],
  [
    'a factory',
    `${express}export function make() { const app = express(); app.put('/a', (req) => OLD); return app; }`,
    ['PUT /a'],
  ],
  [
    'a plugin',
    "export default async (fastify) => { fastify.route({ method: 'GET', url: '/a', handler() { return OLD; } }); };",
    ['GET /a'],
  ],
  ['a named handler', `${express}const list = (req) => 1;\nRouter().get('/a', limit(OLD), wrap(list));`, ['list']],
  ['a client', "export const load = () => api.get('/a', (error) => OLD);", ['load']],
  [
    'procedures',
    'export const r = router({ a: t.procedure.query(() => OLD), b: t.procedure.query(() => 1) });',
    ['r.a'],
  ],
  ['a procedure alone', 'export const a = baseProcedure.input(z.number().min(OLD)).mutation(() => 1);', ['a']],
  [
    'schemas',
    "import { z } from 'zod';\nconst A = z.string().min(OLD);\nexport const B = A.optional(), c = A.parse('');",
    ['B'],
  ],
])('in %s, only what was edited is listed', async (_kind, source, expected) => {
  expect(await ids({ 'a.ts': source })).toEqual(expected.map((name) => `a.ts::${name}`));
});

test('a guard that is dropped from a mount affects the routes behind that mount', async () => {
  const change = await changeOf(mounted, { 'app.ts': app("app.use('/orders', orders);\napp.use('/tags', tags);") });
  expect(change.functions).toMatchObject([
    { id: 'orders.ts::GET /:id', public: true, causes: ['app.ts::app.use'], head: { changes: [{ line: 3 }] } },
  ]);
});

test('an edited guard affects them too, and a new mount affects no other', async () => {
  const edited = await changeOf(mounted, { 'guard.ts': 'export const guard = (req, res, next) => next(1);' });
  expect(edited.functions.map(({ id }) => id).sort()).toEqual(['guard.ts::guard', 'orders.ts::GET /:id']);
  const added = await changeOf(mounted, {
    'new.ts': tags,
    'app.ts': `import more from './new';\n${mounted['app.ts']}\napp.use('/more', more);`,
  });
  expect(outline(added)).toEqual([expect.stringMatching(/^new\.ts::GET \/.*added/)]);
});

test('middleware that moves behind a route affects it', async () => {
  const [use, mount] = ['app.use(guard);\n', 'app.use(tags);\n'];
  const change = await changeOf({ ...mounted, 'app.ts': app(use + mount) }, { 'app.ts': app(mount + use) });
  expect(change.functions.map(({ id }) => id)).toEqual(['tags.ts::GET /']);
});

test("a global guard of Nest, and Next's middleware, affect every route", async () => {
  const nest = await ids({
    'src/key.guard.ts': "import '@nestjs/common';\nexport class KeyGuard { canActivate() { return OLD; } }",
    'src/main.ts':
      "import '@nestjs/core';\nimport { KeyGuard } from './key.guard';\napp.useGlobalGuards(new KeyGuard());",
    'src/a.controller.ts': "import '@nestjs/common';\n@Controller() export class A { @Get() list() {} helper() {} }",
  });
  expect(nest).toEqual(['src/a.controller.ts::A.list', 'src/key.guard.ts::KeyGuard.canActivate']);
  const next = await ids({
    'middleware.ts': "export const config = { matcher: '/vOLD' };",
    'app/api/route.ts': 'export function GET() {}',
  });
  expect(next).toEqual(['app/api/route.ts::GET']);
});
