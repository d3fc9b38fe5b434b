import { Command } from 'commander';
import { EXIT, type ExitCode, type Session } from './session.js';

export async function runProgram(args: readonly string[], session: Session): Promise<ExitCode> {
  let code: ExitCode = EXIT.passed;
  const program = new Command('confidence-score');
  program
    .command('run')
    .option('--repo <dir>', 'a folder of the repository', '.')
    .option('--base <ref>')
    .option('--head <ref>')
    .option('--format <format>')
    .option('--debug')
    .action(async (flags) => {
      const { scoreChange } = await import('@confidence-scorer/pipeline');
      const { renderReport } = await import('@confidence-scorer/report');
      const logger = flags.debug ? (await import('pino')).pino({ level: 'debug' }, session.stderr) : undefined;
      const report = await scoreChange({ ...flags, logger, env: session.env, signal: session.signal });
      session.stdout.write(renderReport(report, 'json'));
      if (report.gate === 'failed') code = EXIT.gateFailed;
    });
  await program.parseAsync(args, { from: 'user' });
  return code;
}
