import type { Counterexample, FunctionReport, Report } from './schema.js';
import { STATUSES } from './wording.js';

/** Functions that differ because of the same edit. */
export interface CauseGroup {
  readonly cause: string;
  /** The cause itself if it differs, else the nearest of its callers. */
  readonly lead: FunctionReport;
  readonly callers: readonly FunctionReport[];
  /** The causes still to accept that no earlier group names. */
  readonly toAccept: readonly string[];
}

/** The order in which every form tells a report. Each function is in exactly one part. */
export interface Outline {
  /** By reason, as one module that does not load takes many functions with it. */
  readonly broken: readonly (readonly [reason: string, functions: FunctionReport[]])[];
  readonly failed: readonly CauseGroup[];
  readonly accepted: readonly CauseGroup[];
  /** The errors that several functions share, such as a missing dependency. */
  readonly faults: Outline['broken'];
  readonly others: readonly FunctionReport[];
}

export function outline(report: Report): Outline {
  const differs = ({ status }: FunctionReport): boolean => status === 'failed' || status === 'accepted';
  const broken = report.functions.filter(isBroken);
  const loading = { ...report, functions: report.functions.filter((entry) => !isBroken(entry)) };
  const rank = ({ status, notices }: FunctionReport): number =>
    2 * STATUSES.indexOf(status) - Math.sign(notices.length);
  const errors = loading.functions.filter(({ status, notices }) => status === 'error' && notices.length === 0);
  const faults = [...groupBy(errors, ({ reason = '' }) => reason)].filter(([, functions]) => functions.length > 1);
  const told = new Set(faults.flatMap(([, functions]) => functions));
  return {
    faults,
    broken: [...groupBy(broken, ({ reason = '' }) => reason)],
    failed: groupByCause(loading, 'failed'),
    accepted: groupByCause(loading, 'accepted'),
    others: loading.functions
      .filter((entry) => !differs(entry) && !told.has(entry))
      .sort((one, other) => rank(one) - rank(other)),
  };
}

export function isBroken({ brokenOnHead, status }: FunctionReport): boolean {
  return brokenOnHead === true && status !== 'accepted';
}

function groupByCause({ functions, causes }: Report, status: 'failed' | 'accepted'): CauseGroup[] {
  const accepted = new Set(causes.filter((cause) => cause.accepted).map(({ id }) => id));
  const passed = new Set(functions.filter((entry) => entry.status === 'passed').map(({ id }) => id));
  const members = functions.filter((entry) => entry.status === status);
  const suspects = (entry: FunctionReport): string[] => {
    const open = entry.causes.filter((id) =>
      status === 'failed' ? !accepted.has(id) && !passed.has(id) : accepted.has(id),
    );
    return open.length > 0 ? open : entry.causes;
  };
  const causeOf = (entry: FunctionReport): string =>
    suspects(entry).includes(entry.id) ? entry.id : (suspects(entry)[0] ?? entry.id);

  const named = new Set<string>();
  return [...groupBy(members, causeOf)].map(([cause, group]) => {
    const lead = group.find(({ id }) => id === cause) ?? group[0];
    const toAccept = [...new Set(group.flatMap(suspects))].filter((id) => status === 'failed' && !named.has(id));
    for (const id of toAccept) named.add(id);
    return { cause, lead, callers: group.filter((entry) => entry !== lead), toAccept };
  });
}

export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, [Item, ...Item[]]> {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function counterexamplesOf({ counterexample, moreCounterexamples = [] }: FunctionReport): Counterexample[] {
  return counterexample ? [counterexample, ...moreCounterexamples] : [];
}

export interface Place {
  readonly file: string;
  readonly line: number;
}

/** The first changed line in the head, as a pull request shows a mark only on lines of its diff. */
export function placeOf({ head, base, status, unreached }: FunctionReport): Place | undefined {
  if (!head) return base && { file: base.file, line: base.line };
  const missed = status === 'inconclusive' ? unreached.head[0] : undefined;
  return { file: head.file, line: missed ?? head.changedLines[0] ?? head.line };
}

/** Undefined for a path that does not stay inside the repository, which a report from elsewhere may hold. */
export function encodePath(file: string): string | undefined {
  const segments = file.replace(/\p{Cs}/gu, '\uFFFD').split('/');
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) return undefined;
  const strictly = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return segments.map((segment) => encodeURIComponent(segment).replace(/[!'()*]/g, strictly)).join('/');
}

export function quoteForShell(word: string): string {
  return /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
