import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { RunnerOptions, RunnerResult } from '@confidence-scorer/differential-runner';
import type { Deadline } from '../deadline.js';
import { guardSecrets } from '../ignored/guard-secrets.js';
import { inCheckouts } from '../ignored/in-checkouts.js';
import { findDoubtful, hasWords, noteMasked, reword, rewordDifference, withoutWords } from '../ignored/reword.js';
import type { Job } from '../job.js';
import { pickGroups } from '../shards/pick-shard.js';

type Search = Pick<RunnerOptions, 'advise' | 'maxExamples'>;
type Advice = Awaited<ReturnType<NonNullable<Search['advise']>>>;

/**
 * The statuses come from a run with the real git-ignored modules. Where it was lent any, none of its words are kept: a
 * value can be changed in more ways than could be redacted. They come from a second run, which has only masked copies.
 */
export function compare(
  functions: readonly AffectedFunction[],
  job: Job,
  deadline: Deadline,
  { advise, ...search }: Search,
): Promise<RunnerResult | undefined> {
  const { onProgress } = job.options;
  onProgress?.({ stage: 'checking-out' });
  // The runner loads while git writes the files.
  const loading = import('@confidence-scorer/differential-runner');
  let advice: Advice = {};
  const onMasked = (chosen: readonly AffectedFunction[]): Promise<RunnerResult | undefined> =>
    inCheckouts(job, { functions: chosen, ignoredFiles: 'masked', deadline }, async ({ options }) =>
      (await loading).compareFunctions({ ...options, ...search, advise: () => Promise.resolve(advice) }),
    );

  return inCheckouts(job, { functions, ignoredFiles: 'real', deadline }, async (stage) => {
    const { compareFunctions, replayInputs } = await loading;
    const onReal = <Result>(work: (options: RunnerOptions) => Promise<Result>): Promise<Result> =>
      guardSecrets(stage, work, () => onMasked(functions));
    const real = await onReal((options) =>
      compareFunctions({
        ...options,
        ...search,
        advise: advise && (async (results) => (advice = await advise(results.map(withoutWords)))),
        onProgress: (progress) => onProgress?.({ stage: 'comparing', ...progress }),
      }),
    );
    const exposed = stage.lent().length > 0 ? functions : [];
    const wordy = new Set(exposed.filter((entry) => hasWords(entry, real)).map(({ id }) => id));
    if (wordy.size === 0) return { ...real, notes: [...stage.notes, ...real.notes] };

    const masked = await onMasked(pickGroups(functions, ({ id }) => wordy.has(id)));
    const pairs = real.functions.map((result) => ({
      real: result,
      masked: masked?.functions.find(({ id }) => id === result.id),
    }));
    const trials = deadline.passed.aborted ? [] : pairs.flatMap(findDoubtful);
    const replays = trials.length > 0 ? await onReal((options) => replayInputs({ ...options, trials })) : [];
    const confirmed = new Set(trials.filter((_, index) => replays[index]?.differs).map(({ input }) => input));
    return {
      ...real,
      functions: pairs.map((pair) => (wordy.has(pair.real.id) ? reword(pair, confirmed) : pair.real)),
      differences: real.differences.map((one) => rewordDifference(one, masked?.differences ?? [])),
      notes: [...stage.notes, ...(masked?.notes ?? []), noteMasked(stage.lent())],
    };
  });
}
