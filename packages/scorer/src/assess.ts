import { completePolicy, requireBetween } from './policy.js';
import type { Arithmetic, Assessment, Cap, Check, Evidence, Policy, Verdict } from './types.js';

const MAX_WEIGHT = 1e9;
const BROKEN = 'a module no longer loads';

/** Gives the score, the verdict and the gate. Throws a `RangeError` on a number that is out of its range. */
export function assess(evidence: Evidence, overrides: Partial<Policy> = {}): Assessment {
  const policy = completePolicy(overrides);
  evidence.checks.forEach(validate);
  const arithmetic = calculate(evidence, policy);
  const { weighted, caps } = arithmetic;
  const score = weighted === null ? null : Math.min(weighted, ...caps.map(({ limit }) => limit));
  const verdict = verdictOf(score, evidence, policy);
  const gateReason = reasonToBlock(score, verdict, evidence, policy);
  return gateReason === undefined
    ? { score, verdict, gate: 'passed', arithmetic }
    : { score, verdict, gate: 'failed', gateReason, arithmetic };
}

function validate({ name, weight, score, completeness = 1 }: Check): void {
  requireBetween(`The weight of "${name}"`, weight, 0, MAX_WEIGHT);
  requireBetween(`The completeness of "${name}"`, completeness, 0, 1);
  if (score !== null) requireBetween(`The score of "${name}"`, score, 0, 100);
}

function calculate({ checks, differences = {}, broken }: Evidence, policy: Policy): Arithmetic {
  const ran = checks.filter(({ score }) => score !== null);
  const weightRan = sum(ran, ({ weight }) => weight);
  if (weightRan === 0) return { weighted: null, coverage: 0, caps: [] };

  const weighted = sum(ran, ({ score, weight }) => (score ?? 0) * (weight / weightRan));
  const coverage = sum(ran, (check) => check.weight * (check.completeness ?? 1)) / sum(checks, ({ weight }) => weight);
  const caps: Cap[] = [
    {
      kind: 'evidence',
      limit: round(policy.minCap + (100 - policy.minCap) * coverage, 2),
      reason: `${round(coverage * 100, 1)}% of the evidence was gathered`,
    },
  ];
  if (differences.accepted) {
    caps.push({ kind: 'accepted', limit: Math.max(0, policy.passAt - 1), reason: 'behaviour changed on purpose' });
  }
  if (policy.hardFail && (broken || differences.public)) {
    const reason = broken ? BROKEN : 'a public function has a counterexample';
    caps.push({ kind: 'hard_fail', limit: policy.hardFailCap, reason });
  }
  return { weighted: round(weighted, 2), coverage: round(coverage, 4), caps };
}

function verdictOf(score: number | null, { differences = {}, broken }: Evidence, policy: Policy): Verdict {
  if (broken) return policy.hardFail ? 'hard_fail' : 'fail';
  if (policy.hardFail && differences.public) return 'hard_fail';
  if (score === null) return 'unknown';
  if (score >= policy.passAt) return 'pass';
  if (score >= policy.warnBelow) return 'warn';
  // Opinions alone do not block.
  return score < policy.failBelow && (differences.public || differences.internal) ? 'fail' : 'manual';
}

function reasonToBlock(score: number | null, verdict: Verdict, evidence: Evidence, policy: Policy): string | undefined {
  if (evidence.broken) return BROKEN;
  if (verdict === 'hard_fail') return 'a public function behaves differently';
  if (verdict === 'fail') return `a function behaves differently, and the score is below ${policy.failBelow}`;
  if (score !== null)
    return score < policy.failUnder ? `the score is below the required ${policy.failUnder}` : undefined;
  return policy.failOnUnknown && evidence.affected !== false ? 'nothing could be checked' : undefined;
}

function sum(checks: readonly Check[], term: (check: Check) => number): number {
  return checks.reduce((total, check) => total + term(check), 0);
}

/** Thresholds apply to the rounded score, so the number shown is the number judged. */
function round(value: number, digits: number): number {
  return Number(value.toFixed(digits));
}
