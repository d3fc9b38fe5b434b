import { realpathSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { checkOut, type AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { RunnerOptions } from '@confidence-scorer/differential-runner';
import { CONFIG_NAMES } from '../config/load-config.js';
import type { Deadline } from '../deadline.js';
import { runnerOptionsOf } from '../differential/runner-options.js';
import { git } from '../host.js';
import type { Job } from '../job.js';

/** Both revisions, ready to run. */
export interface Stage {
  readonly options: RunnerOptions;
  readonly notes: readonly string[];
  /** The git-ignored files whose values the code was given so far. */
  lent(): string[];
}

export interface StageRequest {
  readonly functions: readonly AffectedFunction[];
  readonly ignoredFiles: 'real' | 'masked';
  readonly deadline?: Deadline;
}

/** Does some work in fresh checkouts, and removes them. Undefined where time ran out before they were written. */
export async function inCheckouts<Result>(
  job: Job,
  { functions, ignoredFiles, deadline }: StageRequest,
  work: (stage: Stage) => Promise<Result>,
): Promise<Result | undefined> {
  const settings = await findIgnoredSettings(job);
  const write = (signal?: AbortSignal) =>
    checkOut(job.range, { signal, ignoredFiles, only: { functions, files: job.config.setup } });
  const checkouts = await (deadline ? deadline.within(write) : write(job.options.signal));
  if (!checkouts) return undefined;
  const { base, head, notes } = checkouts;
  const standIns = Object.fromEntries(Object.keys(job.config.env).map((name, index) => [name, `masked${index}`]));
  const masks = ignoredFiles === 'masked' && settings.length > 0 && { env: standIns };
  const options = { ...runnerOptionsOf(job), ...masks, base, head, functions, deadline: deadline?.passed };
  try {
    return await work({ options, notes, lent: () => [...settings, ...checkouts.lent()] });
  } finally {
    await checkouts.dispose();
  }
}

/** The configuration file, if git ignores it and it gives the code variables. */
async function findIgnoredSettings({ config, options, range, host }: Job): Promise<string[]> {
  if (Object.keys(config.env).length === 0) return [];
  const local = range.head.kind === 'working-tree' ? CONFIG_NAMES : [];
  const paths = options.configFile === undefined ? local : pathInside(range.root, options.configFile);
  if (paths.length === 0) return [];
  const args = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', ...paths];
  return (await git(args, range.root, host)).toString().split('\0').slice(0, -1);
}

function pathInside(root: string, file: string): string[] {
  try {
    const path = relative(root, realpathSync(file));
    return /^\.\.([\\/]|$)/.test(path) || isAbsolute(path) ? [] : [path];
  } catch {
    // A pipe has no path.
    return [];
  }
}
