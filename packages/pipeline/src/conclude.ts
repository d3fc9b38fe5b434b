import {
  editedWithoutVerdict,
  hasVerdict,
  type CheckReport,
  type Difference,
  type FileReport,
  type FunctionReport,
  type Report,
} from '@confidence-scorer/report';
import { assess, type Policy } from '@confidence-scorer/scorer';
import { isAnswerFile } from './acceptance/answers.js';
import { DIFFERENTIAL_CHECK } from './checks.js';
import { inOrder, leadWithFirst } from './differential/report-differences.js';
import { UsageError } from './errors.js';
import type { GateOptions } from './options.js';
import { compareText } from './text.js';

/** What a run found, before it is scored. `checks` are those beside the differential one. */
export interface Results extends Pick<
  Report,
  'files' | 'causes' | 'checks' | 'inputSuggestions' | 'announcements' | 'policy' | 'run' | 'shard'
> {
  readonly functions: readonly FunctionReport[];
  /** Absent in shards that 0.1.0 wrote. */
  readonly differences?: readonly Difference[];
  readonly differentialWeight: number;
  readonly warnings: readonly string[];
  readonly notes: readonly string[];
}

const BACKSTOP = 'A wall-clock limit struck, so another machine may report otherwise on the functions concerned.';

/** The result does not depend on the order of functions and notes, so merged shards give the report of one run. */
export function conclude(results: Results): Omit<Report, 'timings'> {
  const { inputSuggestions, announcements, policy, run, shard } = results;
  const listed = results.differences && inOrder(results.differences);
  const functions = results.functions
    .map((entry) => leadWithFirst(entry, listed ?? []))
    .sort(
      (one, other) =>
        Number(other.edited) - Number(one.edited) || one.distance - other.distance || compareText(one.id, other.id),
    );
  const failed = functions.filter(({ status }) => status === 'failed');
  const differences = {
    public: failed.filter((entry) => entry.public).length,
    internal: failed.filter((entry) => !entry.public).length,
    accepted: functions.filter(({ status }) => status === 'accepted').length,
  };
  const checks = [differentialCheck(functions, results.differentialWeight), ...results.checks];
  const behind = new Set(functions.flatMap(({ id, causes }) => [id, ...causes]));
  const files = results.files?.map((file) => withoutChecked(file, behind));
  const isCause = new Set(functions.flatMap(({ causes }) => causes));
  // A shard keeps the causes of the others, for the merge.
  const causes = results.causes.filter(({ id }) => shard ?? isCause.has(id));
  const leftSource = files?.some(({ source, unchecked }) => source && unchecked.length > 0) === true;
  const broken = failed.some(({ brokenOnHead }) => brokenOnHead);
  const { arithmetic, ...outcome } = assess(
    { checks, differences, broken, affected: functions.length > 0 || leftSource || !run.listed },
    policy,
  );
  return {
    editedWithoutVerdict: editedWithoutVerdict({ functions }).length,
    schemaVersion: 1,
    ...outcome,
    warnings: distinct(results.warnings),
    notes: distinct([...results.notes, ...(functions.some(({ backstop }) => backstop) ? [BACKSTOP] : [])]),
    ...(listed && { differences: listed }),
    functions,
    ...(files && { files }),
    causes,
    checks,
    ...(inputSuggestions && { inputSuggestions }),
    ...(announcements && { announcements }),
    arithmetic,
    policy,
    run,
    ...(shard && { shard }),
  };
}

function withoutChecked(file: FileReport, checked: ReadonlySet<string>): FileReport {
  if (isAnswerFile(file.path)) return { ...file, source: false, unchecked: [] };
  return { ...file, unchecked: file.unchecked.filter(({ id }) => id === undefined || !checked.has(id)) };
}

export function withGateOptions(policy: Policy, options: GateOptions): Policy {
  const { failUnder = policy.failUnder, failOnUnknown = policy.failOnUnknown } = options;
  if (!(failUnder >= 0 && failUnder <= 100)) throw new UsageError(`--fail-under takes 0 to 100, not ${failUnder}.`);
  return { ...policy, failUnder, failOnUnknown };
}

function differentialCheck(functions: readonly FunctionReport[], weight: number): CheckReport {
  const answered = functions.filter(hasVerdict);
  if (answered.length === 0) return { name: DIFFERENTIAL_CHECK, weight, score: null, completeness: 0 };
  const comparable = functions.filter((entry) => entry.presence === 'both' || hasVerdict(entry));
  const passes = answered.filter(({ status }) => status !== 'failed').length;
  return {
    name: DIFFERENTIAL_CHECK,
    weight,
    score: (100 * passes) / answered.length,
    completeness: answered.length / comparable.length,
    summary: `${passes} of ${answered.length} passed or accepted`,
  };
}

function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts)].sort(compareText);
}
