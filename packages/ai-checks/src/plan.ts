import { PROVIDER_NAMES, SERVICES, type ProviderName } from './providers/catalog.js';
import { readVariable, resolveEndpoint, type Environment, type ProviderSettings } from './providers/endpoint.js';

/** Code takes three or four bytes a token. The lower figure errs on the side of fitting. */
const BYTES_PER_TOKEN = 3;

export interface PanelMemberSettings extends ProviderSettings {
  /** 1 by default. */
  readonly weight?: number;
  readonly label?: string;
}

/** The `providers` section of confidence.yml. A check that is left out takes a provider whose key is set. */
export interface ProvidersSettings {
  readonly strategy_generation?: ProviderSettings | false;
  readonly semantic_diff?: ProviderSettings | false;
  readonly second_reviewer?: PanelMemberSettings | readonly PanelMemberSettings[] | false;
  /** Left out, it is the semantic diff's model, or else the first reviewer's: no code goes anywhere new. */
  readonly announcements?: ProviderSettings | false;
}

export interface PlannedModel {
  readonly label: string;
  readonly provider: ProviderName;
  readonly model: string;
  readonly weight: number;
  /** Why it cannot be asked, with the remedy. */
  readonly problem?: string;
  /** How large a prompt fits beside the answer, where the context window is known. */
  readonly maxPromptBytes?: number;
  readonly settings: ProviderSettings;
}

export interface PlannedCheck {
  /** One model, or a panel's members. Empty where the check is off. */
  readonly models: readonly PlannedModel[];
  /** The highest that it can reach: the share of its models' weight that can be asked. At 0 it does not run. */
  readonly completeness: number;
  /** Why that is below 1, with the remedy. */
  readonly reason?: string;
}

export interface Plan {
  readonly strategy_generation: PlannedCheck;
  readonly semantic_diff: PlannedCheck;
  readonly second_reviewer: PlannedCheck;
  readonly announcements: PlannedCheck;
  readonly notes: readonly string[];
}

/** Says which model each check would ask. It sends nothing, loads no SDK, and its result holds no key. */
export function planChecks(providers: ProvidersSettings, env: Environment): Plan {
  const keyed = PROVIDER_NAMES.filter((name) => readVariable(env, SERVICES[name].keyVariable)).map((provider) => ({
    provider,
  }));
  const otherThan = (taken: ProvidersSettings['second_reviewer']) =>
    keyed.find(({ provider }) => !listed(taken).some((member) => member.provider === provider)) ?? keyed[0];
  const semantic = providers.semantic_diff ?? otherThan(providers.second_reviewer);
  const reviewers = providers.second_reviewer ?? otherThan(semantic);
  const checks = {
    strategy_generation: planCheck('strategy_generation', providers.strategy_generation ?? keyed[0], env),
    semantic_diff: planCheck('semantic_diff', semantic, env),
    second_reviewer: planCheck('second_reviewer', reviewers, env),
    announcements: planCheck(
      'announcements',
      providers.announcements ?? (semantic || (firstOf(reviewers) ?? semantic)),
      env,
    ),
  };
  return { ...checks, notes: sharedProviderNotes(checks.semantic_diff, checks.second_reviewer) };
}

function listed(settings: ProvidersSettings['second_reviewer']): readonly PanelMemberSettings[] {
  return settings ? [settings].flat() : [];
}

function firstOf(panel: ProvidersSettings['second_reviewer']): PanelMemberSettings | undefined {
  return listed(panel).find(({ weight }) => weight !== 0);
}

function planCheck(name: string, settings: ProvidersSettings['second_reviewer'], env: Environment): PlannedCheck {
  if (settings === undefined) {
    const variables = PROVIDER_NAMES.flatMap((provider) => SERVICES[provider].keyVariable ?? []).join(', ');
    const reason = `No model is configured. Set one of ${variables}, or name a local model in providers.${name}.`;
    return { models: [], completeness: 0, reason };
  }
  const models = listed(settings)
    .map((member) => planModel(member, env))
    .filter(({ weight }) => weight > 0);
  if (models.length === 0) return { models, completeness: 0, reason: `It is turned off in providers.${name}.` };
  const problems = models.flatMap(({ label, problem }) => (problem ? `${label}: ${problem}` : []));
  return {
    models,
    completeness: totalWeight(models.filter(({ problem }) => !problem)) / totalWeight(models),
    reason: problems.join(' ') || undefined,
  };
}

export function totalWeight(items: readonly { readonly weight: number }[]): number {
  return items.reduce((sum, { weight }) => sum + weight, 0);
}

function planModel({ weight = 1, label, ...settings }: PanelMemberSettings, env: Environment): PlannedModel {
  const { provider } = settings;
  const model = settings.model ?? SERVICES[provider].model ?? '';
  const planned = { label: label ?? (model ? `${provider}/${model}` : provider), provider, model, weight, settings };
  const endpoint = resolveEndpoint(settings, env);
  if ('problem' in endpoint) return { ...planned, problem: endpoint.problem };
  if (endpoint.contextWindow === undefined) return planned;
  const room = endpoint.contextWindow - endpoint.maxOutputTokens;
  if (room > 0) return { ...planned, maxPromptBytes: room * BYTES_PER_TOKEN };
  return {
    ...planned,
    problem: '"max_output_tokens" leaves no room for a prompt. Lower it, or raise "context_window".',
  };
}

function sharedProviderNotes(semantic: PlannedCheck, panel: PlannedCheck): string[] {
  const [first] = semantic.models;
  if (!first || first.problem || !panel.models.some(({ provider, problem }) => provider === first.provider && !problem))
    return [];
  return [
    `The semantic diff and the second reviewer use the same provider (${first.provider}), so they may share blind spots. Give one of them another provider.`,
  ];
}
