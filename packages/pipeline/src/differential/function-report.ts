import type { AffectedFunction, Cause, FunctionVersion } from '@confidence-scorer/diff-extraction';
import type { FunctionResult } from '@confidence-scorer/differential-runner';
import type { FunctionReport } from '@confidence-scorer/report';

/** A function whose file no longer parses has no head, but nobody removed it. */
export function presenceOf({ base, head, fault }: AffectedFunction): FunctionReport['presence'] {
  if (fault && base) return 'both';
  return base ? (head ? 'both' : 'removed') : 'added';
}

/** For a function that never reached the runner. */
export function skip(affected: AffectedFunction, why: string): FunctionResult {
  const { id, fault } = affected;
  const blank = {
    id,
    inputs: 0,
    notices: [],
    counterexamples: [],
    unreached: { base: [], head: [] },
    typesGuessed: false,
  };
  if (fault) return { ...blank, status: 'error', reason: fault.reason, brokenOnHead: fault.side === 'head' };
  const presence = presenceOf(affected);
  const notices = presence === 'removed' && affected.public ? ['a public function was removed'] : [];
  const reason = presence === 'both' ? why : `${presence}: there is only one version to run`;
  return { ...blank, status: 'skipped', reason, notices };
}

/** Code that puts a path together may have run all its lines, and never opened the file that changed. */
export function doubtUnreadFiles(
  affected: AffectedFunction,
  result: FunctionResult,
  causes: readonly Cause[],
): FunctionResult {
  const isUnnamed = (id: string): boolean => causes.some((cause) => cause.id === id && cause.named === false);
  if (result.status !== 'passed' || !affected.causes.every(isUnnamed)) return result;
  const reason = `no difference showed, but nothing shows that it read ${affected.causes.join(' or ')}. If it never does, add the file to \`exclude\`.`;
  return { ...result, status: 'inconclusive', reason };
}

export function toFunctionReport(affected: AffectedFunction, result: FunctionResult): FunctionReport {
  const [counterexample, ...more] = result.counterexamples;
  const reason = result.reason ?? counterexample?.reason;
  const { strength } = result;
  return {
    id: affected.id,
    language: affected.language,
    public: affected.public,
    edited: affected.edited,
    presence: presenceOf(affected),
    status: result.status,
    ...(reason !== undefined && { reason }),
    inputs: result.inputs,
    notices: [...result.notices],
    ...(counterexample && { counterexample }),
    ...(more.length > 0 && { moreCounterexamples: more }),
    ...(result.differences && { differences: [...result.differences] }),
    unreached: { base: [...result.unreached.base], head: [...result.unreached.head] },
    typesGuessed: result.typesGuessed,
    ...(strength && result.status === 'passed' && { strength: { ...strength, missed: [...strength.missed] } }),
    ...(result.brokenOnHead && { brokenOnHead: true }),
    ...(result.backstop && { backstop: true }),
    causes: [...affected.causes],
    distance: affected.distance,
    ...(affected.base && { base: locate(affected.base) }),
    ...(affected.head && { head: locate(affected.head) }),
  };
}

function locate({ file, name, kind, line, endLine, changes }: FunctionVersion): FunctionReport['head'] & object {
  const changedLines = [...new Set(changes.map((change) => change.line))].sort((one, other) => one - other);
  return { file, name, kind, line, endLine, changedLines };
}
