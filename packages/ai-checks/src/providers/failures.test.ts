import { describe, expect, jest, test } from '@jest/globals';
import { ask, at, QUESTION } from '../testing/samples.js';
import { neverAnswers, says, sends, serve, type Responder } from '../testing/server.js';

const FOUR = { sum: 4 };
const fails = (status: number, headers: Record<string, string> = { 'retry-after-ms': '1' }) =>
  sends(status, { error: { message: 'trouble' } }, headers);
const fault = (kind: string, reason: RegExp) => ({ ok: false, fault: { kind, reason: expect.stringMatching(reason) } });
const stallsMidBody: Responder = (_request, response) => {
  response.writeHead(200, { 'content-type': 'application/json' }).write('{');
};

describe.each(['anthropic', 'openai', 'ollama'] as const)('%s', (provider) => {
  test.each([
    ['a 429 and a 500 are retried', [fails(429), fails(500), says(FOUR)], { ok: true }, 3],
    ['a lasting 500 is given up', [fails(500)], fault('service', /500/), 3],
    ['a 400 is not retried', [fails(400)], fault('service', /trouble/), 1],
    [
      'a wait beyond the deadline is not begun',
      [fails(429, { 'retry-after': '3600' })],
      fault('service', /rate limit/),
      1,
    ],
    [
      'nor is one given as a date',
      [fails(429, { 'retry-after': 'Fri, 01 Jan 2100 00:00:00 GMT' })],
      fault('service', /rate limit/),
      1,
    ],
    [
      'an error inside a 200 is a failure',
      [sends(200, { error: { code: 402, message: 'no credit' } })],
      fault('service', /no credit/),
      1,
    ],
    [
      'a passing error inside a 200 is retried',
      [sends(200, { error: { code: 502, message: 'upstream' } }), says(FOUR)],
      { ok: true },
      2,
    ],
    ['a web page is no answer', [sends(200, '<html>Sign in</html>')], fault('service', /base_url/), 1],
    ['nor is an empty object', [sends(200, {})], fault('service', /base_url/), 1],
    [
      'a cut-off answer is not used, even where it parses',
      [says(FOUR, { cut: true })],
      fault('cut-off', /max_output_tokens/),
      2,
    ],
    ['junk is asked about once more', [says('No idea.')], { ...fault('unreadable', /no JSON/), text: 'No idea.' }, 2],
    [
      'a second try can mend it, and both are counted',
      [says({ sum: 'four' }), says(FOUR)],
      { ok: true, usage: { outputTokens: 18 } },
      2,
    ],
  ])('%s', async (_title, responders, expected, requests) => {
    const server = await serve(...responders);
    expect(await ask(at(server, provider))).toMatchObject(expected);
    expect(server.requests).toHaveLength(requests);
  });

  test('a dropped connection is retried', async () => {
    const server = await serve((_request, response) => response.destroy(), says(FOUR));
    expect(await ask(at(server, provider))).toMatchObject({ ok: true, usage: { requests: 2 } });
  });

  test.each([
    ['before its headers', neverAnswers],
    ['within its body', stallsMidBody],
  ])('a reply that stalls %s ends at the deadline', async (_title, responder) => {
    const server = await serve(responder);
    expect(await ask(at(server, provider), { timeoutSeconds: 0.3 })).toMatchObject(fault('timeout', /0\.3 seconds/));
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await serve(says(FOUR));
    const server = await serve(sends(307, '', { location: elsewhere.url }));
    expect(await ask(at(server, provider))).toMatchObject(fault('service', /307/));
    expect(elsewhere.requests).toEqual([]);
  });

  test('a server that is down is named', async () => {
    const server = await serve();
    await server.stop();
    expect(await ask(at(server, provider))).toMatchObject({
      ...fault('service', /Cannot reach http:\/\/127/),
      usage: { requests: 1 },
    });
  });
});

test.each([
  ['anthropic', { stop_reason: 'refusal', stop_details: { category: 'cyber' } }, /cyber/],
  [
    'openai',
    { choices: [{ message: { content: null, refusal: 'I will not.' }, finish_reason: 'stop' }] },
    /I will not/,
  ],
  ['qwen', { choices: [{ message: { content: '' }, finish_reason: 'content_filter' }] }, /filter/],
] as const)('a refusal by %s is final', async (provider, extra, reason) => {
  const server = await serve(says(FOUR, { extra }));
  expect(await ask(at(server, provider))).toMatchObject({ ...fault('refused', reason), usage: { requests: 1 } });
});

test("OpenRouter's failure in mid-answer is retried", async () => {
  const extra = { choices: [{ message: { content: '{"sum":5}' }, finish_reason: 'error' }] };
  const server = await serve(says('', { extra }), says(FOUR));
  expect(await ask(at(server, 'openrouter'))).toMatchObject({ value: FOUR });
});

describe('Ollama', () => {
  const long = { ...QUESTION, prompt: '1 + '.repeat(10_000) };

  test.each([
    [
      'refuses a long prompt',
      sends(400, { error: 'the input length exceeds the context length' }),
      fault('too-long', /does not fit/),
    ],
    [
      'cuts it in silence',
      says(FOUR, { extra: { prompt_eval_count: 4096 } }),
      fault('too-long', /read 4096 tokens of 40\d{3} characters/),
    ],
    ['fills the window with it', says(FOUR, { extra: { prompt_eval_count: 32_768 } }), fault('too-long', /truncated/)],
    ['reads it at just under 8 characters a token', says(FOUR, { extra: { prompt_eval_count: 5100 } }), { ok: true }],
    [
      'gives up on a repeating model',
      says(FOUR, { extra: { done: false, done_reason: null } }),
      fault('unreadable', /did not end/),
    ],
    ['lacks the model', sends(404, { error: "model 'm' not found" }), fault('service', /ollama pull m/)],
  ])('%s', async (_title, responder, expected) => {
    expect(await ask(at(await serve(responder), 'ollama'), {}, long)).toMatchObject(expected);
  });

  test("its client prints nothing on a proxy's error page", async () => {
    const log = jest.spyOn(console, 'log');
    expect(await ask(at(await serve(sends(413, 'Too large')), 'ollama'))).toMatchObject(fault('service', /Too large/));
    expect(log).not.toHaveBeenCalled();
    log.mockRestore();
  });
});
