import { addCheckFlags, addGateFlags, parseShard } from '../flags.js';
import { addNoGateFlag, addOutputFlags, exitCodeOf, publish, type OutputFlags } from '../output.js';
import { addEmitFlag, emitIfAsked, type EmitFlags } from '../replay/emit-tests.js';
import { addChangeFlags, score, type ChangeFlags } from '../score.js';
import type { AddCommand } from '../session.js';

type RunFlags = ChangeFlags & OutputFlags & EmitFlags & { readonly gate: boolean };

export const addRun: AddCommand = (program, session, finish) => {
  const command = program.command('run').description('score a change');
  addChangeFlags(command).option('--shard <i/n>', 'check one of n parts, to be joined with "merge"', parseShard);
  addCheckFlags(command, 'bound the run, and report what finished').option(
    '--no-models',
    'ask no model, whatever the keys',
  );
  addNoGateFlag(addGateFlags(command)).option(
    '--accept <ids...>',
    "what is intended: a difference's id, path::name, path or all",
  );
  addEmitFlag(addOutputFlags(command)).action(async (flags: RunFlags) => {
    const report = await score(flags, session);
    await publish(report, flags, session);
    await emitIfAsked(report, flags, session);
    finish(exitCodeOf(report, flags));
  });
};
