import { plainLine } from '@confidence-scorer/report';
import { numberFrom } from '../flags.js';
import type { AddCommand, Session } from '../session.js';

export const addComment: AddCommand = (program, session) => {
  const { env, signal, stdout } = session;
  program
    .command('comment')
    .description("post a saved JSON report on a GitHub job's pull request, with GITHUB_TOKEN")
    .argument('<file>', 'the report; it may come from a fork')
    .option('--author <login>', "the login that an app's token writes as, such as my-app[bot]")
    .option(
      '--run <id>',
      "the workflow run that made the report (default: the event's)",
      numberFrom(1, Number.MAX_SAFE_INTEGER, 'whole number'),
    )
    .action(async (file: string, { author, run: runId }: { author?: string; run?: number }) => {
      const { readReport } = await import('@confidence-scorer/pipeline');
      const { commentOnPullRequest } = await import('@confidence-scorer/github');
      const token = await tokenOf(session);
      const report = await readReport(file);
      const { outcome, message } = await commentOnPullRequest({ report, token, author, runId, env, signal });
      stdout.write(`${outcome === 'forbidden' ? '::warning::' : ''}${plainLine(message)}\n`);
    });
};

export async function tokenOf({ env }: Session): Promise<string> {
  const token = env['GITHUB_TOKEN'] || env['GH_TOKEN'];
  if (token) return token;
  const { UsageError } = await import('@confidence-scorer/pipeline');
  throw new UsageError('GITHUB_TOKEN is not set. Give the step "GITHUB_TOKEN: ${{ github.token }}".');
}
