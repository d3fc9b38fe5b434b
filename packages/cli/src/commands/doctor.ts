import { renderDiagnosis } from '@confidence-scorer/report';
import { Option } from 'commander';
import { addRepoFlag } from '../flags.js';
import { wantsColor } from '../output.js';
import type { AddCommand } from '../session.js';

interface DoctorFlags {
  readonly repo: string;
  readonly base?: string;
  readonly config?: string;
  readonly format: 'terminal' | 'json';
}

export const addDoctor: AddCommand = (program, session) => {
  addRepoFlag(program.command('doctor').description('show which checks would run here, sending nothing'))
    .option('--base <ref>', 'where confidence.yml is read from (default: the default branch)')
    .option('--config <file>', 'the configuration to use in place of confidence.yml')
    .addOption(new Option('--format <format>', 'what to print').choices(['terminal', 'json']).default('terminal'))
    .action(async ({ repo, base, config: configFile, format }: DoctorFlags) => {
      const { diagnose } = await import('@confidence-scorer/pipeline');
      const diagnosis = await diagnose({ repo, base, configFile, env: session.env, signal: session.signal });
      session.stdout.write(renderDiagnosis(diagnosis, format, { color: wantsColor(session) }));
    });
};
