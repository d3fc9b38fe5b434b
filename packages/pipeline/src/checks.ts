import type { Change, Range } from '@confidence-scorer/diff-extraction';
import type { CheckReport } from '@confidence-scorer/report';
import { assess } from '@confidence-scorer/scorer';
import type { Config } from './config/config.js';
import { messageOf, UsageError } from './errors.js';

export const DIFFERENTIAL_CHECK = 'property_tests';

export interface CheckContext {
  readonly range: Range;
  /** The affected functions with both sources, and the changed files with their patches. */
  readonly change: Change;
  /** Fires when the run is aborted or out of time. */
  readonly signal: AbortSignal;
}

/** A score from 0 to 100, or null for no opinion. `completeness` is by default 1. */
export type CheckAnswer = Pick<CheckReport, 'score'> &
  Partial<Omit<CheckReport, 'name' | 'weight' | 'score'>> & { readonly notes?: readonly string[] };

export interface CustomCheck {
  /** `semantic_diff` and `second_reviewer` take the place of those checks. */
  readonly name: string;
  /** On the scale of the `weights` setting, whose defaults add up to 1. */
  readonly weight: number;
  /** A check that throws gets a note, never a zero. */
  run(context: CheckContext): CheckAnswer | Promise<CheckAnswer>;
}

export interface CheckResults {
  readonly checks: CheckReport[];
  readonly notes: string[];
}

export function validateChecks(checks: readonly CustomCheck[]): void {
  const taken = new Set([DIFFERENTIAL_CHECK]);
  for (const { name, weight } of checks) {
    if (taken.has(name)) throw new UsageError(`There is already a check named "${name}". Give each its own name.`);
    if (!(weight >= 0 && weight <= 1000)) throw new UsageError(`The check "${name}" needs a weight from 0 to 1000.`);
    taken.add(name);
  }
}

/** The custom checks, and the model checks that they do not replace as not run. With no context none runs. It never rejects. */
export async function runChecks(
  custom: readonly CustomCheck[],
  config: Config,
  context: CheckContext | undefined,
): Promise<CheckResults> {
  const absent = Object.entries(config.weights)
    .filter(([name]) => name !== DIFFERENTIAL_CHECK && !custom.some((check) => check.name === name))
    .map(([name, weight]) => notRun({ name, weight }));
  const results = await Promise.all(custom.map((check) => (context ? runCheck(check, context) : notRun(check))));
  return { checks: [...absent, ...results].map(({ check }) => check), notes: results.flatMap(({ notes }) => notes) };
}

interface CheckResult {
  readonly check: CheckReport;
  readonly notes: readonly string[];
}

function notRun({ name, weight }: Pick<CustomCheck, 'name' | 'weight'>, notes: string[] = []): CheckResult {
  return { check: { name, weight, score: null, completeness: 0 }, notes };
}

async function runCheck(custom: CustomCheck, context: CheckContext): Promise<CheckResult> {
  const { name, weight } = custom;
  try {
    context.signal.throwIfAborted();
    const answer = await Promise.race([custom.run(context), rejectionOn(context.signal)]);
    const { notes = [], score, completeness = score === null ? 0 : 1, ...details } = answer;
    const check = { name, weight, score, completeness, ...details };
    // The scorer refuses a number out of range: here that costs one check, later it would cost the report.
    assess({ checks: [check] });
    return { check, notes };
  } catch (error) {
    return notRun(custom, [`The check "${name}" gave no answer: ${messageOf(error)}`]);
  }
}

/** A check that ignores its signal must not hold up the run. */
function rejectionOn(signal: AbortSignal): Promise<never> {
  return new Promise((_resolve, reject) =>
    signal.addEventListener('abort', () => reject(signal.reason), { once: true }),
  );
}
