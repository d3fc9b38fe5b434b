import type { AffectedFunction, Change } from '@confidence-scorer/diff-extraction';
import type { FunctionResult, Isolation, RunnerOptions, RunnerResult } from '@confidence-scorer/differential-runner';
import type { FunctionReport } from '@confidence-scorer/report';
import type { Deadline } from '../deadline.js';
import type { Job } from '../job.js';
import { pickGroups, pickShard } from '../shards/pick-shard.js';
import { compare } from './compare.js';
import { presenceOf, skip, toFunctionReport } from './function-report.js';
import { onePerModule, reportBroken } from './loading-check.js';

export interface DifferentialResult {
  readonly functions: readonly FunctionReport[];
  /** Of those that reached the runner. */
  readonly results: readonly FunctionResult[];
  readonly isolation: Isolation | null;
  readonly notes: readonly string[];
}

/** Has more inputs to try once the search is over. */
export interface Adviser extends Required<Pick<RunnerOptions, 'advise'>> {
  /** The calls that have to be tried in this shard, wherever their functions were dealt. */
  readonly trials: Promise<{ names(id: string): boolean }>;
}

const TURNED_OFF = 'not run: execute_changed_code is false';
const OUT_OF_TIME = 'out of time: the run reached its --timeout; raise it, or split the run with --shard';

/** Every affected function of this shard gets an entry, run or not. */
export async function runDifferentialCheck(
  change: Change,
  job: Job,
  deadline: Deadline,
  adviser: Adviser,
): Promise<DifferentialResult> {
  const affected = change.functions;
  const { execute_changed_code: mayRun, limits } = job.config;
  const limit = limits.max_functions_per_run;
  // Added and removed functions cost nothing. The limit comes before the split, so that shards add up to one run.
  const excess = new Set(mayRun ? affected.filter((entry) => presenceOf(entry) === 'both').slice(limit) : []);
  const own = job.options.shard ? pickShard(affected, job.options.shard) : affected;
  const advise: Adviser['advise'] = (results) => adviser.advise(results);
  const check = async (functions: readonly AffectedFunction[]): Promise<RunnerResult[]> => {
    const chosen = mayRun ? functions.filter((entry) => !excess.has(entry)) : [];
    const run = chosen.length > 0 ? await compare(chosen, job, deadline, { advise }) : undefined;
    return run ? [run] : [];
  };
  const runs = await check(own);

  // Only the first shard hears the findings, so it checks their functions too, and the merge prefers its entries.
  const trials = await adviser.trials;
  const isOwn = new Set(own);
  const named = pickGroups(affected, (entry) => !isOwn.has(entry) && trials.names(entry.id));
  const extra = await check(named);
  const borrowed = deadline.passed.aborted || extra.length === 0 ? [] : named;
  if (borrowed.length > 0) runs.push(...extra);

  const unloaded = mayRun && (job.options.shard?.index ?? 1) === 1 ? change.neighbours : [];
  const loaders = onePerModule(unloaded).slice(0, limit);
  const loading = loaders.length > 0 ? await compare(loaders, job, deadline, { maxExamples: 0 }) : undefined;

  const results = runs.flatMap(({ functions }) => functions);
  const byId = new Map(results.map((result) => [result.id, result]));
  const overLimit = `over the limit: more than ${limit} functions are affected; raise limits.max_functions_per_run`;
  const whyNot = (entry: AffectedFunction): string =>
    excess.has(entry) ? overLimit : mayRun ? OUT_OF_TIME : TURNED_OFF;
  const notes = runs.flatMap((run) => run.notes);
  if (excess.size > 0)
    notes.push(`${excess.size} of the affected functions lay past limits.max_functions_per_run (${limit}).`);
  return {
    functions: [
      ...[...own, ...borrowed].map((entry) =>
        toFunctionReport(entry, byId.get(entry.id) ?? skip(entry, whyNot(entry))),
      ),
      ...reportBroken(unloaded, loading?.functions ?? []),
    ],
    results,
    isolation: (runs[0] ?? loading)?.isolation ?? null,
    notes,
  };
}
