import { plainLine } from '@confidence-scorer/report';
import type { AddCommand } from '../session.js';

export const addComment: AddCommand = (program, { env, signal, stdout }) => {
  program
    .command('comment')
    .description("post a saved JSON report on a GitHub job's pull request, with GITHUB_TOKEN")
    .argument('<file>', 'the report; it may come from a fork')
    .option('--author <login>', "the login that an app's token writes as, such as my-app[bot]")
    .action(async (file: string, { author }: { author?: string }) => {
      const { readReport, UsageError } = await import('@confidence-scorer/pipeline');
      const { commentOnPullRequest } = await import('@confidence-scorer/github');
      const token = env['GITHUB_TOKEN'] || env['GH_TOKEN'];
      if (!token) throw new UsageError('GITHUB_TOKEN is not set. Give the step "GITHUB_TOKEN: ${{ github.token }}".');
      const report = await readReport(file);
      const { outcome, message } = await commentOnPullRequest({ report, token, author, env, signal });
      stdout.write(`${outcome === 'forbidden' ? '::warning::' : ''}${plainLine(message)}\n`);
    });
};
