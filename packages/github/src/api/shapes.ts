// The fields that are used of GitHub's objects, which are alike in events and in the REST API.
import { z } from 'zod';

export const commitId = z.string().regex(/^[0-9a-f]{40,64}$/);
export const time = z.iso.datetime().transform(Date.parse);
export const account = z.object({ login: z.string(), type: z.string().optional() });

export const pullRequest = z.object({
  number: z.int(),
  state: z.string().optional(),
  title: z.string().optional(),
  body: z.string().nullish(),
  labels: z.array(z.object({ name: z.string() })).default([]),
  base: z.object({ ref: z.string(), sha: commitId }),
  // A deleted fork has no repository.
  head: z.object({ ref: z.string(), sha: commitId, repo: z.object({ id: z.int() }).nullish() }),
});

export const comment = z.object({ id: z.int(), body: z.string().nullish(), user: account.nullable() });

export const workflowRun = z.object({
  event: z.string(),
  head_sha: commitId,
  head_branch: z.string().nullable(),
  head_repository: z.object({ id: z.int(), owner: account.optional() }).nullable(),
});

export type Account = z.infer<typeof account>;
export type Comment = z.infer<typeof comment>;
export type PullRequest = z.infer<typeof pullRequest>;
export type WorkflowRun = z.infer<typeof workflowRun>;
