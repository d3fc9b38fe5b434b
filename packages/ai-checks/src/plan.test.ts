import { expect, test } from '@jest/globals';
import { planChecks, type Plan } from './plan.js';
import { resolveEndpoint } from './providers/endpoint.js';
import { KEYS } from './testing/samples.js';

const providersOf = (plan: Plan) =>
  [plan.strategy_generation, plan.semantic_diff, plan.second_reviewer].map(({ models }) =>
    models.map(({ provider }) => provider).join('+'),
  );

test('with no key nothing runs, and the reason says what to set', () => {
  const plan = planChecks({}, { OPENAI_API_KEY: ' ', OLLAMA_HOST: 'box' });
  expect(providersOf(plan)).toEqual(['', '', '']);
  expect(plan.semantic_diff).toMatchObject({ completeness: 0, reason: expect.stringContaining('ANTHROPIC_API_KEY') });
  expect(plan.notes).toEqual([]);
});

test('one key serves every check, with a note', () => {
  const plan = planChecks({}, { DEEPSEEK_API_KEY: 'key' });
  expect(providersOf(plan)).toEqual(['deepseek', 'deepseek', 'deepseek']);
  expect(plan.notes).toEqual([expect.stringContaining('same provider (deepseek)')]);
});

test.each([
  [{}, ['anthropic', 'anthropic', 'openai']],
  [{ semantic_diff: { provider: 'openai' } }, ['anthropic', 'openai', 'anthropic']],
  [
    { second_reviewer: [{ provider: 'anthropic' }, { provider: 'openai' }] },
    ['anthropic', 'deepseek', 'anthropic+openai'],
  ],
  [{ semantic_diff: false, strategy_generation: false }, ['', '', 'anthropic']],
] as const)('the two checks go to different providers: %j', (providers, expected) => {
  const plan = planChecks(providers, KEYS);
  expect(providersOf(plan)).toEqual(expected);
  expect(plan.notes).toEqual([]);
  expect(JSON.stringify(plan)).not.toContain('key-of');
});

test('Ollama needs no key', () => {
  const local = { provider: 'ollama', model: 'qwen2.5-coder:7b' } as const;
  const plan = planChecks({ strategy_generation: local, semantic_diff: local, second_reviewer: local }, {});
  expect(plan.second_reviewer).toMatchObject({ completeness: 1, models: [{ label: 'ollama/qwen2.5-coder:7b' }] });
});

test('a member without its key lowers what the panel can reach', () => {
  const plan = planChecks(
    {
      second_reviewer: [
        { provider: 'ollama', weight: 3 },
        { provider: 'qwen', label: 'cloud' },
      ],
    },
    {},
  );
  expect(plan.second_reviewer).toMatchObject({
    completeness: 0.75,
    reason: expect.stringMatching(/^cloud: DASHSCOPE_API_KEY is not set/),
  });
});

test.each([
  [{ provider: 'openai_compatible', model: 'm' }, /Set "base_url"/],
  [{ provider: 'openai_compatible', base_url: 'http://box' }, /Set "model"/],
  [{ provider: 'openai', base_url: 'box:8000' }, /not a usable address/],
  [{ provider: 'openai', base_url: 'https://me:hunter2@box' }, /not a usable address/],
  [{ provider: 'openai', api_key_env: 'sk-hunter2' }, /not the key itself/],
  [{ provider: 'ollama', context_window: 4096, max_output_tokens: 4096 }, /no room/],
] as const)('%j cannot be asked', (semantic_diff, reason) => {
  const check = planChecks({ semantic_diff }, KEYS).semantic_diff;
  expect(check).toMatchObject({ completeness: 0, reason: expect.stringMatching(reason) });
  expect(check.reason).not.toContain('hunter2');
});

test.each([
  ['', 'http://127.0.0.1:11434'],
  ['box', 'http://box:11434'],
  ['box:80', 'http://box'],
  [':9000', 'http://127.0.0.1:9000'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['::', 'http://[::1]:11434'],
  ['[::1]:9000', 'http://[::1]:9000'],
  ['box/llm', 'http://box:11434/llm'],
  ['https://box/llm/', 'https://box/llm'],
])('OLLAMA_HOST=%s means %s', (OLLAMA_HOST, baseUrl) => {
  expect(resolveEndpoint({ provider: 'ollama' }, { OLLAMA_HOST })).toMatchObject({ baseUrl });
});
