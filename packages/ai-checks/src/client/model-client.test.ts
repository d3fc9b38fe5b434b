import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { Agent, fetch, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { createModelClient } from '../index.js';
import { ask, at, KEYS, QUESTION } from '../testing/samples.js';
import { says, sends, serve, type Responder } from '../testing/server.js';

const four = says({ sum: 4 });
const after =
  (milliseconds: number, responder: Responder): Responder =>
  (request, response) =>
    void sleep(milliseconds).then(() => responder(request, response));

test("a slow answer outlasts the HTTP client's own timeouts", async () => {
  const server = await serve(after(2500, four));
  const original = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 300, bodyTimeout: 300 }));
  try {
    const replies = Promise.all((['anthropic', 'openai', 'ollama'] as const).map((name) => ask(at(server, name))));
    await expect(fetch(server.url, { method: 'POST', body: '{"messages":[]}' })).rejects.toThrow();
    expect(await replies).toMatchObject(Array(3).fill({ ok: true, usage: { requests: 1 } }));
  } finally {
    setGlobalDispatcher(original);
  }
});

test('a retry waits for as long as Retry-After says', async () => {
  const server = await serve(sends(429, {}, { 'retry-after': '1' }), four);
  const reply = await ask(at(server));
  expect(reply.ok).toBe(true);
  expect(reply.usage.milliseconds).toBeGreaterThan(990);
});

test('no more than maxParallel questions are open at once', async () => {
  let open = 0;
  let most = 0;
  const server = await serve((request, response) => {
    most = Math.max(most, ++open);
    void sleep(30).then(() => {
      open--;
      four(request, response);
    });
  });
  const progress: object[] = [];
  const client = createModelClient({ env: KEYS, maxParallel: 1, onProgress: (step) => progress.push(step) });
  await Promise.all([1, 2, 3].map(() => client.ask(at(server), QUESTION)));
  expect(most).toBe(1);
  expect(progress).toEqual([1, 2, 3].map((done) => ({ done, total: 3 })));
});

test('the signal rejects, even during a wait to retry', async () => {
  const controller = new AbortController();
  const server = await serve((request, response) => {
    sends(429, {}, { 'retry-after': '600' })(request, response);
    setTimeout(() => controller.abort(new Error('stopped')), 100);
  });
  await expect(ask(at(server), { signal: controller.signal })).rejects.toThrow('stopped');
});

test("the run's deadline fails what is open, and sends nothing that is queued", async () => {
  const controller = new AbortController();
  const server = await serve(() => controller.abort());
  const client = createModelClient({ env: KEYS, maxParallel: 1, deadline: controller.signal });
  const replies = await Promise.all([1, 2].map(() => client.ask(at(server), QUESTION)));
  expect(replies).toMatchObject(Array(2).fill({ fault: { kind: 'timeout' } }));
  expect(server.requests).toHaveLength(1);
});

test('the second try says what was wrong with the first', async () => {
  const server = await serve(says({ sum: 'four' }), four);
  await ask(at(server));
  expect(server.requests[1]!.prompt).toMatch(/2 \+ 2\n\n.*sum: .*expected number/);
});

test('a loopback server is reached without the proxy', async () => {
  const [proxy, server] = [await serve(), await serve(four)];
  await proxy.stop();
  expect(await ask(at(server, 'ollama'), { env: { HTTP_PROXY: proxy.url } })).toMatchObject({ ok: true });
});

test('any other address goes through the proxy, even one given without a scheme', async () => {
  const [proxy, server] = [await serve(), await serve(four)];
  let tunnels = 0;
  proxy.server.on('connect', (_request, socket) => {
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    tunnels++;
    server.server.emit('connection', socket);
  });
  // The same server, spelt in a way that does not count as loopback.
  const url = server.url.replace('127.0.0.1', '[::ffff:127.0.0.1]');
  const reply = await ask(at({ url }), { env: { ...KEYS, HTTP_PROXY: new URL(proxy.url).host } });
  expect([reply.ok, tunnels]).toEqual([true, 1]);
});
