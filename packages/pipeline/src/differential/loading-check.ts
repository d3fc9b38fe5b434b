import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { FunctionResult } from '@confidence-scorer/differential-runner';
import type { FunctionReport } from '@confidence-scorer/report';
import { toFunctionReport } from './function-report.js';

/** One function loads its whole module. A public one is the likeliest to be within reach. */
export function onePerModule(functions: readonly AffectedFunction[]): AffectedFunction[] {
  const chosen = new Map<string | undefined, AffectedFunction>();
  for (const entry of functions) if (!chosen.get(entry.head?.file)?.public) chosen.set(entry.head?.file, entry);
  return [...chosen.values()];
}

/** Every function of the modules that load on the base and not on the head. */
export function reportBroken(
  functions: readonly AffectedFunction[],
  results: readonly FunctionResult[],
): FunctionReport[] {
  return results
    .filter(({ brokenOnHead }) => brokenOnHead)
    .flatMap((result) => {
      const file = functions.find(({ id }) => id === result.id)?.head?.file;
      return functions.filter(({ head }) => head?.file === file).map((entry) => toFunctionReport(entry, result));
    });
}
