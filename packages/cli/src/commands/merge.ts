import type { GateOptions } from '@confidence-scorer/pipeline';
import { addGateFlags } from '../flags.js';
import { addNoGateFlag, addOutputFlags, exitCodeOf, publish, type OutputFlags } from '../output.js';
import type { AddCommand } from '../session.js';

type MergeFlags = GateOptions & OutputFlags & { readonly gate: boolean };

export const addMerge: AddCommand = (program, session, finish) => {
  const command = program
    .command('merge <files...>')
    .description("join the shards' JSON reports, and exit as run does");
  addOutputFlags(addNoGateFlag(addGateFlags(command))).action(async (files: string[], flags: MergeFlags) => {
    const { mergeReports, readReport } = await import('@confidence-scorer/pipeline');
    const report = mergeReports(await Promise.all(files.map((file) => readReport(file))), flags);
    await publish(report, flags, session);
    finish(exitCodeOf(report, flags));
  });
};
