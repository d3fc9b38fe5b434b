import { groupBy } from './group-by.js';
import { placeOf } from './places.js';
import type { Counterexample, Difference, FunctionReport, Report } from './schema.js';
import { describeDifference } from './wording.js';

/** A difference, with what the report's functions hold of it. */
export interface ListedDifference extends Difference {
  readonly lead: FunctionReport;
  /** One, or none where it is withheld. A report that lists no differences may have several. */
  readonly counterexamples: readonly Counterexample[];
}

/** In the report's order. Reports of 0.1.0 list none: there each cause stands for one, under the name that accepts it. */
export function listDifferences(report: Report): ListedDifference[] {
  if (!report.differences) return [...byCause(report, 'failed'), ...byCause(report, 'accepted')];
  const functions = new Map(report.functions.map((entry) => [entry.id, entry]));
  return report.differences.flatMap((difference) => {
    const lead = functions.get(difference.function);
    if (!lead) return [];
    const shown = counterexamplesOf(lead).find((one) => one.difference === difference.id);
    return { ...difference, lead, counterexamples: shown ? [shown] : [] };
  });
}

export function counterexamplesOf({ counterexample, moreCounterexamples = [] }: FunctionReport): Counterexample[] {
  return counterexample ? [counterexample, ...moreCounterexamples] : [];
}

function byCause({ functions, causes }: Report, status: 'failed' | 'accepted'): ListedDifference[] {
  const accepted = new Set(causes.filter((cause) => cause.accepted).map(({ id }) => id));
  const passed = new Set(functions.filter((entry) => entry.status === 'passed').map(({ id }) => id));
  const suspects = (entry: FunctionReport): string[] => {
    const open = entry.causes.filter((id) =>
      status === 'failed' ? !accepted.has(id) && !passed.has(id) : accepted.has(id),
    );
    return open.length > 0 ? open : entry.causes;
  };
  const causeOf = (entry: FunctionReport): string =>
    suspects(entry).includes(entry.id) ? entry.id : (suspects(entry)[0] ?? entry.id);

  const members = functions.filter((entry) => entry.status === status);
  return [...groupBy(members, causeOf)].map(([cause, group]) => {
    const lead = group.find(({ id }) => id === cause) ?? group[0];
    const behind = [...new Set(group.flatMap(suspects))];
    const place = placeOf(lead);
    return {
      id: behind.join(','),
      summary: lead.counterexample ? describeDifference(lead.counterexample) : (lead.reason ?? status),
      function: lead.id,
      folded: group.filter((entry) => entry !== lead).map(({ id }) => id),
      causes: behind,
      edits: place ? [{ cause, ...place, endLine: place.line }] : [],
      surprise: 0,
      why: '',
      ...(status === 'accepted' && { accepted: { through: 'flag' } }),
      lead,
      counterexamples: counterexamplesOf(lead),
    };
  });
}
