import { readFileSync } from 'node:fs';
import { plainLine } from '@confidence-scorer/report';
import { Command, CommanderError } from 'commander';
import { addBacktest } from './commands/backtest.js';
import { addBench } from './commands/bench.js';
import { addComment } from './commands/comment.js';
import { addDoctor } from './commands/doctor.js';
import { addInit } from './commands/init.js';
import { addMerge } from './commands/merge.js';
import { addOnComment } from './commands/on-comment.js';
import { addReplay } from './commands/replay.js';
import { addReport } from './commands/report.js';
import { addReview } from './commands/review.js';
import { addRun } from './commands/run.js';
import { addSchema } from './commands/schema.js';
import { EXIT, type ExitCode, type Session } from './session.js';

const COMMANDS = [
  addRun,
  addReview,
  addReplay,
  addBacktest,
  addDoctor,
  addInit,
  addReport,
  addMerge,
  addComment,
  addOnComment,
  addSchema,
  addBench,
];

const EXIT_CODES = `
Exit codes:
  0  the gate passed
  1  the gate failed
  2  wrong usage, configuration or repository, or the tool or the machine failed`;

export async function runProgram(args: readonly string[], session: Session): Promise<ExitCode> {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')) as {
    version: string;
  };
  const program = new Command('confidence-score')
    .description('Runs the old and the new version of every affected function, and shows where they disagree.')
    .version(version)
    .addHelpText('after', EXIT_CODES)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => session.stdout.write(text),
      writeErr: (text) => session.stderr.write(text),
      outputError: (text, write) => write(`${plainLine(text.trim().replaceAll('\n', ' '))}\n`),
    });
  let code: ExitCode = EXIT.passed;
  for (const add of COMMANDS) add(program, session, (result) => (code = result));
  try {
    await program.parseAsync(args, { from: 'user' });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.fault;
    session.stderr.write(`${(await explain(error, session)).map(plainLine).join('\n')}\n`);
    return EXIT.fault;
  }
}

async function explain(error: unknown, { signal }: Session): Promise<string[]> {
  if (signal.aborted) return ['Interrupted.'];
  const { describeMachineFault, isUserError } = await import('@confidence-scorer/pipeline');
  const known = isUserError(error) ? error.message : describeMachineFault(error);
  if (known !== undefined) return [`error: ${known}`];
  const trace = (error as Partial<Error> | undefined)?.stack ?? String(error);
  return [
    'error: confidence-score itself failed. Please report this, with the output of --debug.',
    ...trace.split('\n'),
  ];
}
