import type { ModelClient } from '../client/model-client.js';
import type { Plan, PlannedModel } from '../plan.js';

const DEFAULT_MAX_BYTES = 200_000;
/** What the instructions, the schema and the framing take of a prompt. */
const INSTRUCTION_BYTES = 2500;

export interface CheckOptions {
  readonly plan: Plan;
  readonly client: ModelClient;
  /** The most code in one request; 200,000 by default, and less where a model's context window is smaller. */
  readonly maxFullDiffBytes?: number;
  /** The most requests that one reviewer gets for a split diff; 8 by default. */
  readonly maxDiffParts?: number;
  /** The most functions that the semantic diff, or the input suggestions, ask about; 200 by default. */
  readonly maxFunctions?: number;
}

export const DEFAULT_MAX_PARTS = 8;
export const DEFAULT_MAX_FUNCTIONS = 200;

export function roomForCode({ maxPromptBytes = Infinity }: PlannedModel, options: CheckOptions): number {
  return Math.min(options.maxFullDiffBytes ?? DEFAULT_MAX_BYTES, maxPromptBytes - INSTRUCTION_BYTES);
}
