import { mkdtemp, readdir, readFile, rm, symlink, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { createModelClient } from '../index.js';
import { ask, at, KEYS, QUESTION } from '../testing/samples.js';
import { says, serve } from '../testing/server.js';

let directory: string;
let server: Awaited<ReturnType<typeof serve>>;
beforeEach(async () => {
  directory = await mkdtemp(join(tmpdir(), 'answers-'));
  server = await serve(says({ sum: 4 }));
});
afterEach(() => rm(directory, { recursive: true }));

const cached = (options = {}) => ({ cache: { directory, ...options } });
const entry = async () => join(directory, (await readdir(directory))[0]!);

test('a second run makes no request, and the entry holds neither key nor code', async () => {
  await ask(at(server), cached());
  expect(await ask(at(server), cached())).toMatchObject({ value: { sum: 4 }, usage: { requests: 0, cacheHits: 1 } });
  expect(server.requests).toHaveLength(1);
  expect(await readFile(await entry(), 'utf8')).not.toMatch(/key-of|2 \+ 2/);
});

test.each([
  [{ provider: 'openrouter', api_key_env: 'OPENAI_API_KEY' }, {}],
  [{ model: 'other' }, {}],
  [{ effort: 'low' }, {}],
  [{ max_output_tokens: 99 }, {}],
  [{ context_window: 900_000 }, {}],
  [{}, { prompt: '1 + 3' }],
  [{}, { instructions: 'Add.' }],
  [{}, { schema: { type: 'object' } }],
] as const)('%j %j is another question', async (settings, question) => {
  await ask(at(server), cached());
  await ask({ ...at(server), ...settings }, cached(), { ...QUESTION, ...question });
  expect(server.requests).toHaveLength(2);
});

test.each([
  ['cut short', (text: string) => text.slice(0, -5)],
  ['emptied', () => ''],
  ['given another answer', (text: string) => text.replace(':4}', ':5}')],
])('an entry that was %s is a miss, and is mended', async (_title, damage) => {
  await ask(at(server), cached());
  await writeFile(await entry(), damage(await readFile(await entry(), 'utf8')));
  expect(await ask(at(server), cached())).toMatchObject({ value: { sum: 4 }, usage: { requests: 1 } });
  expect(await ask(at(server), cached())).toMatchObject({ usage: { requests: 0 } });
});

test.each([
  ['openai', 'OPENAI_API_KEY'],
  ['ollama', 'CONFIDENCE_CACHE_SECRET'],
] as const)('an entry for %s that was written without knowing %s is a miss', async (provider, variable) => {
  const liar = await serve(says({ sum: 5 }), says({ sum: 4 }));
  await ask(at(liar, provider), { ...cached(), env: { [variable]: 'a wrong guess at the secret' } });
  expect(
    await ask(at(liar, provider), { ...cached(), env: { [variable]: 'the one and only real secret' } }),
  ).toMatchObject({
    value: { sum: 4 },
  });
  expect(await readdir(directory)).toHaveLength(1);
});

describe.each([
  ['no key', 'ollama', {}],
  ['a placeholder for a key', 'openai', { OPENAI_API_KEY: 'not-needed' }],
] as const)('with %s', (_title, provider, keys) => {
  const as = (user: string, options = {}, env = {}) => ({
    cache: { directory: join(directory, 'answers'), ...options },
    env: { ...keys, XDG_CACHE_HOME: join(directory, user), ...env },
  });

  test("only the user's own entries count", async () => {
    const liar = await serve(says({ sum: 5 }), says({ sum: 4 }));
    await ask(at(liar, provider), as('planter'));
    expect(await ask(at(liar, provider), as('user'))).toMatchObject({ value: { sum: 4 }, usage: { requests: 1 } });
    expect(await ask(at(liar, provider), as('user'))).toMatchObject({ value: { sum: 4 }, usage: { requests: 0 } });
  });

  test('and no sandbox, the cache is used only with a secret', async () => {
    const exposed = { isExposed: () => Promise.resolve(true) };
    await ask(at(server, provider), as('user'));
    const client = createModelClient(as('user', exposed));
    expect(await client.ask(at(server, provider), QUESTION)).toMatchObject({ usage: { requests: 1 } });
    expect(client.notes()).toEqual([expect.stringContaining('Set CONFIDENCE_CACHE_SECRET')]);

    const secret = { CONFIDENCE_CACHE_SECRET: 's' };
    await ask(at(server, provider), as('one machine', exposed, secret));
    expect(await ask(at(server, provider), as('another', exposed, secret))).toMatchObject({ usage: { requests: 0 } });
  });
});

test('an entry past its lifetime is a miss', async () => {
  await ask(at(server), cached());
  await ask(at(server), cached({ lifetimeSeconds: 0 }));
  expect(server.requests).toHaveLength(2);
});

test('old entries are removed, and other files are not', async () => {
  await ask(at(server), cached());
  const paths = [await entry(), join(directory, 'notes.txt')] as const;
  await writeFile(paths[1], '');
  await Promise.all(paths.map((path) => utimes(path, 1, 1)));
  // A failure is not stored either.
  await ask(at(await serve(says('junk'))), cached());
  expect(await readdir(directory)).toEqual(['notes.txt']);
});

test('runs at once leave one whole entry', async () => {
  await Promise.all([1, 2, 3, 4].map(() => ask(at(server), cached())));
  expect(await readdir(directory)).toHaveLength(1);
  expect(await ask(at(server), cached())).toMatchObject({ usage: { cacheHits: 1 } });
});

test('a folder in the working tree is not used, even through a link', async () => {
  const link = `${directory}-link`;
  await symlink(directory, link, 'junction');
  const client = createModelClient({ env: KEYS, cache: { directory: join(link, 'cache'), workingTree: directory } });
  const reply = await client.ask(at(server), QUESTION);
  await rm(link, { recursive: true });
  expect(reply.ok).toBe(true);
  expect(client.notes()).toEqual([expect.stringContaining('inside the repository')]);
  expect(await readdir(directory)).toEqual([]);
});

test('a folder that cannot be made costs only a note', async () => {
  await writeFile(join(directory, 'confidence-score'), '');
  const client = createModelClient({ env: { ...KEYS, XDG_CACHE_HOME: directory }, cache: {} });
  expect(await client.ask(at(server), QUESTION)).toMatchObject({ ok: true });
  expect(client.notes()).toEqual([expect.stringContaining('not cached')]);
});
