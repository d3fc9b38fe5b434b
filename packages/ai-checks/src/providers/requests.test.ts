import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { PROVIDER_NAMES } from '../index.js';
import { ask, at, KEYS, QUESTION } from '../testing/samples.js';
import { says, sends, serve, tokensOf } from '../testing/server.js';

const HOSTED_SCHEMA = { ...QUESTION.schema, properties: { sum: { type: 'integer' } } };
const system = expect.stringMatching(/^You add numbers\.[^]*JSON[^]*"sum"/);
const user = { role: 'user', content: '2 + 2' };
const messages = [{ role: 'system', content: system }, user];
const strict = { type: 'json_schema', json_schema: { name: 'addition', strict: true, schema: HOSTED_SCHEMA } };
const loose = { type: 'json_object' };

afterEach(() => void jest.restoreAllMocks());

test.each([
  [
    'anthropic',
    '/v1/messages',
    {
      system,
      messages: [user],
      max_tokens: 16_384,
      output_config: { format: { type: 'json_schema', schema: HOSTED_SCHEMA } },
    },
  ],
  ['openai', '/chat/completions', { messages, max_completion_tokens: 16_384, response_format: strict }],
  ['deepseek', '/chat/completions', { messages, max_tokens: 16_384, response_format: loose }],
  ['qwen', '/chat/completions', { messages, max_tokens: 8192, response_format: loose }],
  ['openrouter', '/chat/completions', { messages, max_tokens: 16_384, response_format: strict }],
  ['openai_compatible', '/chat/completions', { messages, max_tokens: 8192, response_format: strict }],
  [
    'ollama',
    '/api/chat',
    {
      messages,
      stream: false,
      format: QUESTION.schema,
      truncate: false,
      shift: false,
      options: { num_ctx: 32_768, num_predict: 8192, temperature: 0, seed: 7 },
    },
  ],
] as const)('the request to %s', async (provider, path, body) => {
  const server = await serve(says({ sum: 4 }));
  const reply = await ask(at(server, provider));
  const request = server.requests[0]!;
  expect(request.path).toBe(path);
  expect(request.body).toEqual({ model: 'm', ...body });
  expect(reply).toMatchObject({
    ok: true,
    value: { sum: 4 },
    usage: { requests: 1, inputTokens: tokensOf(request), outputTokens: 9 },
  });
});

test.each([
  ['anthropic', { max_tokens: 64_000, output_config: { effort: 'high' } }],
  ['openai', { max_completion_tokens: 64_000, reasoning_effort: 'high' }],
  ['ollama', { think: 'high', options: { num_predict: 64_000, num_ctx: 128_000 } }],
] as const)('%s is sent the configured effort and limits', async (provider, body) => {
  const server = await serve(says({ sum: 4 }));
  await ask({ ...at(server, provider), effort: 'high', max_output_tokens: 64_000, context_window: 128_000 });
  expect(server.requests[0]!.body).toMatchObject(body);
});

test('a server that takes no schema is asked for plain JSON', async () => {
  const server = await serve(
    sends(400, { error: { message: 'response_format json_schema is unsupported' } }),
    says({ sum: 4 }),
  );
  expect(await ask(at(server, 'openai_compatible'))).toMatchObject({ ok: true });
  expect(server.requests.map(({ body }) => body.response_format)).toEqual([strict, loose]);
});

describe('keys', () => {
  test.each(PROVIDER_NAMES)('%s gets its own key and nothing from the process', async (provider) => {
    const stray = 'Authorization: Bearer stray\nX-Token: stray';
    jest.replaceProperty(process, 'env', {
      ...process.env,
      OPENAI_API_KEY: 'stray',
      OPENAI_ORG_ID: 'stray',
      OPENAI_CUSTOM_HEADERS: stray,
      ANTHROPIC_AUTH_TOKEN: 'stray',
      ANTHROPIC_CUSTOM_HEADERS: stray,
    });
    const server = await serve(says({ sum: 4 }));
    await ask(at(server, provider));
    const { authorization, ...others } = server.requests[0]!.headers;
    const isKeyless = provider === 'ollama' || provider === 'openai_compatible';
    const key = provider === 'openai' ? KEYS.OPENAI_API_KEY : `key-of-${provider}`;
    expect(authorization).toBe(isKeyless ? undefined : `Bearer ${key}`);
    expect(JSON.stringify(others)).not.toMatch(/stray|key-of/);
  });

  test('api_key_env names the key, and a pasted newline is no part of it', async () => {
    const server = await serve(says({ sum: 4 }));
    await ask({ ...at(server, 'openai_compatible'), api_key_env: 'MINE' }, { env: { ...KEYS, MINE: 'my-own-key\n' } });
    expect(server.requests[0]!.headers.authorization).toBe('Bearer my-own-key');
  });

  test('without its key a provider is sent nothing', async () => {
    const server = await serve(says({ sum: 4 }));
    const reply = await ask(at(server, 'deepseek'), { env: { OPENAI_API_KEY: 'key-of-openai' } });
    expect(reply).toMatchObject({
      fault: { kind: 'unconfigured', reason: expect.stringContaining('DEEPSEEK_API_KEY') },
    });
    expect(server.requests).toEqual([]);
  });

  test('a key that the service quotes reaches neither the reply nor the log', async () => {
    const server = await serve(sends(401, { error: { message: `Incorrect key: ${KEYS.OPENAI_API_KEY}` } }));
    const logged: object[] = [];
    const reply = await ask(at(server), { logger: { debug: (details) => logged.push(details) } });
    expect(reply).toMatchObject({ fault: { reason: expect.stringMatching(/Check OPENAI_API_KEY.*\[REDACTED\]/) } });
    expect(logged).toHaveLength(1);
    expect(JSON.stringify([reply, logged])).not.toContain('key-of-openai');
  });

  test('credentials in a prompt are masked, and its lines stay in place', async () => {
    const server = await serve(says({ sum: 4 }));
    const pem = (body: string) => ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`).join(`\n+${body}\n+`);
    const prompt = `key-of-anthropic\nghp_${'a'.repeat(36)}\n${pem('Ab1/'.repeat(16))}\ntask-list`;
    await ask(at(server), {}, { ...QUESTION, prompt });
    expect(server.requests[0]!.prompt).toContain(`[REDACTED]\n[REDACTED]\n${pem('[REDACTED]')}\ntask-list`);
  });
});
