import { plainLine } from '@confidence-scorer/report';
import { addRepoFlag } from '../flags.js';
import type { AddCommand } from '../session.js';

export const addInit: AddCommand = (program, { env, signal, stdout }) => {
  addRepoFlag(program.command('init').description('write a short commented confidence.yml')).action(
    async ({ repo }: { repo: string }) => {
      const { initConfig } = await import('@confidence-scorer/pipeline');
      stdout.write(`Wrote ${plainLine(await initConfig({ repo, env, signal }))}\n`);
    },
  );
};
