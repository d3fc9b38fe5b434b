import {
  excuseLoadFailures,
  WHOLE_MODULE,
  type AffectedFunction,
  type Change,
} from '@confidence-scorer/diff-extraction';
import type { FunctionResult } from '@confidence-scorer/differential-runner';
import type { FunctionReport } from '@confidence-scorer/report';
import type { Deadline } from '../deadline.js';
import type { Job } from '../job.js';
import { compare } from './compare.js';
import { toFunctionReport } from './function-report.js';

/** A function or a whole module, and what came of it. */
export type Outcome = readonly [entry: AffectedFunction, result: FunctionResult];

const REMEDY = / Fix the (module|syntax error)\b.*$/;

export const fileOf = ({ id }: Pick<AffectedFunction, 'id'>): string => id.slice(0, id.indexOf('::'));

/** A module's failure to load is a cause of its own, so that accepting a function's new behaviour does not cover it. */
export const loadingCauseOf = (entry: Pick<AffectedFunction, 'id'>): string => `${fileOf(entry)}::${WHOLE_MODULE}`;

/**
 * Every function of the modules that load on the base and not on the head, or the module itself where it has none.
 * They have failed, unless the fault may be this machine's.
 */
export async function reportBroken(
  broken: readonly Outcome[],
  change: Change,
  job: Job,
  deadline: Deadline,
): Promise<FunctionReport[]> {
  const firstOfFile = [...new Map(broken.toReversed().map((outcome) => [fileOf(outcome[0]), outcome])).values()];
  const excuses = await findExcuses(firstOfFile, change, job, deadline);
  return firstOfFile.flatMap(([first, result], index) => {
    const isHere = (entry: AffectedFunction): boolean => fileOf(entry) === fileOf(first);
    const tried = broken.map(([entry]) => entry).filter((entry) => isHere(entry) && entry.base?.name !== WHOLE_MODULE);
    const functions = [...tried, ...change.neighbours.filter(isHere)];
    const hasNone = functions.length === 0 && !change.functions.some((entry) => isHere(entry) && entry.fault);
    return (hasNone ? [first] : functions).map((entry) => judge(entry, result, excuses[index]));
  });
}

function judge(entry: AffectedFunction, result: FunctionResult, excuse: string | undefined): FunctionReport {
  const { reason = '' } = result;
  const trouble = reason.replace(REMEDY, '');
  if (excuse !== undefined) {
    const excused = `${trouble} That is not held against the change, since ${excuse}.`;
    return toFunctionReport(entry, { ...result, brokenOnHead: false, reason: excused });
  }
  const file = fileOf(entry);
  const module = file.replace(/(\/__init__)?\.py$/, '').replaceAll('/', '.');
  const counterexample = {
    call: `import ${entry.language === 'python' ? module : JSON.stringify(`./${file}`)}`,
    before: entry.fault ? 'compiles' : 'loads',
    after: trouble,
    reason: 'its module no longer loads',
    input: null,
    expected: { untestable: 'its module does not load, which any test of it shows' },
  };
  return { ...toFunctionReport(entry, result), status: 'failed', counterexample, causes: [loadingCauseOf(entry)] };
}

async function findExcuses(
  broken: readonly Outcome[],
  { newlyImported }: Change,
  job: Job,
  deadline: Deadline,
): Promise<(string | undefined)[]> {
  if (broken.length === 0) return [];
  const failures = broken.map(([entry, { reason = '' }]) => ({
    file: fileOf(entry),
    language: entry.language,
    reason,
  }));
  const pythonVersion = job.python?.path === undefined ? undefined : job.python.version;
  const excuses = await excuseLoadFailures(job.range, failures, { pythonVersion, signal: job.options.signal });
  const isOpen = broken.some(([{ fault }], index) => !fault && excuses[index] === undefined);
  if (!isOpen || newlyImported.length === 0) return excuses;

  const run = await compare(newlyImported, job, deadline, { maxExamples: 0 });
  const neverLoad = run?.functions.filter(({ status, brokenOnHead }) => status === 'error' && !brokenOnHead) ?? [];
  return failures.map(({ reason }, index) => {
    const same = neverLoad.find((other) => errorIn(other.reason ?? '') === errorIn(reason));
    return (
      excuses[index] ??
      (same && `${fileOf(same)} fails alike on the base. Give it what it needs with \`env:\` or \`setup:\``)
    );
  });
}

/** The runtime's own words, without the line numbers that an edit may have moved. */
export function errorIn(reason: string): string | undefined {
  return reason.slice(reason.indexOf(': ')).replace(/\d+/g, '').split('. ')[0];
}
