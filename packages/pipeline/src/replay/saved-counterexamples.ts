import {
  counterexamplesOf,
  listDifferences,
  type Counterexample,
  type FunctionReport,
  type Report,
} from '@confidence-scorer/report';
import { UsageError } from '../errors.js';
import { WITHHELD } from '../ignored/reword.js';

/** What a report holds of one difference in one function. */
export interface Saved {
  /** Its id. In a report of 0.1.0, the causes that accept it. */
  readonly difference: string;
  readonly accepted: boolean;
  /** The function that differs. */
  readonly owner: FunctionReport;
  /** The function that the input is for: the owner, or the caller through which it failed. */
  readonly called: FunctionReport | undefined;
  /** Absent where it is withheld, or only another function has one. */
  readonly counterexample: Counterexample | undefined;
}

export interface SavedCounterexample extends Saved {
  readonly counterexample: Counterexample;
}

export const NOT_SAVED = `its counterexample is ${WITHHELD}; only a new run can check it`;

const MAX_LISTED_IDS = 10;

export const hasCounterexample = (saved: Saved): saved is SavedCounterexample => saved.counterexample !== undefined;

/** For every function that has each difference, in the report's order. `name` is a difference, a function or a file. */
export function savedCounterexamples(report: Report, name?: string): Saved[] {
  const functions = new Map(report.functions.map((entry) => [entry.id, entry]));
  const all = listDifferences(report).flatMap(({ id, accepted, lead, folded }) =>
    [lead, ...folded.flatMap((other) => functions.get(other) ?? [])].flatMap((owner) => {
      const shown = counterexamplesOf(owner).filter(({ difference = id }) => difference === id);
      return (shown.length > 0 ? shown : [undefined]).map((counterexample) => {
        const called = functions.get(counterexample?.through ?? owner.id);
        return { difference: id, accepted: accepted !== undefined, owner, called, counterexample };
      });
    }),
  );
  if (name === undefined) return all;
  const chosen = all.filter(
    ({ difference, owner }) =>
      (report.differences && difference === name) || owner.id === name || owner.id.startsWith(`${name}::`),
  );
  if (chosen.length > 0) return chosen;
  const known = [...new Set(all.map(({ owner }) => owner.id))].slice(0, MAX_LISTED_IDS);
  const remedy =
    known.length > 0
      ? `Give a difference's id, a path or a function, such as ${known.join(', ')}.`
      : 'It has none at all.';
  throw new UsageError(`The report has no counterexample for ${JSON.stringify(name)}. ${remedy}`);
}

/** One for each distinct difference. A report of 0.1.0 does not tell them apart, so there it is all that block. */
export function distinctCounterexamples(report: Report, name?: string): Saved[] {
  const all = savedCounterexamples(report, name);
  if (!report.differences) return all.filter(({ accepted }) => !accepted || name !== undefined);
  const best = new Map<string, Saved>();
  for (const saved of all) if (!best.get(saved.difference)?.counterexample) best.set(saved.difference, saved);
  // A caller that only passes a difference on need not have a counterexample of its own.
  return [...best.values()].map((saved) =>
    saved.counterexample || name === undefined ? saved : leadOf(saved, report),
  );
}

function leadOf(saved: Saved, report: Report): Saved {
  return savedCounterexamples(report, saved.difference).find(hasCounterexample) ?? saved;
}
