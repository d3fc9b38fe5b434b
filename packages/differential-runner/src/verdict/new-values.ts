import type { Examination } from '../check/examination.js';
import type { Finding } from '../confirm/finding.js';
import type { Target } from '../contract.js';
import type { Unwired } from '../doubts/unwired.js';
import type { Blame } from './blame.js';

const ownerOf = ({ id }: Target): string => id.slice(0, id.lastIndexOf('.'));

/** The functions that differ only where they use a newly required value, which code of the repository computes. */
export function findNeedingNewValues(
  blames: ReadonlyMap<Examination, Blame>,
  targets: readonly Target[],
): Set<Examination> {
  const isCalled = ({ callers = [] }: Target): boolean => callers.length > 0;
  const made = new Set(targets.filter((one) => one.head?.kind === 'constructor' && isCalled(one)).map(ownerOf));
  const needing = [...blames].filter(([{ target, unwired = [] }, { own }]) => {
    const isGiven = isCalled(target) || (target.head.kind !== 'function' && made.has(ownerOf(target)));
    const usesIt = own.length > 0 && own.every((finding) => unwired.some((use) => restsOn(finding, use)));
    return usesIt && isGiven && !target.entryPoint;
  });
  return new Set(needing.map(([examination]) => examination));
}

/** That the line ran is not enough, where another edit is known to make the difference. */
function restsOn({ sites, origin }: Finding, { site, file, line }: Unwired): boolean {
  const isBehind = origin?.edits.some((edit) => edit.file === file && edit.line <= line && line <= edit.endLine);
  return sites.has(site) && isBehind !== false;
}
