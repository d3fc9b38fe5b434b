import { extractChange, readFileAt, type AffectedFunction, type Change } from '@confidence-scorer/diff-extraction';
import type { Replayed } from '@confidence-scorer/differential-runner';
import type { Report } from '@confidence-scorer/report';
import { UsageError } from '../errors.js';
import { prepareJob, type Job } from '../job.js';
import type { ScoreOptions } from '../options.js';
import { followMoves } from './follow-moves.js';
import { runTrials } from './run-trials.js';
import { replayLoading } from './replay-loading.js';
import type { Outcome, ReplayedCounterexample } from './replayed-counterexample.js';
import {
  distinctCounterexamples,
  hasCounterexample,
  NOT_SAVED,
  type Saved,
  type SavedCounterexample,
} from './saved-counterexamples.js';

export interface ReplayOptions extends Pick<
  ScoreOptions,
  'repo' | 'base' | 'head' | 'staged' | 'configFile' | 'env' | 'signal' | 'logger'
> {
  /** A difference's id, a function's, or a file's path. By default every difference. */
  readonly id?: string;
}

export interface Replay {
  readonly counterexamples: readonly ReplayedCounterexample[];
  readonly notes: readonly string[];
}

const WITHHELD: Outcome = { status: 'not-run', reason: NOT_SAVED };

/** Runs one counterexample for each of a report's differences again, by default on its base commit and the working tree. */
export async function replayReport(report: Report, { id, ...options }: ReplayOptions): Promise<Replay> {
  const all = distinctCounterexamples(report, id);
  const saved = all.filter(hasCounterexample);
  if (saved.length === 0) return { counterexamples: all.map((one) => replayed(one, WITHHELD)), notes: [] };
  const base = options.base ?? report.run.base.commit;
  const job = await prepareJob({ ...options, base, seed: report.run.seed });
  const { range, config, python } = job;
  if (!config.execute_changed_code) {
    throw new UsageError('A replay runs code, and execute_changed_code is false. Give a --config that allows it.');
  }
  const change = await extractChange(range, {
    exclude: config.exclude,
    entryPoints: config.entry_points,
    python: python?.path,
    pythonFault: python?.fault,
    limits: { maxFileBytes: config.limits.max_file_bytes },
    signal: options.signal,
    logger: options.logger,
  });
  const trials = saved.flatMap((one) => {
    const target = !one.owner.brokenOnHead && findAgain(one, [...change.functions, ...change.candidates]);
    const input = followMoves(one.counterexample.input, change.files);
    return target ? [{ saved: one, target, input, shown: one.counterexample }] : [];
  });
  const { results, notes } = await runTrials(trials, job);

  const outcomes = new Map<Saved, Outcome>();
  for (const one of saved) {
    const result = results[trials.findIndex((trial) => trial.saved === one)];
    const loading = one.owner.brokenOnHead ? await replayLoading(one.owner, change, job) : undefined;
    outcomes.set(one, loading ?? (result ? toOutcome(result) : await explainAbsence(one, change, job)));
  }
  const moved = options.base === undefined && range.base.commit !== base;
  const note = `The head does not descend from the report's base, so their merge base ${range.base.commit.slice(0, 7)} stands in for it.`;
  return {
    counterexamples: all.map((one) => replayed(one, outcomes.get(one) ?? WITHHELD)),
    notes: [...(moved ? [note] : []), ...job.notes, ...change.notes, ...notes],
  };
}

/** An id follows the head's path, which a fix may have changed. The place in the base stays. */
function findAgain(
  { called }: SavedCounterexample,
  affected: readonly AffectedFunction[],
): AffectedFunction | undefined {
  const then = called?.base;
  return (
    affected.find(({ id }) => id === called?.id) ??
    affected.find(({ base }) => base && base.file === then?.file && base.name === then.name)
  );
}

function replayed({ difference, accepted, owner, counterexample }: Saved, outcome: Outcome): ReplayedCounterexample {
  return { difference, id: owner.id, call: counterexample?.call ?? '', ...(accepted && { accepted }), ...outcome };
}

function toOutcome({ differs, ...shown }: Replayed): Outcome {
  return { status: differs === undefined ? 'not-run' : differs ? 'differs' : 'agrees', ...shown };
}

/** A function is also missing from the affected ones where its change was never read, and that is no fix. */
async function explainAbsence({ called }: SavedCounterexample, change: Change, { range }: Job): Promise<Outcome> {
  const file = called?.base?.file;
  const matters = (path: string | undefined): boolean =>
    path !== undefined && (path === file || called?.causes.some((cause) => cause.startsWith(`${path}::`)) === true);
  const excluded = change.files.find((one) => one.excluded && matters(one.path));
  if (excluded) return { status: 'not-run', reason: `${excluded.path} is excluded; give the run's --config` };
  const fault = change.functions.find((one) => one.fault && matters((one.base ?? one.head)?.file))?.fault;
  if (fault) return { status: 'not-run', reason: fault.reason };
  const isKnown = file !== undefined && (await readFileAt(range, 'base', file).catch(() => undefined)) !== undefined;
  return isKnown ? { status: 'unaffected' } : { status: 'not-run', reason: 'the base has no such function' };
}
