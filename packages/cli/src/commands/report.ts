import { addOutputFlags, publish, type OutputFlags } from '../output.js';
import type { AddCommand } from '../session.js';

export const addReport: AddCommand = (program, session) => {
  const command = program.command('report <file>').description('render a saved JSON report again');
  addOutputFlags(command).action(async (file: string, flags: OutputFlags) => {
    const { readReport } = await import('@confidence-scorer/pipeline');
    await publish(await readReport(file), flags, session);
  });
};
