export const PROVIDER_NAMES = [
  'anthropic',
  'openai',
  'deepseek',
  'qwen',
  'openrouter',
  'ollama',
  'openai_compatible',
] as const;

export type ProviderName = (typeof PROVIDER_NAMES)[number];

interface Service {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly baseUrlVariable?: string;
  /** Absent for a server that may need no key. */
  readonly keyVariable?: string;
  readonly maxOutputTokens: number;
  readonly contextWindow?: number;
}

/** What holds for each provider until the user says otherwise. Output limits leave room for reasoning tokens. */
export const SERVICES: Readonly<Record<ProviderName, Service>> = {
  anthropic: {
    model: 'claude-sonnet-5-6',
    baseUrl: 'https://api.anthropic.com',
    baseUrlVariable: 'ANTHROPIC_BASE_URL',
    keyVariable: 'ANTHROPIC_API_KEY',
    maxOutputTokens: 16_384,
  },
  openai: {
    model: 'gpt-5.6-terra',
    baseUrl: 'https://api.openai.com/v1',
    baseUrlVariable: 'OPENAI_BASE_URL',
    keyVariable: 'OPENAI_API_KEY',
    maxOutputTokens: 16_384,
  },
  deepseek: {
    model: 'deepseek-flash',
    baseUrl: 'https://api.deepseek.com',
    keyVariable: 'DEEPSEEK_API_KEY',
    maxOutputTokens: 16_384,
  },
  qwen: {
    model: 'qwen3-coder-plus',
    baseUrl: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    keyVariable: 'DASHSCOPE_API_KEY',
    maxOutputTokens: 8192,
  },
  openrouter: {
    model: 'openai/gpt-5.6-terra',
    baseUrl: 'https://openrouter.ai/api/v1',
    keyVariable: 'OPENROUTER_API_KEY',
    maxOutputTokens: 16_384,
  },
  ollama: {
    model: 'qwen2.5-coder:7b',
    baseUrl: 'http://127.0.0.1:11434',
    baseUrlVariable: 'OLLAMA_HOST',
    maxOutputTokens: 8192,
    contextWindow: 32_768,
  },
  openai_compatible: { maxOutputTokens: 8192 },
};
