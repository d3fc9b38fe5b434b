import { planChecks, type Plan } from '@confidence-scorer/ai-checks';
import type { Config } from '../config/config.js';
import type { Environment } from '../host.js';
import type { ScoreOptions } from '../options.js';

export const MODEL_CHECKS = ['semantic_diff', 'second_reviewer'] as const;

export type ModelCheck = (typeof MODEL_CHECKS)[number];

const ALL_OFF = {
  strategy_generation: false,
  semantic_diff: false,
  second_reviewer: false,
  announcements: false,
} as const;

/** Which model each check would ask. A key alone does not turn on a check whose answer would count for nothing. */
export function planModels(
  { providers, weights }: Config,
  env: Environment,
  { models = true, checks = [] }: Pick<ScoreOptions, 'models' | 'checks'>,
): Plan {
  const off = MODEL_CHECKS.filter(
    (name) => checks.some((custom) => custom.name === name) || (weights[name] === 0 && !providers[name]),
  );
  return planChecks(models ? { ...providers, ...Object.fromEntries(off.map((name) => [name, false])) } : ALL_OFF, env);
}
