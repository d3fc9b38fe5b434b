import { checkOut, type AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { RunnerOptions, RunnerResult } from '@confidence-scorer/differential-runner';
import type { Deadline } from '../deadline.js';
import type { Job } from '../job.js';
import { runnerOptionsOf } from './runner-options.js';

export async function compare(
  functions: readonly AffectedFunction[],
  job: Job,
  deadline: Deadline,
  search: Pick<RunnerOptions, 'advise' | 'maxExamples'>,
): Promise<RunnerResult | undefined> {
  const { onProgress } = job.options;
  onProgress?.({ stage: 'checking-out' });
  // The runner loads while git writes the files.
  const loading = import('@confidence-scorer/differential-runner');
  const checkouts = await deadline.within((signal) =>
    checkOut(job.range, { signal, only: { functions, files: job.config.setup } }),
  );
  try {
    const { compareFunctions } = await loading;
    if (!checkouts) return undefined;
    const result = await compareFunctions({
      ...runnerOptionsOf(job),
      base: checkouts.base,
      head: checkouts.head,
      functions,
      deadline: deadline.passed,
      ...search,
      onProgress: (progress) => onProgress?.({ stage: 'comparing', ...progress }),
    });
    return { ...result, notes: [...checkouts.notes, ...result.notes] };
  } finally {
    await checkouts?.dispose();
  }
}
