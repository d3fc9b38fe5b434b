import type { EmitOptions, EmittedTests, Report } from '@confidence-scorer/pipeline';
import { plainLine } from '@confidence-scorer/report';
import type { Command } from 'commander';
import type { Session } from '../session.js';

export interface EmitFlags extends Pick<EmitOptions, 'repo' | 'head' | 'staged'> {
  readonly emitTests?: string;
}

export function addEmitFlag(command: Command): Command {
  return command.option('--emit-tests <dir>', 'write each counterexample there as a regression test');
}

/** Says on standard error what it wrote, since standard output may be a report in JSON. */
export async function emitIfAsked(report: Report, flags: EmitFlags, { env, signal, stderr }: Session): Promise<void> {
  const { repo, head, staged, emitTests: folder } = flags;
  if (folder === undefined) return;
  const { emitTests } = await import('@confidence-scorer/pipeline');
  const lines = describeEmitted(await emitTests(report, { repo, head, staged, folder, env, signal }));
  if (lines.length === 0) lines.push('No function failed, so there is no test to write.');
  stderr.write(`${lines.map(plainLine).join('\n')}\n`);
}

export function describeEmitted({ files, leftOut }: EmittedTests): string[] {
  return [
    ...files.map(({ path, tests, existed }) => {
      const count = `${tests} ${tests === 1 ? 'test' : 'tests'}`;
      return existed ? `${path} already has its ${count}.` : `Wrote ${count} to ${path}.`;
    }),
    ...leftOut.map(({ id, reason }) => `No test for ${id}: ${reason}.`),
  ];
}
