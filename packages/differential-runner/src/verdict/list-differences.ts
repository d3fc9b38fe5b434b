import { createHash } from 'node:crypto';
import type { Difference, FunctionResult, RunnerResult, Target } from '../contract.js';

/** One difference for each failed function and way of differing, laid at the door of all its causes. */
export function listDifferences(
  results: readonly FunctionResult[],
  targets: readonly Target[],
): Pick<RunnerResult, 'functions' | 'differences'> {
  const differences = new Map<string, Difference>();
  const functions = results.map((result) => {
    const { causes = [result.id], head } = targets.find(({ id }) => id === result.id) ?? {};
    if (!head || result.counterexamples.length === 0) return result;
    const edits = [{ cause: causes[0] ?? result.id, file: head.file, line: head.line, endLine: head.endLine }];
    const counterexamples = result.counterexamples.map((one) => {
      const id = createHash('sha256').update(`${result.id} ${one.reason}`).digest('hex').slice(0, 8);
      const place = { surprise: 0, why: 'nothing speaks for or against it' };
      differences.set(id, { id, causes, edits, summary: one.reason, function: result.id, folded: [], ...place });
      return { ...one, difference: id };
    });
    return { ...result, counterexamples, differences: [...new Set(counterexamples.map((one) => one.difference))] };
  });
  return { functions, differences: [...differences.values()] };
}
