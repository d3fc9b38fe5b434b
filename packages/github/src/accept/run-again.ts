/** A job that a comment started belongs to the default branch. Only the pull request's own run can update its check. */
import { setTimeout as pause } from 'node:timers/promises';
import { z } from 'zod';
import { ApiError, except, type Api } from '../api/client.js';
import { time, workflowRun, type PullRequest } from '../api/shapes.js';

export interface Patience {
  /** Between two looks at a run. By default 5,000. */
  readonly pollMilliseconds?: number;
  readonly signal?: AbortSignal;
}

const attempt = workflowRun.extend({
  id: z.int(),
  status: z.string().nullable(),
  conclusion: z.string().nullable(),
  run_attempt: z.int(),
  run_started_at: time,
});
const attempts = z.object({ workflow_runs: z.array(attempt) }).transform((page) => page.workflow_runs);

export type Attempt = z.infer<typeof attempt>;

const LOOKS_TO_STOP = 72;
const LOOKS_TO_FINISH = 360;
const BY_HAND = 'The decision is recorded: run the check again by hand, or push a commit.';

/** Sees to it that the check starts after `moment`. Gives the attempt that it replaced, or why it started none. */
export async function runAgain(
  pull: PullRequest,
  workflow: string,
  moment: number,
  api: Api,
  { pollMilliseconds = 5000, signal }: Patience,
): Promise<Attempt | string> {
  let refusals = 0;
  for (let look = 0; look < LOOKS_TO_STOP; look++) {
    const run = await latestRun(pull, workflow, api);
    if (!run || run.conclusion === 'action_required') return 'The check has not run yet, and will see it when it does.';
    if (run.run_started_at > moment) return 'A run that has started since will see it.';
    if (run.status === 'completed') {
      if (await api.write('POST', `actions/runs/${run.id}/rerun`, {}).catch(except('forbidden'))) return run;
      // The answer is the same where another tick's job has just started it, which the next look shows.
      if (++refusals > 2) {
        const why = 'It takes "actions: write", and a run of the last 30 days.';
        throw new ApiError(`GitHub refused to run the check again. ${why} ${BY_HAND}`, 'forbidden');
      }
    } else {
      // It has read the decisions already, and cannot start again before it ends. A 409 says that it just has.
      await api.write('POST', `actions/runs/${run.id}/cancel`, {}).catch(except('other'));
    }
    await pause(pollMilliseconds, undefined, { signal });
  }
  throw new ApiError(`The check that is running did not stop. ${BY_HAND}`, 'other');
}

/** Whether the attempt after this one ran to its end. If it was cancelled, whoever did that reports the next. */
export async function hasFinished(
  replaced: Attempt,
  api: Api,
  { pollMilliseconds = 5000, signal }: Patience,
): Promise<boolean> {
  for (let look = 0; look < LOOKS_TO_FINISH; look++) {
    await pause(pollMilliseconds, undefined, { signal });
    const { run_attempt: number, status, conclusion } = await api.get(`actions/runs/${replaced.id}`, attempt);
    if (number > replaced.run_attempt + 1) return false;
    if (number > replaced.run_attempt && status === 'completed') return conclusion !== 'cancelled';
  }
  return false;
}

async function latestRun({ head }: PullRequest, workflow: string, api: Api): Promise<Attempt | undefined> {
  const path = `actions/workflows/${encodeURIComponent(workflow)}/runs`;
  for await (const run of api.list(path, attempts, { event: 'pull_request', head_sha: head.sha })) {
    if (run.head_repository?.id === head.repo?.id && run.head_branch === head.ref) return run;
  }
  return undefined;
}
