import { type Checked, type Examination, isJudgedThroughCallers, type Refusal, wasRun } from '../check/examination.js';
import type { Relations } from '../check/relations.js';
import type { FunctionResult, Target } from '../contract.js';
import { missingGoals } from '../search/goals.js';
import { linesOf, weighAgreement } from './agreement.js';
import { apportion, type Blame } from './blame.js';
import { type Caller, Testimony } from './callers.js';
import { summarise, toCounterexample } from './counterexample.js';
import { noticesOf } from './notices.js';

const MAX_COUNTEREXAMPLES = 3;

type Ruling = Pick<FunctionResult, 'status'> & Partial<FunctionResult>;

/** Each function's status, from its own trials and its callers'. */
export function decide(relations: Relations, checks: ReadonlyMap<Target, Checked>): FunctionResult[] {
  const examinations = relations.targets.map((target) => checks.get(target)).filter(wasRun);
  const blames = new Map(examinations.map((one) => [one, apportion(one, examinations)]));
  const callersOf = (target: Target): Caller[] =>
    relations
      .callers(target)
      .map((caller) => checks.get(caller))
      .filter(wasRun)
      .filter((examination) => !isJudgedThroughCallers(examination))
      .map((examination) => ({ examination, findings: blames.get(examination)?.own ?? [] }));

  return relations.targets.flatMap((target) => {
    const checked = checks.get(target);
    if (!checked) return [];
    const callers = callersOf(target);
    const ruling = wasRun(checked)
      ? ruleOnExamination(checked, blames.get(checked) ?? { own: [] }, callers)
      : ruleOnRefusal(target, checked, callers);
    const defaults = {
      inputs: 0,
      notices: [],
      counterexamples: [],
      unreached: { base: [], head: [] },
      typesGuessed: false,
    };
    return [{ id: target.id, ...defaults, ...ruling }];
  });
}

function ruleOnRefusal(target: Target, { viaCallers, ...refusal }: Refusal, callers: readonly Caller[]): Ruling {
  return (viaCallers ? throughCallers(target, callers) : undefined) ?? refusal;
}

/** The verdict for a function that could not be run to its changed code, where its callers could. */
function throughCallers(target: Target, callers: readonly Caller[], ran?: ReadonlySet<string>): Ruling | undefined {
  const testimony = new Testimony(target, callers);
  if (testimony.against) {
    const { finding, caller } = testimony.against;
    // With a second cause, or once it is public and so decides the gate, nothing says that the fault is this one's.
    const isOnlyCause = caller.target.causes?.every((id) => target.causes?.includes(id)) === true;
    if (!isOnlyCause || finding.involved.length > 0 || !caller.target.public) return undefined;
    const counterexample = { ...toCounterexample(finding, caller.target), through: caller.target.id };
    return {
      status: 'failed',
      reason: `through ${caller.target.id}, ${counterexample.reason}`,
      counterexamples: [counterexample],
      inputs: caller.inputs,
    };
  }
  if (!testimony.covers(ran)) return undefined;
  const inputs = testimony.agreeing.reduce((sum, caller) => sum + caller.inputs, 0);
  return { status: 'passed', inputs, notices: [`Its changed lines ran through its callers: ${testimony.names}.`] };
}

function ruleOnExamination(examination: Examination, blame: Blame, callers: readonly Caller[]): Ruling {
  const { inputs, typing, backstop, advised } = examination;
  const ruling = isJudgedThroughCallers(examination)
    ? ruleOnNewSignature(examination, callers)
    : blame.own.length > 0
      ? ruleOnDifference(examination, blame, callers)
      : ruleOnAgreement(examination, blame, callers);
  const notices = [...(ruling.notices ?? []), ...(ruling.status === 'failed' ? [] : noticesOf(examination))];
  return {
    inputs,
    typesGuessed: typing.guessed,
    ...(backstop && { backstop }),
    ...(advised && { advised }),
    ...ruling,
    notices,
  };
}

function ruleOnNewSignature({ target }: Examination, callers: readonly Caller[]): Ruling {
  const testimony = new Testimony(target, callers);
  const notices = ['Its signature changed and all its callers were edited with it, so it is judged through them.'];
  if (!testimony.against && testimony.covers()) return { status: 'passed', notices };
  const why = testimony.against
    ? `${testimony.against.caller.target.id} differs: see its counterexample`
    : 'they did not run all its changed lines. Give them arguments that do under `inputs:`';
  return {
    status: 'inconclusive',
    reason: `old calls no longer fit it, so only its callers can judge it, and ${why}.`,
    notices,
  };
}

function ruleOnDifference(examination: Examination, { own }: Blame, callers: readonly Caller[]): Ruling {
  const { target, reached, goals, typing } = examination;
  const counterexamples = own.slice(0, MAX_COUNTEREXAMPLES).map((finding) => toCounterexample(finding, target));
  const unreached = linesOf(missingGoals(goals.get(target.id) ?? [], ({ key }) => reached.has(key), !typing.guessed));
  const failed: Ruling = { status: 'failed', reason: counterexamples[0]?.reason, counterexamples, unreached };
  const testimony = new Testimony(
    target,
    callers.filter((caller) => caller.examination.target.public),
  );
  if (target.public || testimony.against) return failed;

  const differs = own.slice(0, 1).map((finding) => `It is not public, and differs on ${summarise(finding, target)}`);
  if (testimony.covers())
    return { status: 'passed', notices: [...differs, `Its public callers agree: ${testimony.names}.`] };
  const callersEdited = target.callers?.some(({ edited }) => edited) === true;
  if (!callersEdited && testimony.agreeing.length === 0) return failed;
  const reason =
    'it differs, but no public caller ran all its changed lines to show whether that matters. Give a caller arguments that do under `inputs:`.';
  return { status: 'inconclusive', reason, notices: differs, unreached };
}

function ruleOnAgreement(examination: Examination, { excused }: Blame, callers: readonly Caller[]): Ruling {
  const { target, doubtful, agreedOn } = examination;
  const { status, reason, missing, viaCallers } = weighAgreement(examination);
  const notices = [
    ...(excused
      ? [`Differs only together with ${excused.by}, which is reported: ${summarise(excused.finding, target)}`]
      : []),
    ...(doubtful
      ? [`The new version has a type error on a value that it may never be given: ${summarise(doubtful, target)}`]
      : []),
  ];
  const through = viaCallers ? throughCallers(target, callers, agreedOn) : undefined;
  if (through) return { ...through, notices: [...(through.notices ?? []), ...notices] };
  return { status, ...(reason !== undefined && { reason }), notices, unreached: linesOf(missing) };
}
