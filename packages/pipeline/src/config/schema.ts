// Loads zod: import it lazily. It states the clean form only; tidy.ts brings what people type to that form.
import { PROVIDER_NAMES } from '@confidence-scorer/ai-checks';
import { z } from 'zod';
import type { Settings } from './config.js';

const percent = z.number().min(0).max(100);
const weight = z.number().min(0).max(1000);
const positive = z.int().min(1);
const paths = z.array(z.string().min(1));

function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape).partial();
}

const hints = section({
  specs: z
    .union([z.record(z.string(), z.unknown()), z.array(z.unknown())], 'expected specs by parameter name, or a list')
    .describe('A spec for each parameter, by name or by position. It is also a precondition.'),
  examples: z.array(z.array(z.unknown())).describe('Argument lists to try first.'),
});

const word = z.string().min(1);
const model = section({
  model: word,
  base_url: word,
  api_key_env: word.describe('The name of the variable that holds the key, never the key.'),
  effort: word.describe('The reasoning level, passed on as it is.'),
  max_output_tokens: positive,
  context_window: positive.describe('In tokens. Prompts are sized to fit it.'),
}).extend({ provider: z.enum(PROVIDER_NAMES) });
const member = model.extend({ weight: weight.optional(), label: word.optional() });
const MODEL_OR_OFF = 'expected a section such as { provider: anthropic }, or false';

export const settingsSchema = section({
  version: z.int().min(1).max(1).describe("The file's format. A file without it is version 1."),
  exclude: paths.describe('Globs of files to leave out. They replace the default list.'),
  entry_points: paths.describe('With any, only what these files export or re-export is public.'),
  weights: section({ property_tests: weight, semantic_diff: weight, second_reviewer: weight }),
  thresholds: section({ pass_at: percent, warn_below: percent, fail_below: percent }),
  hard_fail: section({ enabled: z.boolean(), cap: percent }).describe('What a public counterexample does.'),
  evidence: section({ min_cap: percent.describe('The highest score possible with next to no evidence.') }),
  accept: section({
    trailers: z.boolean().describe('Whether Behavior-Change trailers, and what "review" accepted, count.'),
    announced: z.boolean().describe('Whether a difference is accepted when a model finds it announced by the author.'),
  }),
  seed: z.int().nullable().describe('Null takes a fresh seed for each run.'),
  effort: z.enum(['quick', 'normal', 'deep']).describe("Scales each function's search."),
  max_examples: positive.describe("The most inputs that one function's search tries."),
  strict_inputs: z.boolean().describe('Whether a difference that only exotic inputs show counts.'),
  execute_changed_code: z.boolean().describe('False runs nothing from the repository.'),
  sandbox: z.enum(['auto', 'required', 'off']),
  python: z.string().min(1).describe('An interpreter or a virtual environment.'),
  inputs: z.record(z.string().regex(/.::./, 'expected a function id, such as src/cart.ts::total'), hints),
  setup: paths.describe('Modules to import first, from the root.'),
  env: z
    .record(z.string().regex(/^[^=\s]+$/, "expected a variable's name"), z.string())
    .describe('Fixed variables for the code under test. No secrets.'),
  providers: section({
    strategy_generation: z.union([model, z.literal(false)], MODEL_OR_OFF),
    semantic_diff: z.union([model, z.literal(false)], MODEL_OR_OFF),
    second_reviewer: z.union([member, z.array(member), z.literal(false)], MODEL_OR_OFF),
    announcements: z.union([model, z.literal(false)], MODEL_OR_OFF),
  }).describe('The models. A check that is left out takes a provider whose key is set.'),
  cache: section({
    enabled: z.boolean(),
    directory: word.describe('A folder outside the repository.'),
    lifetime_hours: z.number().positive(),
  }).describe("Where and how long models' answers are kept."),
  limits: section({
    max_functions_per_run: positive,
    max_file_bytes: positive,
    memory_megabytes: z.int().min(64),
    call_timeout_seconds: z.number().positive().max(3600),
    max_parallel_ai_calls: positive,
    max_full_diff_bytes: positive.describe('The most code in one request to a model.'),
    ai_timeout_seconds: z.number().positive().describe('For one question to a model, retries included.'),
  }),
}).meta({ title: 'confidence.yml' }) satisfies z.ZodType<Settings>;
