import { type Checked, type Examination, isJudgedThroughCallers, type Refusal, wasRun } from '../check/examination.js';
import type { Relations } from '../check/relations.js';
import type { FunctionResult, Logger, Target } from '../contract.js';
import { tell } from '../doubts/consult.js';
import { logDoubt } from '../doubts/ledger.js';
import type { DoubtName } from '../doubts/table.js';
import { missingGoals } from '../search/goals.js';
import { linesOf, weighAgreement } from './agreement.js';
import { apportion, type Blame } from './blame.js';
import { type Caller, isOnlyCause, Testimony } from './callers.js';
import { summarise, toCounterexample } from './counterexample.js';
import { tellOf } from './doubted.js';
import { findNeedingNewValues } from './new-values.js';
import { noticesOf } from './notices.js';
import { findReshaped } from './reshaped.js';

interface Ruling extends Partial<FunctionResult> {
  readonly status: FunctionResult['status'];
  /** Why its differences do not fail it, where that follows from other functions. */
  readonly doubt?: DoubtName;
}

/** Each function's status, from its own trials and its callers'. */
export function decide(relations: Relations, checks: ReadonlyMap<Target, Checked>, logger?: Logger): FunctionResult[] {
  const examinations = relations.targets.map((target) => checks.get(target)).filter(wasRun);
  const blames = new Map(examinations.map((one) => [one, apportion(one, examinations)]));
  const reshaped = findReshaped(checks);
  const needing = findNeedingNewValues(blames, relations.targets);
  const callersOf = (target: Target): Caller[] =>
    relations
      .callers(target)
      .map((caller) => checks.get(caller))
      .filter(wasRun)
      .filter((examination) => !isJudgedThroughCallers(examination) && !reshaped.has(examination))
      .filter((examination) => !needing.has(examination))
      .map((examination) => ({ examination, findings: blames.get(examination)?.own ?? [] }));

  return relations.targets.flatMap((target) => {
    const checked = checks.get(target);
    if (!checked) return [];
    const callers = callersOf(target);
    const { doubt, ...ruling } = wasRun(checked)
      ? ruleOnExamination(checked, blames.get(checked) ?? { own: [] }, callers, {
          isReshaped: reshaped.has(checked),
          needsNewValue: needing.has(checked),
        })
      : ruleOnRefusal(target, checked, callers);
    if (doubt) logDoubt(logger, target.id, doubt);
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
    if (!isOnlyCause(target, caller.target) || finding.involved.length > 0 || !caller.target.public) return undefined;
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

function ruleOnExamination(
  examination: Examination,
  blame: Blame,
  callers: readonly Caller[],
  { isReshaped, needsNewValue }: Record<'isReshaped' | 'needsNewValue', boolean>,
): Ruling {
  const { inputs, typing, backstop, advised, strength } = examination;
  const ruling = isJudgedThroughCallers(examination)
    ? ruleOnNewSignature(examination, callers)
    : ((isReshaped ? ruleOnNewShape(examination, callers) : undefined) ??
      (needsNewValue ? ruleOnNewValue(examination, callers) : undefined) ??
      (blame.own.length > 0 ? ruleOnDifference : ruleOnAgreement)(examination, blame, callers));
  const notices = [...(ruling.notices ?? []), ...(ruling.status === 'failed' ? [] : noticesOf(examination))];
  return {
    inputs,
    typesGuessed: typing.guessed,
    ...(backstop && { backstop }),
    ...(advised && { advised }),
    ...(strength && ruling.status === 'passed' && { strength }),
    ...ruling,
    notices,
  };
}

function ruleOnNewSignature({ target }: Examination, callers: readonly Caller[]): Ruling {
  return leaveToCallers(new Testimony(target, callers), 'new-signature', 'old calls no longer fit it');
}

/** Throwing where it returned, or another class, is a slip as often as a design, so there only a pass is taken. */
function ruleOnNewShape(examination: Examination, callers: readonly Caller[]): Ruling | undefined {
  const { target, reshaping, takesOtherShapes } = examination;
  if (!target.public) return undefined;
  const ruling = leaveToCallers(new Testimony(target, callers), 'new-shape', 'what it takes or gives has a new shape');
  return reshaping === 'value' || takesOtherShapes || ruling.status === 'passed' ? ruling : undefined;
}

/** Only its callers know that value, so it has failed if one of them differs. */
function ruleOnNewValue({ target }: Examination, callers: readonly Caller[]): Ruling | undefined {
  const testimony = new Testimony(target, callers);
  return testimony.against ? undefined : leaveToCallers(testimony, 'new-value', 'it needs a value that is new');
}

function leaveToCallers(testimony: Testimony, doubt: DoubtName, cause: string): Ruling {
  const notices = [tell(doubt)];
  if (!testimony.against && testimony.covers()) return { status: 'passed', notices, doubt };
  const why = testimony.against
    ? `${testimony.against.caller.target.id} differs: see its counterexample`
    : 'they did not run all its changed lines. Give them arguments that do under `inputs:`';
  return { status: 'inconclusive', reason: `${cause}, so only its callers can judge it, and ${why}.`, notices, doubt };
}

function ruleOnDifference(examination: Examination, { own }: Blame, callers: readonly Caller[]): Ruling {
  const { target, reached, goals, typing } = examination;
  const counterexamples = own.map((finding) => toCounterexample(finding, target));
  const unreached = linesOf(missingGoals(goals.get(target.id) ?? [], ({ key }) => reached.has(key), !typing.guessed));
  const failed: Ruling = { status: 'failed', reason: counterexamples[0]?.reason, counterexamples, unreached };
  const testimony = new Testimony(
    target,
    callers.filter((caller) => caller.examination.target.public),
  );
  if (target.public || testimony.against) return failed;

  const differs = own.slice(0, 1).map((finding) => `It is not public, and differs on ${summarise(finding, target)}`);
  if (testimony.covers())
    return { status: 'passed', notices: [...differs, tell('callers-agree', testimony.names)], doubt: 'callers-agree' };
  const callersEdited = target.callers?.some(({ edited }) => edited) === true;
  if (!callersEdited && testimony.agreeing.length === 0) return failed;
  const doubt = 'callers-fall-short';
  return { status: 'inconclusive', reason: tell(doubt), notices: differs, unreached, doubt };
}

function ruleOnAgreement(examination: Examination, { excused }: Blame, callers: readonly Caller[]): Ruling {
  const { target, doubted, agreedOn } = examination;
  const { status, reason, missing, viaCallers } = weighAgreement(examination);
  const doubt = excused && 'another-at-fault';
  const notices = [
    ...(excused ? [tell('another-at-fault', summarise(excused.finding, target), excused.by)] : []),
    ...(doubted.has('guessed-type') ? [tellOf('guessed-type', examination)] : []),
  ];
  const through = viaCallers ? throughCallers(target, callers, agreedOn) : undefined;
  if (through) return { ...through, notices: [...(through.notices ?? []), ...notices], doubt };
  return { status, ...(reason !== undefined && { reason }), notices, unreached: linesOf(missing), doubt };
}
