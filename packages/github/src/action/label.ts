import { z } from 'zod';
import { ApiError, except, type Api } from '../api/client.js';
import { canWrite } from '../api/people.js';
import { account, time, workflowRun, type Account, type PullRequest } from '../api/shapes.js';
import { pullRequestOf, type Event } from '../event.js';

export interface Acceptance {
  readonly accepted: boolean;
  /** For the report, should it have a difference. */
  readonly note: string;
}

const history = z.array(
  z.object({
    event: z.string(),
    created_at: time,
    actor: account.nullable(),
    label: z.object({ name: z.string() }).nullish(),
  }),
);
const runs = z
  .object({ workflow_runs: z.array(workflowRun.extend({ created_at: time })) })
  .transform((page) => page.workflow_runs);

/** After one of these the differences may be others than the maintainer saw, even at a commit that was the head before. */
const VOIDING = ['head_ref_force_pushed', 'base_ref_changed'];

const AGAIN = 'To accept this commit, remove the label and put it on again.';

/** Whether a maintainer put the label on the very commit that is checked. Undefined where there is no pull request. */
export async function acceptanceOf(event: Event, label: string, api: Api): Promise<Acceptance | undefined> {
  const refuse = (why: string): Acceptance => ({ accepted: false, note: `The label "${label}" ${why}` });
  try {
    const pull = await pullRequestOf(event, api);
    if (!pull) return undefined;
    if (!pull.labels.some((one) => isNamed(one, label))) {
      return { accepted: false, note: `A maintainer accepts this commit's differences with the label "${label}".` };
    }
    const actor = await whoLabelledHead(event, pull, label, api);
    if (!actor) return refuse(`was put on an earlier commit, or for another target branch. ${AGAIN}`);
    if (!(await isMaintainer(actor, api))) {
      return refuse(`does not count: ${actor.login} is not a person with write access. ${AGAIN}`);
    }
    const commit = pull.head.sha.slice(0, 7);
    return { accepted: true, note: `${actor.login} accepted the differences of ${commit} with the label "${label}".` };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const remedy = error.kind === 'forbidden' ? ' It needs "actions: read" and "pull-requests: read".' : '';
    return refuse(`could not be traced to this commit. ${error.message}${remedy}`);
  }
}

/** GitHub's labels ignore letter case. */
function isNamed(label: { readonly name: string } | null | undefined, name: string): boolean {
  return label?.name.toLowerCase() === name.toLowerCase();
}

async function whoLabelledHead(event: Event, pull: PullRequest, label: string, api: Api): Promise<Account | undefined> {
  if (event.action === 'labeled' && isNamed(event.label, label)) return event.sender;
  if (event.action === 'synchronize') return undefined;
  // Another label, a reopening or the merge queue must not undo an acceptance.
  let latest: z.infer<typeof history>[number] | undefined;
  for await (const entry of api.list(`issues/${pull.number}/events`, history)) {
    if (entry.event === 'labeled' && isNamed(entry.label, label)) latest = entry;
    else if (VOIDING.includes(entry.event)) latest = undefined;
  }
  return latest?.actor && (await isHeadSince(latest.created_at, pull, api)) ? latest.actor : undefined;
}

/** By the branch's workflow runs, newest first. GitHub dates those, whereas a commit's date is its author's word. */
async function isHeadSince(moment: number, { head }: PullRequest, api: Api): Promise<boolean> {
  for await (const run of api.list('actions/runs', runs, { event: 'pull_request', branch: head.ref })) {
    if (run.head_repository?.id !== head.repo?.id) continue;
    if (run.head_sha !== head.sha) return false;
    if (run.created_at < moment) return true;
  }
  return false;
}

async function isMaintainer(actor: Account, api: Api): Promise<boolean> {
  // Where a fork's token may not ask, GitHub's own rule remains: labelling takes the triage role.
  return (await canWrite(actor, api).catch(except('forbidden'))) ?? true;
}
