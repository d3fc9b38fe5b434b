import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { resolveRange } from '@confidence-scorer/diff-extraction';
import { UsageError } from '../errors.js';
import { writeWhole } from '../files.js';
import type { ScoreOptions } from '../options.js';
import { DEFAULT_CONFIG, DEFAULT_MAX_CALLERS } from './config.js';
import { CONFIG_NAMES } from './load-config.js';

const { thresholds, effort } = DEFAULT_CONFIG;

export const STARTER_CONFIG = `# Settings for confidence-score. Every key is optional, and the values in force here are the defaults.
# A pull request is checked with the base branch's copy of this file.

effort: ${effort} # quick, normal or deep
strict_inputs: false # true also blocks on NaN, infinities and other exotic inputs

thresholds:
  pass_at: ${thresholds.pass_at}
  warn_below: ${thresholds.warn_below}
  fail_below: ${thresholds.fail_below}

accept:
  trailers: true # false: only a maintainer accepts a difference, not a Behavior-Change trailer or "review"
  announced: false # true: a difference is accepted when a model finds that the author announced it

# Every edited function is checked, and the ${DEFAULT_MAX_CALLERS} nearest callers. This cuts edited functions too:
# limits: { max_functions_per_run: 500 }

# Only what these files export is public.
# entry_points: [src/index.ts]

# A provider's key in the environment turns the model checks on. To choose the models:
# providers:
#   semantic_diff: { provider: anthropic }
#   second_reviewer: { provider: ollama, model: qwen2.5-coder:7b }

# For functions that get no verdict: a module to import first, fixed variables, and inputs.
# setup: [test/setup.ts]
# env: { APP_MODE: test }
# inputs:
#   src/pricing.ts::applyDiscount:
#     specs: { percent: { kind: integers, min_value: 0, max_value: 100 } }
#     examples: [[1999, 15]]
`;

/** Writes a short commented confidence.yml at the repository's root, and gives its path. It never overwrites one. */
export async function initConfig({
  repo,
  env,
  signal,
}: Pick<ScoreOptions, 'repo' | 'env' | 'signal'>): Promise<string> {
  const { root } = await resolveRange({ repo, staged: true, env, signal });
  const existing = CONFIG_NAMES.map((name) => join(root, name)).find((path) => existsSync(path));
  if (existing) throw new UsageError(`${JSON.stringify(existing)} already exists. Edit it, or remove it first.`);
  const path = join(root, CONFIG_NAMES[0]);
  await writeWhole(path, STARTER_CONFIG);
  return path;
}
