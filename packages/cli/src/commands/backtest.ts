import type { BacktestOptions } from '@confidence-scorer/pipeline';
import { renderBacktest } from '@confidence-scorer/report';
import { Option } from 'commander';
import { addCheckFlags, addGateFlags, addRepoFlag, checkOptionsOf, numberFrom, type CheckFlags } from '../flags.js';
import { wantsColor } from '../output.js';
import { describeProgress, withStatusLine } from '../progress.js';
import { EXIT, type AddCommand } from '../session.js';

interface BacktestFlags extends CheckFlags, Pick<BacktestOptions, 'last' | 'head' | 'sourceOnly' | 'models'> {
  readonly format: 'terminal' | 'json';
  readonly jsonOut?: string;
}

export const addBacktest: AddCommand = (program, session, finish) => {
  const command = program.command('backtest').description('score recent commits, to try the gate before turning it on');
  addRepoFlag(command.optionsGroup('Commits:'))
    .option('--last <n>', 'how many commits', numberFrom(1, 100_000, 'whole number'), 20)
    .option('--head <ref>', 'the newest commit (default: HEAD)')
    .option('--source-only', 'count only commits that affect a function');
  addGateFlags(
    addCheckFlags(command, 'bound each commit').option('--models', 'also run the model checks, for every commit'),
  )
    .optionsGroup('Output:')
    .addOption(new Option('--format <format>', 'what to print').choices(['terminal', 'json']).default('terminal'))
    .option('--json-out <file>', 'also write the JSON there')
    .action(async (flags: BacktestFlags) => {
      const { backtest, writeWhole } = await import('@confidence-scorer/pipeline');
      const { last, head, sourceOnly, models, format, jsonOut } = flags;
      const options = { ...(await checkOptionsOf(flags, session)), last, head, sourceOnly, models };
      const result = await withStatusLine(session, flags, (show) =>
        backtest({
          ...options,
          onProgress: (step) =>
            show(`${step.scored + 1}/${last} ${step.commit.slice(0, 7)}  ${describeProgress(step)}`),
        }),
      );
      session.stdout.write(renderBacktest(result, format, { color: wantsColor(session) }));
      if (jsonOut !== undefined) await writeWhole(jsonOut, renderBacktest(result, 'json'));
      if (result.commits.some(({ fault }) => fault !== undefined)) finish(EXIT.fault);
    });
};
