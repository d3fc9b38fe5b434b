import { checkOut, type AffectedFunction, type Checkouts } from '@confidence-scorer/diff-extraction';
import type { RunnerOptions, RunnerResult } from '@confidence-scorer/differential-runner';
import type { Deadline } from '../deadline.js';
import { guardSecrets } from '../ignored/guard-secrets.js';
import { findDoubtful, hasWords, noteMasked, reword, withoutWords } from '../ignored/reword.js';
import type { Job } from '../job.js';
import { pickGroups } from '../shards/pick-shard.js';
import { runnerOptionsOf } from './runner-options.js';

type Search = Pick<RunnerOptions, 'advise' | 'maxExamples'>;
type Advice = Awaited<ReturnType<NonNullable<Search['advise']>>>;

/**
 * The statuses come from a run with the real git-ignored modules. Where it was lent any, none of its words are kept: a
 * value can be changed in more ways than could be redacted. They come from a second run, which has only masked copies.
 */
export async function compare(
  functions: readonly AffectedFunction[],
  job: Job,
  deadline: Deadline,
  { advise, maxExamples }: Search,
): Promise<RunnerResult | undefined> {
  const { onProgress } = job.options;
  onProgress?.({ stage: 'checking-out' });
  // The runner loads while git writes the files.
  const loading = import('@confidence-scorer/differential-runner');
  const common = {
    ...runnerOptionsOf(job),
    deadline: deadline.passed,
    ...(maxExamples !== undefined && { maxExamples }),
  };

  async function inCheckouts<Result>(
    chosen: readonly AffectedFunction[],
    ignoredFiles: 'real' | 'masked',
    work: (options: RunnerOptions, checkouts: Checkouts) => Promise<Result>,
  ): Promise<Result | undefined> {
    const only = { functions: chosen, files: job.config.setup };
    const checkouts = await deadline.within((signal) => checkOut(job.range, { signal, only, ignoredFiles }));
    try {
      await loading;
      return (
        checkouts &&
        (await work({ ...common, base: checkouts.base, head: checkouts.head, functions: chosen }, checkouts))
      );
    } finally {
      await checkouts?.dispose();
    }
  }

  return inCheckouts(functions, 'real', async (options, checkouts) => {
    const { compareFunctions, replayInputs } = await loading;
    let advice: Advice = {};
    const onMasked = (chosen: readonly AffectedFunction[]): Promise<RunnerResult | undefined> =>
      inCheckouts(chosen, 'masked', (masked) => compareFunctions({ ...masked, advise: () => Promise.resolve(advice) }));
    const onReal = <Result>(work: (guarded: RunnerOptions) => Promise<Result>): Promise<Result> =>
      guardSecrets(checkouts, options, work, () => onMasked(functions));

    const real = await onReal((guarded) =>
      compareFunctions({
        ...guarded,
        advise: advise && (async (results) => (advice = await advise(results.map(withoutWords)))),
        onProgress: (progress) => onProgress?.({ stage: 'comparing', ...progress }),
      }),
    );
    const wordy = checkouts.lent().length > 0 ? functions.filter((entry) => hasWords(entry, real)) : [];
    if (wordy.length === 0) return { ...real, notes: [...checkouts.notes, ...real.notes] };

    const masked = await onMasked(pickGroups(functions, (entry) => wordy.includes(entry)));
    const pairs = real.functions.map((result) => ({
      real: result,
      masked: masked?.functions.find(({ id }) => id === result.id),
    }));
    const trials = pairs.flatMap(findDoubtful);
    const replays =
      trials.length > 0 && !deadline.passed.aborted
        ? await onReal((guarded) => replayInputs({ ...guarded, trials }))
        : [];
    const confirmed = new Set(trials.filter((_, index) => replays[index]?.differs).map(({ input }) => input));
    const wordyIds = new Set(wordy.map(({ id }) => id));
    return {
      ...real,
      functions: pairs.map((pair) => (wordyIds.has(pair.real.id) ? reword(pair, confirmed) : pair.real)),
      notes: [...checkouts.notes, ...(masked?.notes ?? []), noteMasked(checkouts.lent())],
    };
  });
}
