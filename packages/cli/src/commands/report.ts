import { addRepoFlag } from '../flags.js';
import { addOutputFlags, publish, type OutputFlags } from '../output.js';
import { addEmitFlag, emitIfAsked, type EmitFlags } from '../replay/emit-tests.js';
import type { AddCommand } from '../session.js';

export const addReport: AddCommand = (program, session) => {
  const command = program.command('report <file>').description('render a saved JSON report again');
  addRepoFlag(addEmitFlag(addOutputFlags(command))).action(async (file: string, flags: OutputFlags & EmitFlags) => {
    const { readReport } = await import('@confidence-scorer/pipeline');
    const report = await readReport(file);
    await publish(report, flags, session);
    await emitIfAsked(report, flags, session);
  });
};
