import { UsageError } from '@confidence-scorer/pipeline';
import { Api, except } from '../api/client.js';
import { canWrite, JOB_AUTHOR, loginOf } from '../api/people.js';
import { pullRequest } from '../api/shapes.js';
import type { Host } from '../environment.js';
import { readEvent } from '../event.js';
import { COMMAND, decisionsOf } from './decisions.js';
import { writeReceipt } from './receipts.js';
import { hasFinished, runAgain, type Patience } from './run-again.js';

export interface OnCommentOptions extends Host, Patience {
  readonly token: string;
  /** The file name of the workflow that runs the check, such as `confidence.yml`. */
  readonly workflow: string;
  /** The login that the report's comment was written as, if that is neither the job's nor this token's. */
  readonly author?: string;
}

export interface OnCommentResult {
  readonly outcome: 'recorded' | 'refused' | 'ignored';
  readonly message: string;
  /** The run that it started again, once that has a new report. */
  readonly runId?: number;
}

const USAGE = `Nothing was accepted. Name the differences by their ids, as in \`${COMMAND} accept 3f9a1c 77b0de\`. \`${COMMAND} revoke 3f9a1c\` takes one back.`;

/** Answers an `issue_comment` event: records a maintainer's tick or reply, and runs the pull request's check again. */
export async function answerComment(options: OnCommentOptions): Promise<OnCommentResult> {
  const event = await readEvent(options.env);
  const { issue, sender, comment } = event;
  if (event.name !== 'issue_comment' || !issue || !sender || !comment) {
    throw new UsageError(
      `This answers an issue_comment event, not ${event.name}. "init --github" writes its workflow.`,
    );
  }
  const api = new Api(options.token, options);
  const decisions = issue.pull_request ? decisionsOf(event, [JOB_AUTHOR, options.author ?? (await loginOf(api))]) : [];
  if (decisions.length === 0) return { outcome: 'ignored', message: 'The comment decides nothing.' };
  if (!(await canWrite(sender, api).catch(except('missing')))) {
    return {
      outcome: 'refused',
      message: `${sender.login} is not a person with write access, so nothing was recorded.`,
    };
  }
  const pull = await api.get(`pulls/${issue.number}`, pullRequest);
  if (pull.state === 'closed') return { outcome: 'ignored', message: 'The pull request is closed.' };
  if (decisions.some(({ ids }) => ids.length === 0)) {
    await api.write('POST', `issues/${pull.number}/comments`, { body: USAGE });
    return { outcome: 'ignored', message: USAGE };
  }

  const who = { by: sender.login, at: comment.updated_at ?? Date.now() };
  let moment = 0;
  for (const decision of decisions) moment = await writeReceipt(pull.number, { ...decision, ...who }, api);
  const recorded = `Recorded for ${sender.login}: ${decisions.map(({ verb, ids }) => `${verb} ${ids.join(' ')}`).join(', ')}.`;
  const replaced = await runAgain(pull, options.workflow, moment, api, options);
  if (typeof replaced === 'string') return { outcome: 'recorded', message: `${recorded} ${replaced}` };
  // What the job's token sets off may start no other workflow, so this job posts the new report itself.
  const runId = (await hasFinished(replaced, api, options)) ? replaced.id : undefined;
  return {
    outcome: 'recorded',
    message: `${recorded} The check was started again.`,
    ...(runId !== undefined && { runId }),
  };
}
