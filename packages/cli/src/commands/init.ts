import { plainLine } from '@confidence-scorer/report';
import { Option } from 'commander';
import { addRepoFlag } from '../flags.js';
import type { AddCommand } from '../session.js';
import { runInitGitHub } from './init-github.js';

export const addInit: AddCommand = (program, session) => {
  addRepoFlag(program.command('init').description('write a short commented confidence.yml'))
    .option('--github', 'also write the workflows that check pull requests, and let only maintainers accept')
    .addOption(new Option('--action <owner/repo@ref>', 'where the workflows find the Action').implies({ github: true }))
    .action(async ({ repo, github, action }: { repo: string; github?: boolean; action?: string }) => {
      if (github) return runInitGitHub(repo, action, session);
      const { env, signal, stdout } = session;
      const { initConfig } = await import('@confidence-scorer/pipeline');
      stdout.write(`Wrote ${plainLine(await initConfig({ repo, env, signal }))}\n`);
    });
};
