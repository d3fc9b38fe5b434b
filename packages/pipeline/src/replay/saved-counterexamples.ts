import type { Counterexample, FunctionReport, Report } from '@confidence-scorer/report';
import { UsageError } from '../errors.js';
import { WITHHELD } from '../ignored/reword.js';

export interface SavedCounterexample {
  /** The function that differs. */
  readonly owner: FunctionReport;
  /** The function that the input is for: the owner, or the caller through which it failed. */
  readonly called: FunctionReport | undefined;
  readonly counterexample: Counterexample;
}

const MAX_LISTED_IDS = 10;

/** An accepted difference is intended, so it is taken only where `id` names it. */
const isChosen = (entry: FunctionReport, id: string | undefined): boolean =>
  id === undefined ? entry.status === 'failed' : entry.id === id || entry.id.startsWith(`${id}::`);

/** The functions that differ, and of which the report holds no input. */
export function withheldCounterexamples({ functions }: Report, id?: string): { id: string; reason: string }[] {
  return functions
    .filter((entry) => isChosen(entry, id) && entry.status === 'failed')
    .filter(({ counterexample, reason }) => !counterexample && reason?.includes(WITHHELD))
    .map((entry) => ({ id: entry.id, reason: `its counterexample is ${WITHHELD}; only a new run can check it` }));
}

/** Those of the failed functions, or of the ones that `id` names. */
export function savedCounterexamples(report: Report, id?: string): SavedCounterexample[] {
  const { functions } = report;
  const differing = functions.filter((entry) => entry.counterexample);
  const chosen = differing.filter((entry) => isChosen(entry, id));
  if (id !== undefined && chosen.length + withheldCounterexamples(report, id).length === 0) {
    const known = differing.slice(0, MAX_LISTED_IDS).map((entry) => entry.id);
    const remedy = known.length > 0 ? `Give an id or a path, such as ${known.join(', ')}.` : 'It has none at all.';
    throw new UsageError(`The report has no counterexample for ${JSON.stringify(id)}. ${remedy}`);
  }
  return chosen.flatMap((owner) =>
    [owner.counterexample ?? [], owner.moreCounterexamples ?? []].flat().map((counterexample) => {
      const { through = owner.id } = counterexample;
      return { owner, called: functions.find((entry) => entry.id === through), counterexample };
    }),
  );
}
