import type { Examination } from '../check/examination.js';
import { isIndirect } from '../compare/difference.js';
import { crashesOnHead } from '../compare/endings.js';
import type { Finding } from '../confirm/finding.js';
import type { Edit } from '../contract.js';

export interface Blame {
  /** The findings that it answers for, those that involve no other function first. */
  readonly own: readonly Finding[];
  /** A finding of its own that the fault of another function explains. */
  readonly excused?: { readonly finding: Finding; readonly by: string };
}

/**
 * A sequence of calls may run several edited members. It is not held against this one where another of them differs
 * on less, or where its own edit alone makes no difference. The order is strict, so a circle of functions cannot all excuse each other.
 */
export function apportion(examination: Examination, all: readonly Examination[]): Blame {
  const { target, findings, doubted, evidence, fits } = examination;
  const doubtful = doubted.get('guessed-type');
  // A head that has a type error on every input, or that old calls no longer fit, is broken, whatever the types are.
  // But what a non-public function is given is up to its callers, and every guess at it may be wrong.
  const isBroken =
    target.public && findings.length === 0 && (evidence.returned === 0 || !fits || neverWorks(examination));
  const candidates = isBroken && doubtful ? [doubtful] : findings;
  const culpritOf = (finding: Finding): Examination | undefined =>
    all.find((other) => {
      const causes = [other.target.id, ...(other.target.causes ?? [])];
      if (
        finding.alone === 'differs' ||
        causes.includes(target.id) ||
        !finding.involved.some((id) => causes.includes(id))
      )
        return false;
      // No sequence can leave out the constructor.
      const without = (theirs: Finding): boolean =>
        target.base.kind === 'constructor' || finding.alone === 'agrees' || !theirs.involved.includes(target.id);
      // What the other's own search has missed of its edits would else be told by nobody.
      const { edits = [] } = (finding.alone === 'agrees' && finding.origin) || {};
      const isShown = (edit: Edit): boolean => other.findings.some(({ origin }) => origin?.edits.includes(edit));
      if (edits.length > 0 && !edits.some(isShown)) return false;
      return other.findings.some((theirs) => without(theirs) && weight(theirs) < weight(finding));
    });
  const judged = candidates.map((finding) => ({ finding, by: culpritOf(finding)?.target.id }));
  const own = judged.filter(({ by }) => by === undefined).map(({ finding }) => finding);
  const { finding, by } = judged.find((one) => one.by !== undefined) ?? {};
  return {
    own: own.sort((a, b) => a.involved.length - b.involved.length || rank(a) - rank(b)),
    excused: finding && by ? { finding, by } : undefined,
  };
}

/** Where only a part of the input is a guess, a changed line that has a type error whenever it runs is at fault itself. */
function neverWorks({ target, typing, doubted, goals, agreedOn }: Examination): boolean {
  const doubtful = doubted.get('guessed-type');
  if (!doubtful || typing.unknown) return false;
  const changed = goals.get(target.id)?.filter(({ side, need }) => side === 'head' && need === 'required') ?? [];
  return changed.some(({ site, key }) => doubtful.sites.has(site) && !agreedOn.has(key));
}

/** A type error may come of an odd input, so a wrong answer says more. */
function rank({ difference }: Finding): number {
  return Number(crashesOnHead(difference));
}

function weight({ involved, difference, trial, alone }: Finding): number {
  if (alone) return alone === 'agrees' ? Infinity : 0;
  return 2 * involved.length + Number(isIndirect(difference, trial.input));
}
