import { UsageError, writeWhole } from '@confidence-scorer/pipeline';
import { Api } from '../api/client.js';
import { jobVariable } from '../environment.js';
import { readEvent } from '../event.js';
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
        'writes two workflows that also comment on pull requests from forks.',
    );
  }
  const inputs = new Inputs(env);
  const git = gitIn(jobVariable(env, 'GITHUB_WORKSPACE'), runner);
  const revisions = await revisionsOf(event, inputs.text('base-ref'), git);
  const label = inputs.text('accept-label');
  const token = inputs.text('github-token') ?? '';
  const acceptance = label === undefined ? undefined : await acceptanceOf(event, label, new Api(token, runner));
  await writeWhole(handoverFile(env, 'plan.json'), JSON.stringify({ ...revisions, acceptance } satisfies Plan));
}
