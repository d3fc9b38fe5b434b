import { hasTag, type Outcome, type Result } from '@confidence-scorer/executor-api';
import { compareAftermath, compareModules, mayBeStillToCome } from './aftermath.js';
import type { Difference, Notice } from './difference.js';
import { hangIn } from './endings.js';
import { type Domain, Findings } from './findings.js';
import { compareInteractions } from './interactions.js';
import { compareRows, noticesOfQueries } from './rows.js';
import { compareSharing } from './sharing.js';

/** What differs between two outcomes, and what stood in the way of telling. The table of doubts says what that is worth. */
export interface Comparison {
  readonly differences: readonly Difference[];
  readonly notices: readonly Notice[];
  /** Why some part is not known to be equal. */
  readonly unknown?: Findings['unknown'];
  /** A call did not end, so only the results were compared. */
  readonly cutShort?: boolean;
  /** A read threw on one side that the other never made. */
  readonly unevenThrow?: boolean;
  /** The call changed some state of its module that differed already. */
  readonly startedApart?: boolean;
}

export const AGREED: Comparison = { differences: [], notices: [] };

/** Applies the contract's table of differences to the two outcomes of one input. */
export function compareOutcomes(base: Outcome, head: Outcome, domain: Domain): Comparison {
  if (agreePlainly(base, head)) return AGREED;

  const findings = new Findings(domain);
  findings.results(base.result, head.result, { area: 'result', index: 0 });
  const stall = stallOf(base.result, head.result);
  if (stall) findings.differences.push(stall);
  // What a call that was cut short left behind depends on where it was cut.
  if (hangIn(base.result) || hangIn(head.result)) {
    return { differences: findings.differences, notices: findings.notices, unknown: findings.unknown, cutShort: true };
  }

  base.args?.forEach((value, index) => findings.values(value, head.args?.[index], { area: 'argument', index }));
  const complete = findings.steps(base, head, 'onResult') && findings.steps(base, head, 'later');
  if (complete) findings.values(base.state, head.state, { area: 'state', index: 0 });
  if (complete) compareAftermath(base, head, findings);
  const startedApart = !compareModules(base, head, findings);
  findings.lookAtCalls(base, head);

  const interactions = compareInteractions(base, head, domain.dialect);
  const certain = interactions.differences.filter((difference) => !mayBeStillToCome(difference, base, head));
  if (certain.length < interactions.differences.length) findings.unknown ??= 'blind';
  const { differences, notices, unknown } = findings;
  if (interactions.unevenThrow) return { differences, notices: ['reads'], unevenThrow: true };
  if (complete) differences.push(...certain, ...compareRows(base, head, domain.dialect));
  if (!complete || (startedApart && differences.length === 0)) return { differences, notices, unknown, startedApart };
  notices.push(...interactions.notices, ...noticesOfQueries(base, head));
  if (base.output !== head.output) notices.push('output');
  if (differences.length > 0 || unknown) return { differences, notices, unknown };
  const sharing = compareSharing(base, head);
  return { differences: sharing.differences, notices: [...notices, ...sharing.notices] };
}

/** Whether the versions agree on the calls that come before the one under test. */
export function startAlike(base: Outcome, head: Outcome, domain: Domain): boolean {
  if (!base.before && !head.before) return true;
  const findings = new Findings(domain);
  const complete = base.before?.length === head.before?.length && findings.steps(base, head, 'before');
  return complete && findings.differences.length === 0;
}

/** The commonest trial by far: the same primitive from both, and nothing else to look at. */
export function agreePlainly(base: Outcome, head: Outcome): boolean {
  const [old, now] = [base.result, head.result];
  if (old.kind !== 'returned' || now.kind !== 'returned' || old.value !== now.value) return false;
  if (hasTag(old.value, 'iterator')) return false;
  return old.promise === now.promise && !base.module && !base.listeners && isBare(base) && isBare(head);
}

function isBare({ args, onResult, later, state, calls, effects, output, database }: Outcome): boolean {
  return !args && !onResult && !later && state === undefined && !calls && !effects && !output && !database;
}

/** One generator comes to its end, and the other never gives its next item. */
function stallOf(base: Result, head: Result): Difference | undefined {
  const endOf = (result: Result): Result | undefined =>
    result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value.end : undefined;
  const [old, now] = [endOf(base), endOf(head)];
  if (!old || !now || (old.kind === 'hung') === (now.kind === 'hung')) return undefined;
  const sides = old.kind === 'hung' ? { base: old, head } : { base, head: now };
  return { kind: 'ending', area: 'result', index: 0, ...sides };
}
