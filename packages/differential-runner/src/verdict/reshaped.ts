import { type Checked, type Examination, isJudgedThroughCallers, wasRun } from '../check/examination.js';
import type { Target } from '../contract.js';
import { calledName } from '../sessions/comparable.js';
import { Testimony } from './callers.js';

/** The functions that differ since they take or give another shape, and whose callers all went along with that. */
export function findReshaped(checks: ReadonlyMap<Target, Checked>): Set<Examination> {
  const examinations = [...checks.values()].filter(wasRun);
  const byId = new Map(examinations.map((one) => [one.target.id, one]));
  const candidates = examinations.filter((one) => !one.target.entryPoint && (one.reshaping ?? one.takesOtherShapes));
  const calls = (id: string, { target }: Examination): boolean => target.callers?.some((it) => it.id === id) === true;
  // As `format(parse(line))` does: what one now gives, the other now takes, and no edit was needed.
  const handsOver = (id: string, own: Examination): boolean =>
    examinations.some(
      (other) =>
        other !== own &&
        calls(id, other) &&
        [[own, other] as const, [other, own] as const].some(
          ([giver, taker]) => giver.reshaping === 'value' && (taker.takesOtherShapes || !taker.fits),
        ),
    );

  const reshaped = new Set<Examination>();
  // One that only passes the new shape on is reshaped itself, and is settled first.
  const wentAlong = (one: Examination, { id, edited, elsewhere }: NonNullable<Target['callers']>[number]): boolean => {
    const caller = byId.get(id);
    // A call that leaves out a renamed option needs no edit, and one that still gives it answers for that itself.
    const renamesOption = one.target.refactoring?.parameters.some(({ of }) => of === calledName(one.target));
    // An edit that is not about the call says nothing of it, but a run that reaches it and agrees does.
    const agrees =
      !!caller && new Testimony(one.target, [{ examination: caller, findings: caller.findings }]).agreeing.length > 0;
    return (
      (edited && (!elsewhere || agrees)) ||
      (renamesOption && one.takesOtherShapes) ||
      (!!caller && (reshaped.has(caller) || isJudgedThroughCallers(caller))) ||
      handsOver(id, one)
    );
  };
  for (let known = -1; known < reshaped.size;) {
    known = reshaped.size;
    for (const one of candidates) {
      const { callers = [] } = one.target;
      if (callers.length > 0 && callers.every((caller) => wentAlong(one, caller))) reshaped.add(one);
    }
  }
  return reshaped;
}
