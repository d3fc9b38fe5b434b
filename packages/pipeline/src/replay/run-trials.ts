import type { AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { Replayed, RunnerOptions } from '@confidence-scorer/differential-runner';
import { guardSecrets } from '../ignored/guard-secrets.js';
import { inCheckouts } from '../ignored/in-checkouts.js';
import { noteMasked, WITHHELD } from '../ignored/reword.js';
import type { Job } from '../job.js';

export interface Trial {
  readonly target: AffectedFunction;
  readonly input: unknown;
  readonly shown: Pick<Replayed, 'before' | 'after'>;
}

const NOT_SHOWN = '(not shown)';

/** As in a run, the real git-ignored files say whether the versions differ, and masked copies say how. */
export async function runTrials(trials: readonly Trial[], job: Job): Promise<{ results: Replayed[]; notes: string[] }> {
  if (trials.length === 0) return { results: [], notes: [] };
  const functions = [...new Set(trials.map(({ target }) => target))];
  const { replayInputs } = await import('@confidence-scorer/differential-runner');
  const replay = (options: RunnerOptions): Promise<Replayed[]> =>
    replayInputs({ ...options, trials: trials.map(({ target, input, shown }) => ({ id: target.id, input, shown })) });

  const onMasked = (): Promise<Replayed[] | undefined> =>
    inCheckouts(job, { functions, ignoredFiles: 'masked' }, ({ options }) => replay(options));
  const { real = [], lent = [] } =
    (await inCheckouts(job, { functions, ignoredFiles: 'real' }, async (stage) => ({
      real: await guardSecrets(stage, replay, onMasked),
      lent: stage.lent(),
    }))) ?? {};
  if (lent.length === 0) return { results: real, notes: [] };
  const masked = await onMasked();
  const results = real.map(({ differs, reason }, index): Replayed => {
    const shown = masked?.[index];
    if (shown && shown.differs === differs && (differs !== undefined || shown.reason === reason)) return shown;
    if (differs === false) return { differs };
    return { differs, reason: `the details are ${WITHHELD}`, before: NOT_SHOWN, after: NOT_SHOWN };
  });
  return { results, notes: [noteMasked(lent)] };
}
