import { addCheckFlags } from '../flags.js';
import { addChangeFlags, score, type ChangeFlags } from '../score.js';
import type { AddCommand } from '../session.js';

type ReviewFlags = ChangeFlags & { readonly all?: boolean; readonly tests?: string };

const HELP = `
Each answer becomes a file in .confidence/. Commit it with the change, and CI honours it too.

Exit codes:
  0  no difference blocks any more
  1  one was rejected, or is not decided
  2  wrong usage, configuration or repository`;

export const addReview: AddCommand = (program, session, finish) => {
  const command = program
    .command('review')
    .description("go through a change's differences: accept, reject, skip, or write as a test")
    .argument('[file]', 'a saved JSON report, in place of a new run');
  addCheckFlags(addChangeFlags(command), 'bound the run, and review what finished')
    .option('--no-models', 'ask no model, whatever the keys')
    .optionsGroup('Review:')
    .option('--all', 'also ask again about what an earlier review decided')
    .option('--tests <dir>', "where tests are written (default: the repository's tests folder)")
    .addHelpText('after', HELP)
    .action(async (file: string | undefined, flags: ReviewFlags) => {
      const { openReview, readReport } = await import('@confidence-scorer/pipeline');
      const { walkThrough } = await import('../review/walk-through.js');
      const { repo, head, staged, tests: testFolder, all = false } = flags;
      const { env, signal } = session;
      const report = file === undefined ? await score(flags, session) : await readReport(file);
      const review = await openReview(report, { repo, head, staged, testFolder, env, signal });
      finish(await walkThrough(report, review, all, session));
    });
};
