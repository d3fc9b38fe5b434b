import { reportJsonSchema } from '@confidence-scorer/report';
import { Argument } from 'commander';
import type { AddCommand } from '../session.js';

export const addSchema: AddCommand = (program, { stdout }) => {
  program
    .command('schema')
    .description('print the JSON Schema of the report or of confidence.yml')
    .addArgument(new Argument('<of>').choices(['report', 'config']))
    .action(async (of: 'report' | 'config') => {
      const { configJsonSchema } = await import('@confidence-scorer/pipeline');
      const schema = await (of === 'report' ? reportJsonSchema() : configJsonSchema());
      stdout.write(`${JSON.stringify(schema, undefined, 2)}\n`);
    });
};
