import { UsageError, writeWhole } from '@confidence-scorer/pipeline';
import { readApprovals } from '../accept/receipts.js';
import { Api, ApiError } from '../api/client.js';
import { JOB_AUTHOR, loginOf } from '../api/people.js';
import { jobVariable } from '../environment.js';
import { pullRequestOf, readEvent, type Event } from '../event.js';
import { gitIn } from '../programs.js';
import { handoverFile, type Plan } from './handover.js';
import { Inputs } from './inputs.js';
import { acceptanceOf } from './label.js';
import { revisionsOf } from './revisions.js';
import type { Runner } from './runner.js';

const PRIVILEGED_EVENTS = ['pull_request_target', 'workflow_run'];

/** Settles what to compare, and whether it is accepted. It has the token, and runs none of the repository's code. */
export async function plan(runner: Runner): Promise<void> {
  const { env } = runner;
  const event = await readEvent(env);
  if (PRIVILEGED_EVENTS.includes(event.name)) {
    throw new UsageError(
      `confidence-score runs the code that it checks, and refuses to under ${event.name}: there a fork's code would ` +
        'run beside your secrets and a token that can write. Use pull_request; "confidence-score init --github" ' +
        'writes workflows that also comment on pull requests from forks.',
    );
  }
  const inputs = new Inputs(env);
  const git = gitIn(jobVariable(env, 'GITHUB_WORKSPACE'), runner);
  const revisions = await revisionsOf(event, inputs.text('base-ref'), git);
  const label = inputs.text('accept-label');
  const token = inputs.text('github-token') ?? '';
  const acceptance = label === undefined ? undefined : await acceptanceOf(event, label, new Api(token, runner));
  const said = await readPullRequest(event, inputs, () => new Api(token, runner));
  await writeWhole(
    handoverFile(env, 'plan.json'),
    JSON.stringify({ ...revisions, acceptance, ...said } satisfies Plan),
  );
}

/** What its author and the maintainers said there. What cannot be read accepts nothing. */
async function readPullRequest(event: Event, inputs: Inputs, connect: () => Api): Promise<Partial<Plan>> {
  const counts = inputs.text('accept-comments') !== undefined && inputs.flag('accept-comments');
  let pull = event.pull_request;
  try {
    if (event.merge_group) pull = await pullRequestOf(event, connect());
    if (!pull || !counts) return { description: descriptionOf(pull) };
    const api = connect();
    const authors = [JOB_AUTHOR, inputs.text('comment-author') ?? (await loginOf(api))];
    return { description: descriptionOf(pull), approvals: await readApprovals(pull.number, authors, api) };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const approvalsFault = `What maintainers accepted on the pull request could not be read. ${error.message}`;
    return { description: descriptionOf(pull), ...(counts && { approvals: [], approvalsFault }) };
  }
}

function descriptionOf(pull: Event['pull_request']): string | undefined {
  return pull && `${pull.title ?? ''}\n\n${pull.body ?? ''}`;
}
