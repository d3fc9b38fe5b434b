import { FORMATS, renderReport, type Format, type Report } from '@confidence-scorer/report';
import { Option, type Command } from 'commander';
import { EXIT, type ExitCode, type Session } from './session.js';

const FILE_FORMATS = ['json', 'markdown', 'sarif', 'gitlab'] as const;

export type OutputFlags = { readonly format: Format } & { readonly [Name in Format as `${Name}Out`]?: string };

export function addOutputFlags(command: Command): Command {
  command
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'what to print').choices(FORMATS).default('terminal'));
  for (const format of FILE_FORMATS) command.option(`--${format}-out <file>`, `also write the ${format} report there`);
  return command;
}

/** Prints first, so that a file that cannot be written does not cost the result. */
export async function publish(report: Report, flags: OutputFlags, session: Session): Promise<void> {
  const { writeWhole } = await import('@confidence-scorer/pipeline');
  const repositoryUrl = repositoryUrlOf(session);
  session.stdout.write(renderReport(report, flags.format, { repositoryUrl, color: wantsColor(session) }));
  for (const format of FILE_FORMATS) {
    const path = flags[`${format}Out`];
    if (path !== undefined) await writeWhole(path, renderReport(report, format, { repositoryUrl }));
  }
}

export function addNoGateFlag(command: Command): Command {
  return command.option('--no-gate', 'exit with 0 even when the gate fails');
}

export function exitCodeOf(report: Report, flags: { readonly gate: boolean }): ExitCode {
  return flags.gate && report.gate === 'failed' ? EXIT.gateFailed : EXIT.passed;
}

export function wantsColor({ env, stdout }: Session): boolean {
  if (env['NO_COLOR']) return false;
  if (env['FORCE_COLOR'] !== undefined) return !['0', 'false'].includes(env['FORCE_COLOR']);
  return stdout.isTTY === true && env['TERM'] !== 'dumb';
}

function repositoryUrlOf({ env }: Session): string | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, CI_PROJECT_URL: gitlab } = env;
  return server && repository ? `${server}/${repository}` : gitlab && `${gitlab}/-`;
}
