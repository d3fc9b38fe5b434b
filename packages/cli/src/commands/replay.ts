import type { ScoreOptions } from '@confidence-scorer/pipeline';
import { plainJson } from '@confidence-scorer/report';
import { Option } from 'commander';
import { addRepoFlag, checkOptionsOf, type CheckFlags } from '../flags.js';
import { withStatusLine } from '../progress.js';
import { renderReplay } from '../replay/render-replay.js';
import { EXIT, type AddCommand } from '../session.js';

type ReplayFlags = Pick<CheckFlags, 'repo' | 'config' | 'debug'> &
  Pick<ScoreOptions, 'base' | 'head' | 'staged'> & { readonly format: 'terminal' | 'json' };

const EXIT_CODES = `
Exit codes:
  0  no counterexample differs any more, the accepted ones aside
  1  one still differs
  2  none differs but one could not be run, or wrong usage`;

export const addReplay: AddCommand = (program, session, finish) => {
  const command = program
    .command('replay')
    .description('run a counterexample for each difference of a saved report, to see whether a fix works')
    .argument('<file>', 'a JSON report')
    .argument('[id]', 'only this difference, function (path::name) or file');
  addRepoFlag(command)
    .option('--base <ref>', "compare with its merge base (default: the report's base commit)")
    .option('--head <ref>', 'the fixed revision (default: the working tree)')
    .option('--staged', 'take the index as the head')
    .option('--config <file>', 'the configuration to use in place of confidence.yml')
    .addOption(new Option('--format <format>', 'what to print').choices(['terminal', 'json']).default('terminal'))
    .option('--debug', 'log to standard error')
    .addHelpText('after', EXIT_CODES)
    .action(async (file: string, id: string | undefined, flags: ReplayFlags) => {
      const { readReport, replayReport } = await import('@confidence-scorer/pipeline');
      const { base, head, staged } = flags;
      const report = await readReport(file);
      const options = { ...(await checkOptionsOf(flags, session)), base, head, staged, id };
      const replay = await withStatusLine(session, flags, (show) => {
        show('Running the counterexamples again');
        return replayReport(report, options);
      });
      session.stdout.write(flags.format === 'json' ? plainJson(replay) : renderReplay(replay));
      const statuses = new Set(replay.counterexamples.filter(({ accepted }) => !accepted).map(({ status }) => status));
      finish(statuses.has('differs') ? EXIT.gateFailed : statuses.has('not-run') ? EXIT.fault : EXIT.passed);
    });
};
