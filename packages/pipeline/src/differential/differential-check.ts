import { checkOut, type AffectedFunction } from '@confidence-scorer/diff-extraction';
import type { Isolation, RunnerResult } from '@confidence-scorer/differential-runner';
import type { FunctionReport } from '@confidence-scorer/report';
import type { Deadline } from '../deadline.js';
import type { Job } from '../job.js';
import { pickShard } from '../shards/pick-shard.js';
import { presenceOf, skip, toFunctionReport } from './function-report.js';
import { runnerOptionsOf } from './runner-options.js';

export interface DifferentialResult {
  readonly functions: readonly FunctionReport[];
  readonly isolation: Isolation | null;
  readonly notes: readonly string[];
}

const TURNED_OFF = 'not run: execute_changed_code is false';
const OUT_OF_TIME = 'out of time: the run reached its --timeout; raise it, or split the run with --shard';

/** `affected` comes most important first. Every function of this shard gets an entry, run or not. */
export async function runDifferentialCheck(
  affected: readonly AffectedFunction[],
  job: Job,
  deadline: Deadline,
): Promise<DifferentialResult> {
  const { execute_changed_code: mayRun, limits } = job.config;
  const limit = limits.max_functions_per_run;
  // Added and removed functions cost nothing. The limit comes before the split, so that shards add up to one run.
  const excess = new Set(mayRun ? affected.filter((entry) => presenceOf(entry) === 'both').slice(limit) : []);
  const own = job.options.shard ? pickShard(affected, job.options.shard) : affected;
  const chosen = mayRun ? own.filter((entry) => !excess.has(entry)) : [];
  const run = chosen.length > 0 ? await compare(chosen, job, deadline) : undefined;

  const results = new Map(run?.functions.map((result) => [result.id, result]));
  const overLimit = `over the limit: more than ${limit} functions are affected; raise limits.max_functions_per_run`;
  const whyNot = (entry: AffectedFunction): string =>
    excess.has(entry) ? overLimit : mayRun ? OUT_OF_TIME : TURNED_OFF;
  const notes = [...(run?.notes ?? [])];
  if (excess.size > 0)
    notes.push(`${excess.size} of the affected functions lay past limits.max_functions_per_run (${limit}).`);
  return {
    functions: own.map((entry) => toFunctionReport(entry, results.get(entry.id) ?? skip(entry, whyNot(entry)))),
    isolation: run?.isolation ?? null,
    notes,
  };
}

async function compare(
  functions: readonly AffectedFunction[],
  job: Job,
  deadline: Deadline,
): Promise<RunnerResult | undefined> {
  const { onProgress } = job.options;
  onProgress?.({ stage: 'checking-out' });
  // The runner loads while git writes the files.
  const loading = import('@confidence-scorer/differential-runner');
  const checkouts = await deadline.within((signal) =>
    checkOut(job.range, { signal, only: { functions, files: job.config.setup } }),
  );
  try {
    const { compareFunctions } = await loading;
    if (!checkouts) return undefined;
    const result = await compareFunctions({
      ...runnerOptionsOf(job),
      base: checkouts.base,
      head: checkouts.head,
      functions,
      deadline: deadline.passed,
      onProgress: (progress) => onProgress?.({ stage: 'comparing', ...progress }),
    });
    return { ...result, notes: [...checkouts.notes, ...result.notes] };
  } finally {
    await checkouts?.dispose();
  }
}
