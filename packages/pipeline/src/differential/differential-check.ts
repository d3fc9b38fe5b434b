import type { AffectedFunction, Change } from '@confidence-scorer/diff-extraction';
import type {
  Difference,
  FunctionResult,
  Isolation,
  RunnerOptions,
  RunnerResult,
} from '@confidence-scorer/differential-runner';
import type { FunctionReport } from '@confidence-scorer/report';
import type { Deadline } from '../deadline.js';
import type { Job } from '../job.js';
import { orderDifferences } from '../ordering/order-differences.js';
import { pickGroups, pickShard } from '../shards/pick-shard.js';
import { compare } from './compare.js';
import { doubtUnreadFiles, presenceOf, skip, toFunctionReport } from './function-report.js';
import { reportBroken, type Outcome } from './loading-check.js';
import { planWorkload } from './workload.js';

export interface DifferentialResult {
  readonly functions: readonly FunctionReport[];
  /** Of those that reached the runner. */
  readonly results: readonly FunctionResult[];
  /** The likeliest accidents first. */
  readonly differences: readonly Difference[];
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
  const { execute_changed_code: mayRun, limits } = job.config;
  const { shard } = job.options;
  const workload = planWorkload(change, limits);
  const affected = [...change.functions, ...change.candidates];
  const own = shard ? pickShard(affected, shard) : affected;
  const isFirst = (shard?.index ?? 1) === 1;
  const modules = isFirst ? [...workload.modules, ...change.modules.filter(({ fault }) => fault)] : [];

  const ids = new Set(change.functions.map(({ id }) => id));
  const ofFunctions = (results: readonly FunctionResult[]): FunctionResult[] => results.filter(({ id }) => ids.has(id));
  const advise: Adviser['advise'] = (results) => adviser.advise(ofFunctions(results));
  const check = async (functions: readonly AffectedFunction[]): Promise<RunnerResult[]> => {
    const chosen = mayRun ? functions.filter((entry) => !workload.excess.has(entry)) : [];
    if (chosen.length === 0) return [];
    // Logic may have moved into a method that another shard has. Knowing of it costs nothing, since it is not run.
    const context = shard ? affected.filter((entry) => presenceOf(entry) !== 'both' && !chosen.includes(entry)) : [];
    const run = await compare([...chosen, ...context], job, deadline, { advise });
    return run ? [run] : [];
  };
  const runs = await check([...own, ...modules]);

  // Only the first shard hears the findings, so it checks their functions too, and the merge prefers its entries.
  const trials = await adviser.trials;
  const isOwn = new Set(own);
  const named = pickGroups(affected, (entry) => !isOwn.has(entry) && trials.names(entry.id));
  const extra = await check(named);
  const borrowed = deadline.passed.aborted || extra.length === 0 ? [] : named;
  if (borrowed.length > 0) runs.push(...extra);

  const results = runs.flatMap(({ functions }) => functions);
  const byId = new Map(results.map((result) => [result.id, result]));
  const whyNot = (entry: AffectedFunction): string =>
    !mayRun ? TURNED_OFF : workload.excess.has(entry) ? workload.overLimit : OUT_OF_TIME;
  const outcomeOf = (entry: AffectedFunction): Outcome => [entry, byId.get(entry.id) ?? skip(entry, whyNot(entry))];
  // A candidate that got no verdict may be no function, and stays among the changes that are not checked.
  const outcomes = [...own, ...borrowed]
    .map(outcomeOf)
    .filter(([{ id }, { status }]) => ids.has(id) || status === 'passed' || status === 'failed');
  const broken = [...outcomes, ...modules.map(outcomeOf)].filter(([, { brokenOnHead }]) => brokenOnHead);
  const loading = outcomes.filter(([, { brokenOnHead }]) => !brokenOnHead);
  return {
    functions: [
      ...loading.map(([entry, result]) => toFunctionReport(entry, doubtUnreadFiles(entry, result, change.causes))),
      ...(await reportBroken(broken, change, job, deadline)),
    ],
    results: ofFunctions(results),
    differences: await orderDifferences(
      runs.flatMap(({ differences }) => differences),
      results,
      change,
      job.range,
    ),
    isolation: runs[0]?.isolation ?? null,
    notes: [...runs.flatMap((run) => run.notes), ...(mayRun ? workload.notes : [])],
  };
}
