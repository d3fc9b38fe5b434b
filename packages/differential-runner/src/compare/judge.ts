import { type Dialect, hasTag, type Outcome, type Result } from '@confidence-scorer/executor-api';
import type { Sides } from '../sides.js';
import { compareAftermath, compareModules } from './aftermath.js';
import type { Difference, Notice } from './difference.js';
import { crashed, Findings } from './findings.js';
import { compareInteractions } from './interactions.js';
import { compareSharing } from './sharing.js';

export interface Domain {
  readonly dialect: Dialect;
  /** Some part of the input has no declared type, so a type error of the language's own marks a wrong input. */
  readonly loose: boolean;
}

/** Why a trial says nothing about the function. */
export type Dismissal =
  'unbuilt' | 'diverged' | 'wrong-type' | 'both-hang' | 'later-hang' | 'gap' | 'uneven-throw' | 'blind' | 'unresolved';

export interface Judgement {
  readonly dismissal?: Dismissal;
  readonly differences: readonly Difference[];
  readonly notices: readonly Notice[];
}

const AGREED: Judgement = { differences: [], notices: [] };

function dismissed(dismissal: Dismissal, notices: readonly Notice[] = []): Judgement {
  return { dismissal, differences: [], notices };
}

export { crashed };

export function crashesOnHead(difference: Difference): boolean {
  return difference.kind === 'ending' && crashed(difference.head);
}

/** A generator hangs only when it is read. */
export function hangIn(result: Result): Extract<Result, { kind: 'hung' }> | undefined {
  const end = result.kind === 'returned' && hasTag(result.value, 'iterator') ? result.value.end : result;
  return end?.kind === 'hung' ? end : undefined;
}

function gaveNothing(result: Result): boolean {
  const gave = result.kind === 'returned' && hasTag(result.value, 'iterator') && result.value.items.length > 0;
  return !gave && hangIn(result) !== undefined;
}

/** Applies the contract's table of differences to the two outcomes of one input. */
export function judge({ base, head }: Sides<Outcome>, domain: Domain): Judgement {
  const dismissal = dismiss(base, head, domain);
  if (dismissal) return dismissed(dismissal);
  if (agreePlainly(base, head)) return AGREED;

  const findings = new Findings(domain);
  findings.results(base.result, head.result, { area: 'result', index: 0 });
  const stall = stallOf(base.result, head.result);
  if (stall) return { differences: [...findings.differences, stall], notices: findings.notices };
  // What a call that was cut short left behind depends on where it was cut.
  if (hangIn(base.result) || hangIn(head.result)) return conclude(findings, findings);

  base.args?.forEach((value, index) => findings.values(value, head.args?.[index], { area: 'argument', index }));
  const complete = findings.steps(base, head, 'onResult') && findings.steps(base, head, 'later');
  if (complete) findings.values(base.state, head.state, { area: 'state', index: 0 });
  if (complete) compareAftermath(base, head, findings);
  const sharedStart = compareModules(base, head, findings);
  findings.lookAtCalls(base, head);

  const interactions = compareInteractions(base, head, domain.dialect);
  if (interactions.unevenThrow) return dismissed('uneven-throw', ['reads']);
  const differences = [...findings.differences, ...(complete ? interactions.differences : [])];
  if (differences.length > 0 && restsOnGap(base, head)) return dismissed('gap');
  if (differences.length === 0 && hangsLaterOnOneSide(base, head)) return dismissed('later-hang', findings.notices);
  if (differences.length === 0 && !sharedStart) return dismissed('diverged', findings.notices);
  if (!complete) return conclude(findings, findings);
  const notices = [...findings.notices, ...interactions.notices];
  if (base.output !== head.output) notices.push('output');
  if (differences.length > 0 || findings.doubt) return conclude({ differences, notices }, findings);
  const sharing = compareSharing(base, head);
  return { differences: sharing.differences, notices: [...notices, ...sharing.notices] };
}

/** What was not seen hides no difference that was, but without one the versions have not agreed. */
function conclude(judgement: Judgement, { doubt }: Findings): Judgement {
  return doubt && judgement.differences.length === 0 ? dismissed(doubt, judgement.notices) : judgement;
}

function dismiss(base: Outcome, head: Outcome, domain: Domain): Dismissal | undefined {
  if (base.result.kind === 'unbuilt' || head.result.kind === 'unbuilt') return 'unbuilt';
  if (gaveNothing(base.result) && gaveNothing(head.result)) return 'both-hang';
  if ((crashed(base.result) && base.gaps) || [base, head].some(waitsOnStandIn)) return 'gap';
  const { imitation } = domain.dialect;
  if (imitation && [base, head].some((one) => imitation.fellShort(one) || imitation.endsOnAbsentName(one.result))) return 'gap';
  if (domain.loose && (crashed(base.result) || base.before?.some(crashed))) return 'wrong-type';
  if (!base.before && !head.before) return undefined;
  // What already differs before the call is not this function's doing.
  const findings = new Findings(domain);
  const complete = base.before?.length === head.before?.length && findings.steps(base, head, 'before');
  return complete && findings.differences.length === 0 ? undefined : 'diverged';
}

/** A library may wait for more of a child process or a socket than the one that answers in its place does. */
function waitsOnStandIn({ result, effects = [] }: Outcome): boolean {
  const waits = result.kind === 'hung' && result.why === 'never-settles';
  return waits && effects.some(({ kind }) => kind === 'subprocess' || kind === 'refused');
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

/** The hang may be another member's doing, so it is no difference. But the versions have not agreed either. */
function hangsLaterOnOneSide(base: Outcome, head: Outcome): boolean {
  return (['onResult', 'later'] as const).some((list) =>
    base[list]?.some((old, index) => {
      const now = head[list]?.[index];
      return now !== undefined && (old.kind === 'hung') !== (now.kind === 'hung');
    }),
  );
}

/** The commonest trial by far: the same primitive from both, and nothing else to look at. */
function agreePlainly(base: Outcome, head: Outcome): boolean {
  const [old, now] = [base.result, head.result];
  const same = old.kind === 'returned' && now.kind === 'returned' && old.value === now.value;
  return same && old.promise === now.promise && !base.module && !base.listeners && isBare(base) && isBare(head);
}

function isBare({ args, onResult, later, state, calls, effects, output }: Outcome): boolean {
  return !args && !onResult && !later && state === undefined && !calls && !effects && !output;
}

/** A stand-in that lacks a member which the real object has is not what callers pass. */
function restsOnGap(base: Outcome, head: Outcome): boolean {
  if (!base.gaps && !head.gaps) return false;
  return crashed(head.result) || String(base.gaps?.toSorted()) !== String(head.gaps?.toSorted());
}
