import type { Outcome } from '@confidence-scorer/executor-api';
import type { Sides } from '../sides.js';
import type { Facts, Rule, Stage } from './doubt.js';
import { DOUBT_NAMES, type DoubtName, DOUBTS } from './table.js';

type Row<S extends Stage> = { readonly name: DoubtName; readonly rule: Rule<S> };

function rowsAt<S extends Stage>(stage: S): Row<S>[] {
  return DOUBT_NAMES.flatMap((name) => {
    const rule: Rule<S> | undefined = DOUBTS[name].rules?.[stage];
    return rule ? [{ name, rule }] : [];
  });
}

const ROWS: { readonly [S in Stage]: readonly Row<S>[] } = {
  beforeComparing: rowsAt('beforeComparing'),
  afterComparing: rowsAt('afterComparing'),
  onAgreement: rowsAt('onAgreement'),
  onDifference: rowsAt('onDifference'),
  unconfirmed: rowsAt('unconfirmed'),
};

/** The first row of the table that applies to the trial at this stage. */
export function doubtAt<S extends Stage>(stage: S, trial: Sides<Outcome>, facts: Facts[S]): DoubtName | undefined {
  const rows: readonly Row<S>[] = ROWS[stage];
  for (const { name, rule } of rows) if (rule(trial, facts)) return name;
  return undefined;
}

/** What a report says of a doubt, with its remedy. */
export function tell(name: DoubtName, ...shown: string[]): string {
  const { reason, report, remedy } = DOUBTS[name];
  const told = report?.(...shown) ?? `${reason}.`;
  return remedy === undefined ? told : `${told} ${remedy}`;
}
