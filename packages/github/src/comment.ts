import { UsageError } from '@confidence-scorer/pipeline';
import { renderReport, type Report } from '@confidence-scorer/report';
import { z } from 'zod';
import { Api, except } from './api/client.js';
import { isAmong, loginOf } from './api/people.js';
import { comment, pullRequest, workflowRun, type PullRequest, type WorkflowRun } from './api/shapes.js';
import { repositoryUrlOf, type Host } from './environment.js';
import { readEvent, type Event } from './event.js';

export interface CommentOptions extends Host {
  /** It may come from a fork: it has no say in where the comment goes, and none of its text becomes markup. */
  readonly report: Report;
  readonly token: string;
  /** The login that the token writes as, such as `my-app[bot]`. Only an app's token needs it. */
  readonly author?: string;
  /** The workflow run that made the report, where the job's own event is about none. */
  readonly runId?: number;
}

export interface CommentResult {
  /** `skipped`: there is nothing to comment on. `forbidden`: the token may only read. */
  readonly outcome: 'created' | 'updated' | 'skipped' | 'forbidden';
  readonly message: string;
}

export const MARKER = '<!-- confidence-score -->';
// GitHub takes 65,536 characters; the rest is for the marker and the last line.
const MAX_REPORT_BYTES = 65_000;
const READ_ONLY =
  'No comment was posted, as the token may only read. Give the job "pull-requests: write"; for forks and Dependabot, ' +
  'use the workflows that "confidence-score init --github" writes.';

/** Keeps one comment up to date on the pull request of the job's `pull_request` or `workflow_run` event. */
export async function commentOnPullRequest(options: CommentOptions): Promise<CommentResult> {
  const event = await readEvent(options.env);
  const api = new Api(options.token, options);
  const pull = await findPullRequest(event, options, api).catch(except('forbidden'));
  if (typeof pull === 'string') return { outcome: 'skipped', message: `No comment was posted: ${pull}.` };
  const outcome = pull && (await keepComment(pull, bodyOf(pull, event, options), api, options.author));
  if (!pull || !outcome) return { outcome: 'forbidden', message: READ_ONLY };
  return { outcome, message: `The comment on pull request ${pull.number} was ${outcome}.` };
}

/** Or why there is none. A run that a later push has overtaken must not replace that push's comment. */
async function findPullRequest(
  event: Event,
  { report, runId }: CommentOptions,
  api: Api,
): Promise<PullRequest | string> {
  const run = runId === undefined ? event.workflow_run : await api.get(`actions/runs/${runId}`, workflowRun);
  if (run) return pullRequestOfRun(run, report, api);
  if (!event.pull_request) {
    throw new UsageError(`A ${event.name} event has no pull request. Comment on pull_request or workflow_run.`);
  }
  const now = await api.get(`pulls/${event.pull_request.number}`, pullRequest);
  return now.head.sha === event.pull_request.head.sha ? now : 'the pull request has a newer commit';
}

/** The event lists no pull request for a fork, and the artifact cannot be asked. */
async function pullRequestOfRun(run: WorkflowRun, report: Report, api: Api): Promise<PullRequest | string> {
  if (run.event !== 'pull_request') return `the run was started by ${run.event}, not by a pull request`;
  if (!run.head_repository?.owner || !run.head_branch) return "the run's branch is gone";
  const query = { state: 'open', head: `${run.head_repository.owner.login}:${run.head_branch}` };
  const matches: PullRequest[] = [];
  for await (const pull of api.list('pulls', z.array(pullRequest), query)) {
    if (pull.head.sha === run.head_sha && pull.head.repo?.id === run.head_repository.id) matches.push(pull);
  }
  if (matches.length === 0) return "no open pull request is still at the run's commit";
  // One branch may be proposed to several others. All these are the same author's, so the report may tell them apart.
  const [only, other] =
    matches.length > 1 ? matches.filter(({ base }) => base.sha === report.run.base.commit) : matches;
  return only && !other ? only : 'several pull requests come from that branch';
}

function bodyOf({ head }: PullRequest, event: Event, { report, env }: CommentOptions): string {
  const page = renderReport(report, 'markdown', {
    repositoryUrl: repositoryUrlOf(env),
    maxBytes: MAX_REPORT_BYTES,
    checkboxes: true,
  });
  const isFork = head.repo?.id !== event.repository?.id;
  const caveat = isFork ? " The report comes from the fork's run, which its author can alter." : '';
  return `${MARKER}\n${page}\n<sub>For commit ${head.sha}.${caveat}</sub>\n`;
}

/** Undefined where the token may not write. */
async function keepComment(
  { number }: PullRequest,
  body: string,
  api: Api,
  author: string | undefined,
): Promise<'created' | 'updated' | undefined> {
  const path = `issues/${number}/comments`;
  const write = async (): Promise<'created' | 'updated'> => {
    const id = await findOwnComment(path, author ?? (await loginOf(api)), api);
    // It may have been deleted since.
    if (id && (await api.write('PATCH', `issues/comments/${id}`, { body }).catch(except('missing')))) return 'updated';
    await api.write('POST', path, { body });
    return 'created';
  };
  return write().catch(except('forbidden'));
}

/** Anyone can paste the marker, and a token that may write can edit anyone's comment. */
async function findOwnComment(path: string, author: string, api: Api): Promise<number | undefined> {
  for await (const { id, body, user } of api.list(path, z.array(comment))) {
    if (isAmong(user, [author]) && body?.startsWith(MARKER)) return id;
  }
  return undefined;
}
