import type { ScoreOptions } from '@confidence-scorer/pipeline';
import { addCheckFlags, addGateFlags, addRepoFlag, checkOptionsOf, parseShard, type CheckFlags } from '../flags.js';
import { addNoGateFlag, addOutputFlags, exitCodeOf, publish, type OutputFlags } from '../output.js';
import { describeProgress, withStatusLine } from '../progress.js';
import { addEmitFlag, emitIfAsked, type EmitFlags } from '../replay/emit-tests.js';
import type { AddCommand } from '../session.js';

type RunFlags = CheckFlags &
  OutputFlags &
  EmitFlags &
  Pick<ScoreOptions, 'base' | 'head' | 'staged' | 'accept' | 'shard' | 'models'> & { readonly gate: boolean };

export const addRun: AddCommand = (program, session, finish) => {
  const command = program.command('run').description('score a change').optionsGroup('Change:');
  addRepoFlag(command)
    .option('--base <ref>', 'compare with its merge base (default: the default branch)')
    .option('--head <ref>', 'the changed revision (default: the working tree)')
    .option('--staged', 'check the index, by default against HEAD')
    .option('--shard <i/n>', 'check one of n parts, to be joined with "merge"', parseShard);
  addCheckFlags(command, 'bound the run, and report what finished').option(
    '--no-models',
    'ask no model, whatever the keys',
  );
  addNoGateFlag(addGateFlags(command)).option('--accept <ids...>', "what is intended: a difference's id, path::name, path or all");
  addEmitFlag(addOutputFlags(command)).action(async (flags: RunFlags) => {
    const { scoreChange } = await import('@confidence-scorer/pipeline');
    const { base, head, staged, accept, shard, models } = flags;
    const options = { ...(await checkOptionsOf(flags, session)), base, head, staged, accept, shard, models };
    const report = await withStatusLine(session, flags, (show) =>
      scoreChange({ ...options, onProgress: (progress) => show(describeProgress(progress)) }),
    );
    await publish(report, flags, session);
    await emitIfAsked(report, flags, session);
    finish(exitCodeOf(report, flags));
  });
};
