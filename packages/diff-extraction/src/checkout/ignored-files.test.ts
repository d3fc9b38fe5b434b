import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterEach, expect, test } from '@jest/globals';
import { checkOut, resolveRange, type CheckoutOptions, type Checkouts } from '../index.js';
import { TestRepository } from '../testing/repository.js';

type Files = Record<string, string>;

const LEAK = /canary|738201|104,117/i;

const open: Checkouts[] = [];
afterEach(async () => void (await Promise.all(open.splice(0).map((each) => each.dispose()))));

async function checkedOut(repository: TestRepository, options?: CheckoutOptions): Promise<Checkouts> {
  open.push(await checkOut(await resolveRange({ repo: repository.root }), options));
  return open.at(-1)!;
}

const ignoring = (ignored: Files, tracked: Files = {}): TestRepository =>
  TestRepository.of({ '.gitignore': Object.keys(ignored).join('\n'), ...tracked }).write(ignored);

async function lentScript(repository: TestRepository, path: string, options?: CheckoutOptions) {
  const location = await (await checkedOut(repository, options)).head.locateIgnored(path);
  return location && readFileSync(location, 'utf8');
}

test('a script keeps its structure and what tracked files name, and loses every other value', async () => {
  const source = `'use strict'; /* canary */ // canary
const { sep } = require('node:path');
exports.Role = { ADMIN: 'ADMIN', canaryKey: 'canary' };
exports.rest = [\`canary \${sep} // canary\`, /canary/, 738201, 738201n, [104,117], "it's \\" canary", /^\\d+$/.test('1')];
exports.url = new URL('postgres://me:canary@canary.test/db').protocol;`;
  const repository = ignoring({ 'client.js': source }, { 'schema.prisma': 'enum Role { ADMIN } // 104 117' });
  const text = (await lentScript(repository, 'client.js')) ?? '';
  expect(text).not.toMatch(LEAK);
  const exports = {};
  runInNewContext(text, { exports, URL, require: (name: string) => ({ sep: name }) });
  expect(exports).toMatchObject({ Role: { ADMIN: 'ADMIN' }, url: 'postgres:', rest: expect.arrayContaining([true]) });
  expect(await lentScript(repository, 'client.js', { ignoredFiles: 'real' })).toBe(source);
});

test('a generated client keeps the keys that its installed runtime reads, also in JSON that it parses', async () => {
  const repository = ignoring({
    'node_modules/orm/index.js': 'exports.open = ({ dialect, models }) => [dialect, models.canary];',
    'client.js': `require('orm').open({ "dialect": "canary", ...JSON.parse('{"models":{"hidden":738201}}') });`,
  });
  const text = await lentScript(repository, 'client.js');
  expect(text).toMatch(/"dialect": "masked\d+", ...JSON.parse\("\{."models.":\{."masked\d+.":\d{4}\}\}"\)/);
});

test('a protobuf module keeps its descriptor only where git tracks the schema', async () => {
  const module = (name: string) => ({ [`p/${name}_pb2.py`]: `D = pool.AddSerializedFile(b'\\n${name}')` });
  const { head } = await checkedOut(
    ignoring({ ...module('order'), ...module('canary') }, { 'p/__init__.py': '', 'order.proto': '' }),
  );
  expect(readFileSync(join(head.root, 'p/order_pb2.py'), 'utf8')).toContain('norder');
  expect(readFileSync(join(head.root, 'p/canary_pb2.py'), 'utf8')).not.toMatch(LEAK);
});

test('a Prisma client keeps its models only where git tracks a schema', async () => {
  const client = { 'client.ts': 'config.url = "canary";\nconfig.parameterizationSchema = { graph: "KwsQBRw" };' };
  expect(await lentScript(ignoring(client, { 'schema.prisma': '' }), 'client.ts')).toMatch(/"masked\d+".*"KwsQBRw"/s);
  expect(await lentScript(ignoring(client), 'client.ts')).not.toContain('KwsQBRw');
});

