import type { Fault, JsonSchema, Tokens } from '../providers/provider.js';

export interface Question<T> {
  /** The answer's name, in letters, digits and underscores. */
  readonly name: string;
  /** The system prompt. The schema is appended to it, as not every service shows that to the model. */
  readonly instructions: string;
  readonly prompt: string;
  /** For strict modes, every object requires all its properties and has `additionalProperties: false`. */
  readonly schema: JsonSchema;
  /** Checks the parsed answer and throws on a bad one, as a zod schema's `parse` does. */
  readonly read: (json: unknown) => T;
}

/** What was spent. An answer from the cache spends nothing. */
export interface Usage extends Tokens {
  readonly requests: number;
  readonly cacheHits: number;
  /** The sum over its questions, without the time that they queued. */
  readonly milliseconds: number;
}

/** `text` is the model's last answer as it came; '' where there was none. */
export type Reply<T> = { readonly text: string; readonly usage: Usage } & (
  { readonly ok: true; readonly value: T } | { readonly ok: false; readonly fault: Fault }
);

export function sumUsage(usages: readonly Partial<Usage>[]): Usage {
  const sum = (field: keyof Usage) => usages.reduce((total, usage) => total + (usage[field] ?? 0), 0);
  return {
    requests: sum('requests'),
    cacheHits: sum('cacheHits'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    milliseconds: sum('milliseconds'),
  };
}
