import type { Finding, Suggestions } from '@confidence-scorer/ai-checks';
import type { FunctionResult, InputHints } from '@confidence-scorer/differential-runner';
import type { Finding as FindingReport } from '@confidence-scorer/report';

/** The calls that findings name, by function. Reviewers that name the same call share one trial. */
export class TrialList {
  private readonly calls = new Map<string, Map<string, readonly unknown[]>>();

  constructor(findings: readonly Finding[]) {
    for (const { functionId, arguments: args } of findings) {
      if (functionId === undefined || args === undefined) continue;
      this.calls.set(functionId, (this.calls.get(functionId) ?? new Map()).set(JSON.stringify(args), args));
    }
  }

  names(id: string): boolean {
    return this.calls.has(id);
  }

  /** The findings' calls come first, so that their places in `advised` are known. */
  withSuggestions(hints: Suggestions['hints']): Record<string, InputHints> {
    const named = [...this.calls].map(([id, calls]) => {
      const examples = [...calls.values(), ...(hints[id]?.examples ?? [])];
      return [id, { ...hints[id], examples }];
    });
    return { ...hints, ...Object.fromEntries(named) };
  }

  /** Undefined where the finding named no call, or its function could not be run. */
  outcomeOf(
    { functionId = '', arguments: args }: Finding,
    results: readonly FunctionResult[],
  ): FindingReport['execution'] {
    const place = [...(this.calls.get(functionId)?.keys() ?? [])].indexOf(JSON.stringify(args));
    const outcome = results.find(({ id }) => id === functionId)?.advised?.[place];
    return outcome === 'reproduced' ? 'confirmed' : outcome;
  }
}
