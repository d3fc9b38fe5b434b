import { readFile } from 'node:fs/promises';
import { UsageError } from '@confidence-scorer/pipeline';
import { z } from 'zod';
import type { Api } from './api/client.js';
import { account, comment, commitId, pullRequest, time, workflowRun, type PullRequest } from './api/shapes.js';
import { jobVariable, type Environment } from './environment.js';

const payload = z.object({
  action: z.string().optional(),
  sender: account.optional(),
  label: z.object({ name: z.string() }).optional(),
  before: commitId.optional(),
  repository: z.object({ id: z.int(), default_branch: z.string().optional() }).optional(),
  pull_request: pullRequest.optional(),
  merge_group: z.object({ base_sha: commitId, head_sha: commitId, head_ref: z.string() }).optional(),
  workflow_run: workflowRun.optional(),
  issue: z.object({ number: z.int(), pull_request: z.object({}).nullish() }).optional(),
  comment: comment.extend({ updated_at: time.optional() }).optional(),
  changes: z.object({ body: z.object({ from: z.string().nullish() }).optional() }).optional(),
});

/** What started the job. */
export type Event = z.infer<typeof payload> & { readonly name: string };

export async function readEvent(env: Environment): Promise<Event> {
  const name = jobVariable(env, 'GITHUB_EVENT_NAME');
  const path = jobVariable(env, 'GITHUB_EVENT_PATH');
  try {
    return { ...payload.parse(JSON.parse(await readFile(path, 'utf8'))), name };
  } catch (cause) {
    const why = cause instanceof z.ZodError ? `its ${cause.issues[0]?.path.join('.')} is not valid` : String(cause);
    throw new UsageError(`Cannot read the ${name} event (${why}). Check GITHUB_EVENT_PATH.`, { cause });
  }
}

/** The event's own, or the one that the merge queue checks. */
export async function pullRequestOf(
  { pull_request: pull, merge_group: group }: Event,
  api: Api,
): Promise<PullRequest | undefined> {
  const number = /\/pr-(\d+)-[0-9a-f]+$/.exec(group?.head_ref ?? '')?.[1];
  return pull ?? (number === undefined ? undefined : api.get(`pulls/${number}`, pullRequest));
}
