import { appendFile } from 'node:fs/promises';
import { plainLine } from '@confidence-scorer/report';
import type { AddCommand } from '../session.js';
import { tokenOf } from './comment.js';

export const addOnComment: AddCommand = (program, session) => {
  const { env, signal, stdout } = session;
  program
    .command('on-comment')
    .description("in a GitHub job: record a maintainer's tick or reply, and run the check again")
    .option('--workflow <file>', 'the workflow that runs the check', 'confidence.yml')
    .option('--author <login>', "the login that an app's token writes as, such as my-app[bot]")
    .action(async ({ workflow, author }: { workflow: string; author?: string }) => {
      const { answerComment } = await import('@confidence-scorer/github');
      const token = await tokenOf(session);
      const { outcome, message, runId } = await answerComment({ token, workflow, author, env, signal });
      stdout.write(`${outcome === 'refused' ? '::warning::' : ''}${plainLine(message)}\n`);
      const output = env['GITHUB_OUTPUT'];
      if (runId !== undefined && output) await appendFile(output, `run-id=${runId}\n`);
    });
};
