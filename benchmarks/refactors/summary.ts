import type { Verdict } from '../corpus/check.js';
import { countEach, share } from '../shared/results.js';

/** One library, rewritten whole by one tool. */
export interface RefactorRow {
  readonly id: string;
  readonly library: string;
  readonly tool: string;
  readonly rewritten: readonly Verdict[];
  /** Functions that ran only as the callers of a rewritten one. An alarm on them counts too. */
  readonly callers: readonly Verdict[];
}

export interface Tally {
  readonly functions: number;
  readonly alarms: number;
  readonly passed: number;
  readonly passedShare: number | null;
}

export interface Summary {
  readonly all: Tally;
  readonly statuses: Readonly<Record<string, number>>;
  readonly tools: Readonly<Record<string, Tally>>;
  readonly libraries: Readonly<Record<string, Tally>>;
  /** Each is a false alarm, unless its counterexample shows a fault of the tool. */
  readonly alarms: readonly { readonly tool: string; readonly id: string; readonly counterexample?: string }[];
}

export function summarise(rows: readonly RefactorRow[]): Summary {
  const by = (key: 'tool' | 'library'): Record<string, Tally> => {
    const names = [...new Set(rows.map((row) => row[key]))].sort();
    return Object.fromEntries(names.map((name) => [name, tally(rows.filter((row) => row[key] === name))]));
  };
  return {
    all: tally(rows),
    statuses: countEach(rows.flatMap(({ rewritten }) => rewritten.map(({ status }) => status))),
    tools: by('tool'),
    libraries: by('library'),
    alarms: rows.flatMap((row) =>
      alarmsIn(row).map(({ id, counterexample }) => ({ tool: row.tool, id, counterexample })),
    ),
  };
}

function alarmsIn({ rewritten, callers }: RefactorRow): Verdict[] {
  return [...rewritten, ...callers].filter(({ status }) => status === 'failed');
}

function tally(rows: readonly RefactorRow[]): Tally {
  const functions = rows.flatMap(({ rewritten }) => rewritten);
  const passed = functions.filter(({ status }) => status === 'passed').length;
  const alarms = rows.flatMap(alarmsIn).length;
  return { functions: functions.length, alarms, passed, passedShare: share(passed, functions.length) };
}
