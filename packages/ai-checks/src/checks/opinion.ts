import { sumUsage, type Reply, type Usage } from '../client/question.js';
import { totalWeight, type PlannedModel } from '../plan.js';
import type { ProviderName } from '../providers/catalog.js';
import type { Review } from './answers.js';
import type { Change, ChangedFunction } from './change.js';
import { locate, type Finding, type Severity } from './findings.js';

const CAPS: Readonly<Record<Severity, number>> = { high: 40, medium: 75, low: 100 };

/** All that one model said in one check. */
export interface Opinion {
  readonly label: string;
  readonly provider: ProviderName;
  readonly model: string;
  readonly weight: number;
  /** Its own confidence, averaged over its answers. Absent where it gave none. */
  readonly rawScore?: number;
  /** That, capped by its worst finding. */
  readonly score?: number;
  readonly capReason?: string;
  /** The share of the work that it answered. */
  readonly completeness: number;
  /** Worst first. */
  readonly findings: readonly Finding[];
  /** Why it left work unanswered, each reason once. */
  readonly failures: readonly string[];
  readonly usage: Usage;
}

export interface CheckResult {
  /** Absent where no model answered: a failure is never a zero. */
  readonly score?: number;
  readonly rawScore?: number;
  readonly completeness: number;
  /** Why there is no score. */
  readonly reason?: string;
  /** One for the semantic diff, and one for each member of a panel. */
  readonly opinions: readonly Opinion[];
  /** The functions (semantic diff) or files (reviewer) that no model answered for in full. */
  readonly unseen: readonly string[];
  readonly notes: readonly string[];
}

export interface Asked {
  readonly reply: Reply<Review>;
  readonly weight: number;
  readonly subject?: ChangedFunction;
}

export function formOpinion(
  planned: PlannedModel,
  asked: readonly Asked[],
  completeness: number,
  change: Change,
): Opinion {
  const { label, provider, model, weight, problem } = planned;
  const answers = asked.flatMap(({ reply, ...rest }) => (reply.ok ? { ...reply.value, ...rest } : []));
  const findings = answers
    .flatMap((answer) => answer.findings.map((claim) => locate(claim, change, answer.subject)))
    .sort((one, other) => CAPS[one.severity] - CAPS[other.severity])
    .filter(firstOfItsKind());
  const failures = problem
    ? [problem]
    : [...new Set(asked.flatMap(({ reply }) => (reply.ok ? [] : reply.fault.reason)))];
  const usage = sumUsage(asked.map(({ reply }) => reply.usage));
  const rawScore = weightedMean(answers, ({ confidence }) => confidence);
  const opinion = {
    label,
    provider,
    model,
    weight,
    rawScore,
    score: rawScore,
    completeness,
    findings,
    failures,
    usage,
  };

  const worst = findings[0]?.severity;
  if (rawScore === undefined || worst === undefined || rawScore <= CAPS[worst]) return opinion;
  return { ...opinion, score: CAPS[worst], capReason: `A ${worst} finding caps the model's score at ${CAPS[worst]}.` };
}

/** Small models repeat one finding until the list is full. */
function firstOfItsKind(): (finding: Finding) => boolean {
  const seen = new Set<string>();
  return ({ severity: _severity, ...claim }) => {
    const key = JSON.stringify(claim);
    return !seen.has(key) && Boolean(seen.add(key));
  };
}

/** A member counts by its weight and by how much of the work it answered. */
export function combine(
  check: string,
  opinions: readonly Opinion[],
  unseen: readonly string[],
  notes: readonly string[],
): CheckResult {
  const heard = opinions
    .filter(({ score }) => score !== undefined)
    .map((opinion) => ({ ...opinion, weight: opinion.weight * opinion.completeness }));
  const failures = opinions.flatMap(({ label, failures }) => failures.map((failure) => `${label}: ${failure}`));
  const reasons = [...failures, ...notes];
  return {
    score: weightedMean(heard, ({ score = 0 }) => score),
    rawScore: weightedMean(heard, ({ rawScore = 0 }) => rawScore),
    completeness: totalWeight(heard) / totalWeight(opinions),
    reason: heard.length === 0 ? reasons[0] : undefined,
    opinions,
    unseen,
    notes: reasons.map((reason) => `${check}: ${reason}`),
  };
}

export function notRun(reason: string | undefined): CheckResult {
  return { completeness: 0, reason, opinions: [], unseen: [], notes: [] };
}

/** Rounded, so that a mean of equal scores is that score. */
function weightedMean<T extends { readonly weight: number }>(
  items: readonly T[],
  valueOf: (item: T) => number,
): number | undefined {
  if (items.length === 0) return undefined;
  const mean = items.reduce((sum, item) => sum + valueOf(item) * item.weight, 0) / totalWeight(items);
  return Math.round(mean * 100) / 100;
}

const NAMES_IN_A_NOTE = 5;

export function someOf(names: readonly string[]): string {
  const rest = names.length - NAMES_IN_A_NOTE;
  return names.slice(0, NAMES_IN_A_NOTE).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}
