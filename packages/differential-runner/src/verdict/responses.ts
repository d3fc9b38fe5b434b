import { type Result, statusIn } from '@confidence-scorer/executor-api';
import type { Difference } from '../compare/difference.js';
import type { Renderer } from '../compare/render.js';
import type { Counterexample } from '../contract.js';

/** Undefined where it is no difference between two responses, or lies too deep in them to be seen in the whole. */
export function describeResponses(
  difference: Difference,
  render: Renderer,
): Pick<Counterexample, 'before' | 'after' | 'reason'> | undefined {
  if (!('area' in difference) || difference.area !== 'result') return undefined;
  const [base, head] =
    difference.kind === 'ending'
      ? [difference.base, difference.head]
      : difference.whole.map((value): Result => ({ kind: 'returned', value }));
  const [old, now] = [base && statusIn(base), head && statusIn(head)];
  if (!base || !head || !old || !now || old === now) return undefined;
  return { before: render.result(base), after: render.result(head), reason: `the status was ${old} and is now ${now}` };
}
