import type { Report, ScoreOptions } from '@confidence-scorer/pipeline';
import type { Command } from 'commander';
import { addRepoFlag, checkOptionsOf, type CheckFlags } from './flags.js';
import { describeProgress, withStatusLine } from './progress.js';
import type { Session } from './session.js';

export interface ChangeFlags
  extends CheckFlags, Pick<ScoreOptions, 'base' | 'head' | 'staged' | 'accept' | 'shard' | 'models'> {
  readonly descriptionFile?: string;
}

export function addChangeFlags(command: Command): Command {
  return addRepoFlag(command.optionsGroup('Change:'))
    .option('--base <ref>', 'compare with its merge base (default: the default branch)')
    .option('--head <ref>', 'the changed revision (default: the working tree)')
    .option('--staged', 'check the index, by default against HEAD')
    .option(
      '--description-file <file>',
      "the pull request's title and text, which a model reads for what they announce",
    );
}

export async function score(flags: ChangeFlags, session: Session): Promise<Report> {
  const { readDescription, scoreChange } = await import('@confidence-scorer/pipeline');
  const { base, head, staged, accept, shard, models, descriptionFile } = flags;
  const description = descriptionFile === undefined ? undefined : await readDescription(descriptionFile);
  const options = { ...(await checkOptionsOf(flags, session)), base, head, staged, accept, shard, models, description };
  return withStatusLine(session, flags, (show) =>
    scoreChange({ ...options, onProgress: (progress) => show(describeProgress(progress)) }),
  );
}
