import { expect, test } from '@jest/globals';
import { createInputSource } from '../create-input-source.js';
import { read } from '../javascript/testing/read.js';

async function storiesOf(source: string) {
  return [...createInputSource(await read({ 'a.ts': source }), { language: 'javascript', seed: 1 }).stories()];
}

test('a limit on an argument or a local tells no story', async () => {
  const source = `export function f(ids: string[]) { const seen = new Set(ids); return ids.length > 9 && seen.size < 7 }`;
  expect(await storiesOf(source)).toEqual([]);
});

test("a module's store is filled with distinct keys, and the oldest is asked for", async () => {
  const [story] = await storiesOf(`const seen = new Set<number>();
    export function f(id: number) { seen.add(id); if (seen.size > 5) seen.clear() }`);
  expect(story?.earlier?.map(({ args }) => args[0])).toEqual([2, 3, 4, 5, 6, 7]);
  expect(story?.args).toEqual([2]);
});

test('a handle whose limit is an argument gets a small one, and one more key than that', async () => {
  const [story] = await storiesOf(`export function f(limit: number) {
    const keys: string[] = [];
    return { has: (name: string) => keys.includes(name), add: (url: string) => keys.length < limit && keys.push(url) };
  }`);
  const keysOf = (member: string) => story?.onResult?.flatMap((step) => (step.member === member ? step.args : []));
  expect(story?.args).toEqual([4]);
  expect(new Set(keysOf('add')).size).toBe(5);
  expect(keysOf('has')?.toSorted()).toEqual(keysOf('add'));
});
