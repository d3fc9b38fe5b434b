import { listDifferences, type ListedDifference } from './differences.js';
import { groupBy } from './group-by.js';
import type { FunctionReport, Report } from './schema.js';
import { remarksOf, STATUSES } from './wording.js';

/** A difference, as a form tells it. */
export interface Entry extends ListedDifference {
  /** False in a report of 0.1.0, where its causes stand for one. */
  readonly hasId: boolean;
  /** Its functions' notices that no earlier entry has. */
  readonly remarks: readonly string[];
}

/** The order in which every form tells a report. A function that differs is told with its differences, and only there. */
export interface Outline {
  /** By reason, as one module that does not load takes many functions with it. */
  readonly broken: readonly (readonly [reason: string, functions: FunctionReport[]])[];
  readonly failed: readonly Entry[];
  readonly accepted: readonly Entry[];
  /** The errors that several functions share, such as a missing dependency. */
  readonly faults: Outline['broken'];
  readonly others: readonly FunctionReport[];
}

export function outline(report: Report): Outline {
  const broken = report.functions.filter(isBroken);
  const entries = entriesOf(report);
  const differing = new Set(entries.flatMap(({ lead, folded }) => [lead.id, ...folded]));
  const rest = report.functions.filter((entry) => !isBroken(entry) && !differing.has(entry.id));
  const rank = ({ status, notices }: FunctionReport): number =>
    2 * STATUSES.indexOf(status) - Math.sign(notices.length);
  const errors = rest.filter(({ status, notices }) => status === 'error' && notices.length === 0);
  const faults = [...groupBy(errors, ({ reason = '' }) => reason)].filter(([, functions]) => functions.length > 1);
  const told = new Set(faults.flatMap(([, functions]) => functions));
  return {
    faults,
    broken: [...groupBy(broken, ({ reason = '' }) => reason)],
    failed: entries.filter(({ accepted }) => !accepted),
    accepted: entries.filter(({ accepted }) => accepted),
    others: rest.filter((entry) => !told.has(entry)).sort((one, other) => rank(one) - rank(other)),
  };
}

function isBroken({ brokenOnHead, status }: FunctionReport): boolean {
  return brokenOnHead === true && status !== 'accepted';
}

function entriesOf(report: Report): Entry[] {
  const untold = new Map(report.functions.map((entry) => [entry.id, remarksOf(entry)]));
  return listDifferences(report)
    .filter(({ lead }) => !isBroken(lead))
    .map((difference) => {
      const remarks = new Map<string, string>();
      for (const id of [difference.function, ...difference.folded]) {
        for (const remark of untold.get(id) ?? []) {
          if (!remarks.has(remark)) remarks.set(remark, id === difference.function ? remark : `${id}: ${remark}`);
        }
        untold.delete(id);
      }
      return { ...difference, hasId: report.differences !== undefined, remarks: [...remarks.values()] };
    });
}

/** What a hint on accepting names. Of several ids it names none, as the first is the likeliest accident, and never a rejected one. */
export function namesToAccept(failed: readonly Entry[]): string[] {
  if (failed.some(({ hasId }) => !hasId)) return [...new Set(failed.flatMap(({ causes }) => causes))];
  const open = failed.filter(({ rejected }) => !rejected);
  return open.length > 1 ? ['ID'] : open.map(({ id }) => id);
}
