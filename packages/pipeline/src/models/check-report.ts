import type { CheckResult, Finding, Opinion, Usage } from '@confidence-scorer/ai-checks';
import type { CheckReport, Finding as FindingReport, Reviewer, Spending } from '@confidence-scorer/report';
import type { ModelCheck } from './plan-models.js';

export function toCheckReport(
  { name, weight }: { readonly name: ModelCheck; readonly weight: number },
  { score, completeness, opinions, unseen, reason }: CheckResult,
  executionOf: (finding: Finding) => FindingReport['execution'],
): CheckReport {
  const findings = opinions.flatMap(({ label, findings }) =>
    findings.map((finding) => ({
      ...toFinding(finding),
      reviewer: opinions.length > 1 ? label : undefined,
      execution: executionOf(finding),
    })),
  );
  return {
    name,
    weight,
    score: score ?? null,
    completeness,
    // A model's failure is told beside that model.
    ...(opinions.length === 0 && { summary: reason }),
    findings,
    reviewers: opinions.map(toReviewer),
    ...(unseen.length > 0 && { [name === 'semantic_diff' ? 'unseenFunctions' : 'unseenFiles']: [...unseen] }),
  };
}

function toFinding({ functionId, arguments: args, ...finding }: Finding): FindingReport {
  return { ...finding, function: functionId, arguments: args && [...args] };
}

function toReviewer(opinion: Opinion): Reviewer {
  const { label, provider, model, weight, score = null, rawScore = null, capReason, failures, usage } = opinion;
  const reason = score === null ? failures[0] : capReason;
  return { label, provider, model, weight, score, rawScore, reason, ...spendingOf(usage) };
}

export function spendingOf({ inputTokens, outputTokens, requests, cacheHits, milliseconds }: Usage): Spending {
  return {
    tokens: { input: inputTokens, output: outputTokens },
    cached: requests === 0 && cacheHits > 0,
    milliseconds,
  };
}
