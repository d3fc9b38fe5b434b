import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { commandValue, PINNED_TIME } from '@confidence-scorer/executor-api';
import { expect, test } from '@jest/globals';
import { object, start } from '../testing/project.js';

test('the clock starts pinned for each input, and waiting moves it', async () => {
  const running = await start(`import { setTimeout as sleep } from 'node:timers/promises';
    export async function f() {
      const [first, mark] = [new Date(), performance.now()];
      await sleep(3_600_000);
      await new Promise((done) => setTimeout(done, 500));
      const waited = performance.now() - mark;
      for (const end = Date.now() + 20; Date.now() < end; );
      return [first.toISOString(), waited, first instanceof Date];
    }`);
  for (let turn = 0; turn < 2; turn++) expect(await running.value()).toEqual([PINNED_TIME, 3_600_500, true]);
});

test('the random source follows the seed alone', async () => {
  const running = await start(`import { randomBytes, randomInt, randomUUID } from 'node:crypto';
    export const f = () => [Math.random(), randomUUID(), randomInt(1e9), randomBytes(8), crypto.getRandomValues(new Uint32Array(2))];`);
  const draw = async (seed: number) => {
    const { result, random } = await running.run({ args: [] }, { seed });
    expect(random).toBe(true);
    return (result as { value: unknown[] }).value;
  };
  const [first, other] = [await draw(1), await draw(2)];
  expect(await draw(1)).toEqual(first);
  first.forEach((value, index) => expect(value).not.toEqual(other[index]));
});

test('output is kept up to a limit, input is empty, and what starts at import does no harm', async () => {
  const running =
    await start(`import { readFileSync, writeSync } from 'node:fs'; import { createServer } from 'node:http';
    console.log('loading'); setInterval(() => console.log('beat'), 1000); createServer().listen(0, '127.0.0.1');
    export async function f(n: number) {
      console.error({ n }); writeSync(1, 'raw'); process.stdout.write('='.repeat(n));
      for await (const chunk of process.stdin) return chunk;
      return readFileSync(0, 'utf8');
    }`);
  expect(await running.call(1)).toMatchObject({ result: { value: '' }, output: '{ n: 1 }\nraw=' });
  expect((await running.call(1e7)).output?.length).toBeLessThan(3000);
});

test('patches made at import hold for the code alone, and those of one input do not reach the next', async () => {
  const running = await start({
    'main.js': `Array.prototype.last = function () { return this[this.length - 1]; };
      Array.prototype.toJSON = JSON.stringify = () => 'patched';
      Array.prototype.map = Object.keys = Map.prototype.get = () => { throw new Error('patched'); };
      exports.f = (key, list) => {
        const seen = [JSON.stringify(1), list.last(), { a: Math.abs(-1) }, ({}).polluted ?? null, process.env.MARK ?? null];
        Math.abs = () => 0;
        process.env.MARK = 'set';
        ({})[key].polluted = true;
        return seen;
      };`,
  });
  for (let turn = 0; turn < 2; turn++) {
    expect(await running.value('__proto__', [1, 2])).toEqual(['patched', 2, object({ a: 1 }), null, null]);
  }
});

const WRITER = {
  'main.ts': `import fs from 'node:fs'; import { writeFile } from 'node:fs/promises';
    export function f() {
      fs.appendFileSync('log.txt', 'b');
      fs.mkdirSync('out/deep', { recursive: true });
      fs.renameSync('data/old.txt', 'out/deep/new.txt');
      fs.rmSync('data', { recursive: true });
      fs.writeFileSync('brief.txt', ''); fs.unlinkSync('brief.txt');
      fs.createWriteStream('stream.txt').end('s');
      void writeFile('late.txt', 'l');
    }`,
  'log.txt': 'a',
  'data/old.txt': 'o',
};

test('files count by what is left behind, and are put back for each input', async () => {
  const running = await start(WRITER, { writable: true });
  const left = {
    'data/': null,
    'data/old.txt': null,
    'late.txt': 'l',
    'log.txt': 'ab',
    'out/deep/new.txt': 'o',
    'stream.txt': 's',
  };
  const effects = Object.entries(left).map(([path, content]) => ({ kind: 'file', path, content }));
  for (let turn = 0; turn < 2; turn++) expect((await running.call()).effects).toEqual(effects);
  expect(readdirSync(running.root).sort()).toEqual(['data', 'log.txt', 'main.ts']);
});