test('a stand-in does not depend on the value, and an untracked copy makes no value public', async () => {
  const mask = (value: string) =>
    lentScript(ignoring({ 'a.json': `{ "${value}": ["${value}"] }` }).write({ 'copy.js': `'${value}'` }), 'a.json');
  const text = await mask('canary');
  expect(text).toMatch(/^\{"(masked\d+)":\["\1"\]\}$/);
  expect(await mask('another')).toBe(text);
});

test('a file that does not parse, is no module or is not ignored is not lent', async () => {
  const repository = ignoring({ 'bad.json': '{ canary', 'bad.js': 'canary canary', '.env': 'A=1' }, { 'a.js': '' });
  for (const path of ['bad.json', 'bad.js', '.env', 'a.js']) expect(await lentScript(repository, path)).toBeUndefined();
});

test('a Python module loads without its values', async () => {
  const source = `"""canary ' # """
__all__ = ["WIDTH"]  # canary
WIDTH = 738201
TEXTS = (rb'canary\\'', '''canary
''', f"{{canary}} {WIDTH!r:>{WIDTH % 9}} {'canary'} \\N{BULLET}", dict(canary=1.5e3), bytes([104,117]))
VERSION = tuple(map(int, "3.738201.1".split(".")))
`;
  const { head, lent } = await checkedOut(ignoring({ 'p/local.py': source }, { 'p/__init__.py': '' }));
  expect(readFileSync(join(head.root, 'p/local.py'), 'utf8')).not.toMatch(LEAK);
  const script = 'from p.local import *; from p import local; print(WIDTH > 1, len(local.TEXTS), len(local.VERSION))';
  expect(execFileSync('python3', ['-B', '-c', script], { cwd: head.root }).toString().trim()).toBe('True 5 3');
  expect(lent()).toEqual(['p/local.py']);
});

test('outside a package, only the Python modules that are imported are lent', async () => {
  const ignored = {
    'order_pb2.py': '',
    'gen/api.py': '',
    'scratch.py': '',
    'conf/local.py': '',
    'build/lib/app.py': '',
  };
  const repository = ignoring(ignored, {
    'app.py': 'import os, order_pb2 as pb\nfrom gen.api import scratch\nfrom conf import local\n',
    'conf/base.py': '',
  });
  expect((await checkedOut(repository)).lent()).toEqual(['conf/local.py', 'gen/api.py', 'order_pb2.py']);
});

test('an extension is lent as it is only where git tracks its source', async () => {
  const ignored = { 'p/fast.abi3.so': '', 'p/keys.abi3.so': '', 'p/keys.py': '' };
  const { head } = await checkedOut(ignoring(ignored, { 'p/__init__.py': '', 'src/fast.c': '' }));
  expect(Object.keys(ignored).map((path) => existsSync(join(head.root, path)))).toEqual([true, false, true]);
});

test("a submodule's ignored files are masked or left out", async () => {
  const inner = TestRepository.of({ '.gitignore': '.env\nlocal.*', 'p/__init__.py': 'tracked' });
  const repository = TestRepository.of({ 'a.py': '' });
  repository.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', inner.root, 'sub');
  repository.write({ 'sub/.env': 'canary', 'sub/p/local.py': 'A = "canary"', 'sub/local.json': '"canary"' });
  const { head } = await checkedOut(repository);
  expect(readFileSync(join(head.root, 'sub/p/__init__.py'), 'utf8')).toBe('tracked');
  expect(readFileSync(join(head.root, 'sub/p/local.py'), 'utf8')).toMatch(/^A = "masked\d+"$/);
  expect(await lentScript(repository, 'sub/local.json')).toMatch(/^"masked\d+"$/);
  expect(['.env', 'local.json'].filter((name) => existsSync(join(head.root, 'sub', name)))).toEqual([]);
});
