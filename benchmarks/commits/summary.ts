import { countEach, share } from '../shared/results.js';
import type { Entry } from './list.js';

export interface CommitRow {
  readonly id: string;
  readonly blocked: boolean;
  /** The status of each function that both sides have, and whose own text changed. */
  readonly edited: readonly string[];
  /** The command gave no report. */
  readonly fault?: string;
}

export interface Scored extends CommitRow, Pick<Entry, 'repo' | 'half' | 'block'> {}

/** A block counts as a false alarm until it has been shown to be a change. */
const isFalseAlarm = ({ blocked, block }: Scored): boolean => blocked && block?.is !== 'change';

function tally(rows: readonly Scored[]): Record<string, number | null> {
  const edited = rows.flatMap((row) => row.edited);
  const verdicts = edited.filter((status) => status === 'passed' || status === 'failed').length;
  const falseAlarms = rows.filter(isFalseAlarm).length;
  return {
    commits: rows.length,
    blocked: rows.filter(({ blocked }) => blocked).length,
    falseAlarms,
    falseAlarmShare: share(falseAlarms, rows.length),
    editedFunctions: edited.length,
    verdicts,
    verdictShare: share(verdicts, edited.length),
  };
}

type Tallies = Record<string, ReturnType<typeof tally>>;

export interface Summary {
  readonly halves: Tallies;
  readonly projects: Tallies;
  readonly statuses: Record<string, number>;
  readonly falseAlarms: readonly string[];
  readonly faults: readonly string[];
}

export function summarise(rows: readonly Scored[]): Summary {
  const by = (key: 'half' | 'repo'): Tallies =>
    Object.fromEntries(rows.map((row) => [row[key], tally(rows.filter((other) => other[key] === row[key]))]));
  return {
    halves: by('half'),
    projects: by('repo'),
    statuses: countEach(rows.flatMap(({ edited }) => edited)),
    falseAlarms: rows.filter(isFalseAlarm).map(({ id }) => id),
    faults: rows.flatMap(({ id, fault }) => (fault === undefined ? [] : [`${id}: ${fault}`])),
  };
}
