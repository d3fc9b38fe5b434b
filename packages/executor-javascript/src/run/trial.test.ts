import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from '@jest/globals';
import type { InstanceRecipe, Step } from '@confidence-scorer/input-generation';
import { EXECUTOR } from '../locations.js';
import { start } from '../testing/project.js';

const call = (member: string, ...args: Step['args']): Step => ({ member, access: 'call', args });
const returned = (value: unknown) => ({ kind: 'returned', value });

test('every way of ending is an outcome, and the next input still runs', async () => {
  const hung = (why: string) => ({ kind: 'hung', why });
  const endings: [string, object][] = [
    ['for (;;) try { for (;;); } catch {}', hung('steps')],
    ['try { while (true); } finally { return 1; }', hung('steps')],
    ['return (async () => { for (;;) await null; })()', hung('steps')],
    ['return new Promise(() => setInterval(() => {}, 5))', hung('steps')],
    ['return new Promise(() => {})', hung('never-settles')],
    ['Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)', hung('never-settles')],
    ['const down = () => 1 + down(); return down()', hung('stack')],
    ['for (let text = "x"; ; ) text += text', hung('memory')],
    ['try { process.exit(2); } catch { return 1; }', { kind: 'exited', code: 2 }],
    ['return null.length', { kind: 'threw', native: true }],
    ['return Promise.reject("no")', { kind: 'threw', error: 'no', promise: true }],
    [
      'Promise.reject(1); process.nextTick(() => { throw 2; }); queueMicrotask(() => { throw 3; }); return 4',
      returned(4),
    ],
    ['return require("fs").promises.readFile("main.js").then(() => 5)', { ...returned(5), promise: true }],
    [
      'const { port1 } = new MessageChannel(); return new Promise((done) => (port1.onmessage = done))',
      hung('never-settles'),
    ],
  ];
  const source = `const ways = [${endings.map(([body]) => `() => { ${body} }`).join()}]; exports.f = (n) => ways[n]();`;
  const running = await start({ 'main.js': source });
  for (const [index, [body, result]] of endings.entries()) {
    expect({ body, ...(await running.call(index)) }).toMatchObject({ body, result });
  }
});

test('a TypeError that the code throws is not one of the language’s own', async () => {
  const running = await start(`export function f() { const error = new TypeError('no'); throw error; }`);
  const error = { $: 'error', classes: ['TypeError', 'Error'], message: 'no', entries: [] };
  expect(await running.value()).toEqual({ kind: 'threw', error });
});

test('a method runs among its steps, and only public state shows', async () => {
  const source = `export class Tally {
    private sum = 0; #count = 0; _cache = 1; label = 'a';
    add(n: number) { this.sum += n; return ++this.#count; }
    get mean() { return this.sum / this.#count; }
  }`;
  const running = await start(source, { name: 'Tally.add', kind: 'method' });
  const receiver: InstanceRecipe = {
    $: 'instance',
    maker: { module: 'main.ts', name: 'Tally' },
    args: [],
    steps: [call('add', 1)],
  };
  const entries = Object.entries({ label: 'a', mean: 3 });
  expect(await running.run({ receiver, args: [2], later: [call('add', 6)] })).toMatchObject({
    before: [returned(1)],
    result: returned(2),
    later: [returned(3)],
    state: { $: 'instance', class: 'Tally', entries, hidden: true },
  });
  expect(await running.run({ receiver, args: [2], later: [call('add', 6)] }, { withoutCall: true })).toMatchObject({
    result: returned(null),
    later: [returned(2)],
  });
  const missing = { ...receiver, maker: { module: 'main.ts', name: 'Gone' } };
  expect((await running.run({ receiver: missing, args: [] })).result).toEqual({
    kind: 'unbuilt',
    reason: 'ReferenceError: Gone is not in main.ts',
  });
});

test('earlier calls, changed arguments and a returned function are all seen', async () => {
  const running = await start(
    'let n = 0; export function f(list: number[]) { list.push(++n); return (k: number) => k + n; }',
  );
  expect(await running.run({ earlier: [{ args: [[]] }], args: [[0]], onResult: [call('', 10)] })).toMatchObject({
    args: [[0, 2]],
    onResult: [returned(12)],
  });
});

test('features name what ran, once for each path, and a trace gives the operands', async () => {
  const running = await start(
    `export function f(n: number, s: string) {\n  if (n * 2 === 84)\n    return s.startsWith('id-');\n  return false;\n}`,
  );
  const [first, again, other] = [await running.call(1, ''), await running.call(2, ''), await running.call(42, '')];
  const lines = (features: readonly number[] = []) =>
    running.probes.filter(({ site }) => features.includes(site * 8)).map(({ start: [line] }) => line);
  expect(lines(first.features)).toEqual([1, 2, 4]);
  expect(lines(other.features)).toEqual([1, 2, 3]);
  expect(again).toEqual({ result: returned(false), path: first.path, steps: 1 });
  const { comparisons } = await running.run({ args: [42, 'x'] }, { trace: true });
  expect(comparisons?.map((comparison) => comparison.slice(1))).toEqual([
    ['==', 84, 84],
    ['startsWith', 'x', 'id-'],
  ]);
});

test('the executor exits when its requests end', async () => {
  const child = spawn(process.execPath, [EXECUTOR], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  child.stdio[3]!.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
});