test('a shared root is never written to', async () => {
  const running = await start(WRITER);
  expect(await running.ask([{ args: [] }])).toEqual({ type: 'needs-copy' });
  expect(readFileSync(join(running.root, 'log.txt'), 'utf8')).toBe('a');
});

test('a write outside is refused, also through a link', async () => {
  const source = `import fs from 'node:fs';
    export function f(linked: boolean) {
      if (linked) fs.symlinkSync('../outside.txt', 'link');
      fs.writeFileSync(linked ? 'link' : '../outside.txt', 'x');
    }`;
  const running = await start(source, { writable: true });
  for (const linked of process.platform === 'win32' ? [false] : [false, true]) {
    const { result, effects } = await running.call(linked);
    expect([result.kind, effects?.[0]?.kind]).toEqual(['threw', 'refused']);
  }
  expect(existsSync(join(running.root, '../outside.txt'))).toBe(false);
});

test('every client’s request is the same effect, and nothing reaches the server', async () => {
  let connections = 0;
  const server = createServer((socket) => socket.end(String(++connections)));
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  const { port } = server.address() as AddressInfo;
  try {
    const running = await start({
      'main.js': `const options = { method: 'PUT', headers: { 'X-Key': 'k' } };
        const viaNode = (url) => new Promise((done, fail) => {
          const request = require(url.split(':')[0]).request(url, options, (response) => response.on('data', (text) => done([response.statusCode, String(text)])));
          request.on('error', fail).write('{"a":');
          request.end('1}');
        });
        const viaFetch = (url) => fetch(url, { ...options, body: '{ "a": 1 }' }).then(async (it) => [it.status, await it.text()]);
        const viaSocket = () => new Promise((done) => require('net').connect(${port}, '127.0.0.1').on('error', ({ code }) => done(code)).write('x'));
        exports.f = (client, url) => [viaNode, viaFetch, viaSocket][client](url);`,
    });
    for (const url of ['http', 'https'].map((scheme) => `${scheme}://127.0.0.1:${port}/a?b=1`)) {
      for (const args of [0, 1].map((client) => [client, url])) {
        expect(await running.run({ args, reply: { status: 404, body: 'gone' } })).toMatchObject({
          result: { value: [404, 'gone'] },
          effects: [{ kind: 'request', method: 'PUT', url, headers: [['x-key', 'k']], body: object({ a: 1 }) }],
        });
        expect((await running.run({ args, reply: { status: 0, body: '' } })).result.kind).toBe('threw');
      }
    }
    expect(await running.call(2)).toMatchObject({
      result: { value: 'ECONNREFUSED' },
      effects: [{ kind: 'refused', what: `connect 127.0.0.1:${port}` }],
    });
    expect(connections).toBe(0);
  } finally {
    server.close();
  }
});

test('every way of starting a subprocess is the same effect, also from an installed ES module', async () => {
  const running = await start({
    'main.ts': `import { exec, execSync, spawnSync } from 'node:child_process'; import { promisify } from 'node:util'; import { run } from 'runner';
      export const f = async () => [
        String(execSync('echo  hi')), spawnSync('echo', ['hi'], { encoding: 'utf8' }).stdout, (await promisify(exec)('echo hi')).stdout, run(),
      ];`,
    'node_modules/runner/package.json': '{ "type": "module" }',
    'node_modules/runner/index.js': `import { execFileSync } from 'child_process'; export const run = () => String(execFileSync('echo', ['hi']));`,
  });
  const { result, effects = [] } = await running.run({ args: [], reply: { status: 200, body: 'answer' } });
  expect(result).toMatchObject({ value: Array(4).fill('answer') });
  const commands = effects.map((effect) => effect.kind === 'subprocess' && commandValue(effect.command));
  expect(commands).toEqual(Array(4).fill(commandValue(['echo', 'hi'])));
  expect((await running.run({ args: [], reply: { status: 500, body: '' } })).result.kind).toBe('threw');
});
