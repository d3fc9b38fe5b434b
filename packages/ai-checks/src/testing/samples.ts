import { z } from 'zod';
import { createModelClient, planChecks } from '../index.js';
import type {
  Change,
  ChangedFunction,
  CheckOptions,
  FilePatch,
  ModelClientOptions,
  ProviderName,
  ProviderSettings,
  ProvidersSettings,
  Question,
} from '../index.js';

export const KEYS = {
  ANTHROPIC_API_KEY: 'key-of-anthropic',
  OPENAI_API_KEY: 'key-of-openai-for-tests',
  DEEPSEEK_API_KEY: 'key-of-deepseek',
  DASHSCOPE_API_KEY: 'key-of-qwen',
  OPENROUTER_API_KEY: 'key-of-openrouter',
};

const sum = z.strictObject({ sum: z.number() });

export const QUESTION: Question<{ sum: number }> = {
  name: 'addition',
  instructions: 'You add numbers.',
  prompt: '2 + 2',
  schema: {
    type: 'object',
    properties: { sum: { type: 'integer', minimum: 0 } },
    required: ['sum'],
    additionalProperties: false,
  },
  read: (json) => sum.parse(json),
};

/** Tests make their settings here, so that each has an address of its own and none falls back on a default one. */
export const at = ({ url }: { url: string }, provider: ProviderName = 'openai'): ProviderSettings => ({
  provider,
  model: 'm',
  base_url: url,
});

export const ask = (settings: ProviderSettings, options: Partial<ModelClientOptions> = {}, question = QUESTION) =>
  createModelClient({ env: KEYS, ...options }).ask(settings, question);

/** A check that `providers` leaves out is off. */
export function using(providers: ProvidersSettings, limits: Partial<CheckOptions> = {}): CheckOptions {
  const plan = planChecks(
    { strategy_generation: false, semantic_diff: false, second_reviewer: false, ...providers },
    KEYS,
  );
  return { plan, client: createModelClient({ env: KEYS }), ...limits };
}

export const verdict = (confidence: number, ...findings: object[]) => ({ confidence, findings });

export function addedFile(path: string, lines: readonly string[]): FilePatch {
  const header = `diff --git a/${path} b/${path}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1,${lines.length} @@\n`;
  return { path, patch: header + lines.map((line) => `+${line}\n`).join('') };
}

export function editedFunction(name: string, overrides: Partial<ChangedFunction> = {}): ChangedFunction {
  const id = `src/other.ts::${name}`;
  const version = (body: string) => ({
    file: 'src/other.ts',
    line: 1,
    endLine: 1,
    source: `const ${name} = () => ${body};`,
  });
  return {
    id,
    language: 'javascript',
    edited: true,
    base: version('1'),
    head: version('2'),
    causes: [id],
    ...overrides,
  };
}

export const DISCOUNT_ID = 'src/pricing.ts::applyDiscount';
const START = 'export function applyDiscount(price: number, percent: number) {';
const GUARD = "  if (percent < 0) throw new RangeError('negative');";
const RETURN = '  return price * (1 - percent / 100);';

export const DISCOUNT: Change = {
  functions: [
    {
      id: DISCOUNT_ID,
      language: 'javascript',
      edited: true,
      base: { file: 'src/pricing.ts', line: 10, endLine: 13, source: [START, GUARD, RETURN, '}'].join('\n') },
      head: { file: 'src/pricing.ts', line: 10, endLine: 12, source: [START, RETURN, '}'].join('\n') },
      causes: [DISCOUNT_ID],
    },
  ],
  causes: [],
  files: [
    {
      path: 'src/pricing.ts',
      patch: `--- a/src/pricing.ts\n+++ b/src/pricing.ts\n@@ -10,4 +10,3 @@\n ${START}\n-${GUARD}\n ${RETURN}\n }\n`,
    },
  ],
};
