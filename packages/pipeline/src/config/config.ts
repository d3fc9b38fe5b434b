import type { ProvidersSettings } from '@confidence-scorer/ai-checks';
import type { Effort, InputHints } from '@confidence-scorer/differential-runner';
import { DEFAULT_POLICY, type Policy } from '@confidence-scorer/scorer';

/** confidence.yml with its defaults filled in. What stays optional has its default in the package that uses it. */
export interface Config {
  /** The file's format; 1 where it is absent. */
  readonly version?: number;
  readonly exclude?: readonly string[];
  readonly entry_points: readonly string[];
  readonly weights: {
    readonly property_tests: number;
    readonly semantic_diff: number;
    readonly second_reviewer: number;
  };
  readonly thresholds: { readonly pass_at: number; readonly warn_below: number; readonly fail_below: number };
  readonly hard_fail: { readonly enabled: boolean; readonly cap: number };
  readonly evidence: { readonly min_cap: number };
  readonly accept: { readonly trailers: boolean; readonly announced: boolean };
  /** Null asks for a fresh one. */
  readonly seed: number | null;
  readonly effort: Effort;
  readonly max_examples?: number;
  readonly strict_inputs: boolean;
  readonly execute_changed_code: boolean;
  readonly sandbox: 'auto' | 'required' | 'off';
  readonly python?: string;
  readonly inputs: Readonly<Record<string, InputHints>>;
  readonly setup: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly providers: ProvidersSettings;
  readonly cache: { readonly enabled: boolean; readonly directory?: string; readonly lifetime_hours?: number };
  readonly limits: {
    /** Where it is absent, every edited function is checked, and so are the nearest `DEFAULT_MAX_CALLERS` others. */
    readonly max_functions_per_run?: number;
    readonly max_file_bytes?: number;
    readonly memory_megabytes?: number;
    readonly call_timeout_seconds?: number;
    readonly max_parallel_ai_calls?: number;
    readonly max_full_diff_bytes?: number;
    readonly ai_timeout_seconds?: number;
  };
}

type Section = 'weights' | 'thresholds' | 'hard_fail' | 'evidence' | 'accept' | 'cache' | 'limits';

/** What a confidence.yml may say. */
export type Settings = Partial<Omit<Config, Section>> & { readonly [Name in Section]?: Partial<Config[Name]> };

/** Plain data and not the schema's defaults, so that a run with no file does not load zod. */
export const DEFAULT_CONFIG: Config = {
  entry_points: [],
  weights: { property_tests: 0.4, semantic_diff: 0.25, second_reviewer: 0.35 },
  thresholds: {
    pass_at: DEFAULT_POLICY.passAt,
    warn_below: DEFAULT_POLICY.warnBelow,
    fail_below: DEFAULT_POLICY.failBelow,
  },
  hard_fail: { enabled: DEFAULT_POLICY.hardFail, cap: DEFAULT_POLICY.hardFailCap },
  evidence: { min_cap: DEFAULT_POLICY.minCap },
  accept: { trailers: true, announced: false },
  seed: 1,
  effort: 'normal',
  strict_inputs: false,
  execute_changed_code: true,
  sandbox: 'auto',
  inputs: {},
  setup: [],
  env: {},
  providers: {},
  cache: { enabled: true },
  limits: {},
};

export const DEFAULT_MAX_CALLERS = 200;

export const MAX_CONFIG_BYTES = 2 ** 20;

/** A section is merged key by key; a list is replaced. */
export function applySettings(config: Config, settings: Settings): Config {
  return overlay(config, settings, 2) as Config;
}

function overlay(under: unknown, over: unknown, depth: number): unknown {
  if (over === undefined) return under;
  if (depth === 0 || !isRecord(under) || !isRecord(over)) return over;
  const entries = Object.entries(over).map(([key, value]) => [key, overlay(under[key], value, depth - 1)]);
  return { ...under, ...Object.fromEntries(entries) };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function policyOf({ thresholds, hard_fail, evidence }: Config): Policy {
  return {
    ...DEFAULT_POLICY,
    passAt: thresholds.pass_at,
    warnBelow: thresholds.warn_below,
    failBelow: thresholds.fail_below,
    hardFail: hard_fail.enabled,
    hardFailCap: hard_fail.cap,
    minCap: evidence.min_cap,
  };
}
