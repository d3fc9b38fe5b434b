import type { Change } from '@confidence-scorer/diff-extraction';
import type { FunctionReport } from '@confidence-scorer/report';
import { startDeadline } from '../deadline.js';
import { compare } from '../differential/compare.js';
import { presenceOf } from '../differential/function-report.js';
import { fileOf } from '../differential/loading-check.js';
import type { Job } from '../job.js';
import type { Outcome } from './replayed-counterexample.js';

/** Loads a module that the report found broken once more. Undefined where the change no longer concerns it. */
export async function replayLoading(
  broken: FunctionReport,
  { modules, functions }: Change,
  job: Job,
): Promise<Outcome | undefined> {
  // A route's module may load where its application does not start.
  const routes = functions.filter(({ head }) => head?.exposure && head.exposure.as !== 'schema');
  const entry = [...routes, ...modules, ...functions].find(
    (one) => fileOf(one) === fileOf(broken) && presenceOf(one) === 'both',
  );
  if (!entry) return undefined;
  const deadline = startDeadline(undefined, job.options.signal);
  const run = await compare([entry], job, deadline, { maxExamples: 0 }).finally(() => deadline.end());
  const { status, reason, brokenOnHead } = run?.functions[0] ?? {};
  if (brokenOnHead) return { status: 'differs', before: broken.counterexample?.before, after: reason };
  return status === 'error' ? { status: 'not-run', reason } : { status: 'agrees' };
}
