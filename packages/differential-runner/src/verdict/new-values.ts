import type { Examination } from '../check/examination.js';
import type { Target } from '../contract.js';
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
    const usesIt = own.length > 0 && own.every(({ sites }) => unwired.some((site) => sites.has(site)));
    return usesIt && isGiven && !target.entryPoint;
  });
  return new Set(needing.map(([examination]) => examination));
}
